"""Python: finding a program among the sources and notebooks, choosing an interpreter for it, and starting it.

Start at language.py. Source is read with `ast` (syntax.py). To build a program is only to choose its Python and see
that its entry point compiles there (building.py). The launchers of the two lanes are in inside/.

This file imports nothing, so that `traits` can be read without loading the rest.
"""
