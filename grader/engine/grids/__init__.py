"""A toolkit for the checkers of grids: reading cells, paths and numbers out of free text."""
