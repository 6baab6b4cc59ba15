"""Reading coordinates, paths and numbers out of free text, for checkers."""
