"""Java: finding a program among the sources, compiling it, and starting it on a JDK.

Start at language.py. Source is read with tree-sitter (syntax.py), and compiled by a javac that stays running
(compiler.py). The class files are then rewritten (bytecode.py, chance.py) to go through the grader's own classes, which
are in inside/. There, Terminal.java and Warm.java are the launchers of the two lanes.

This file imports nothing, so that `traits` can be read without loading the parser.
"""
