"""Rubric marks, comments on source lines and extensions."""
