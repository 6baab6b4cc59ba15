"""Reading tables as people and platforms save them: rosters, lists of groups, marks and gradebooks.

Start with `table_file.py`, which reads any of them into the Table of `table.py`. The other modules make sense of its
columns and cells.
"""
