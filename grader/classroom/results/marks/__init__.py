"""Rubric marks, comments on source lines, and extensions.

Start with `requests.py`, which turns what a person asks for into a journal entry. `applying.py` puts the entries on the
grades, and `spreadsheet.py` reads many marks from a file.
"""
