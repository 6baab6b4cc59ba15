"""Rubric marks, comments on source lines and extensions, and the file that keeps them."""
