"""A toolkit for the checkers of grids: reading cells, paths and numbers out of free text.

Start with paths.py, whose header follows one output through all the steps.
"""
