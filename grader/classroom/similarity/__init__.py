"""Which hand-ins are alike, and where. Nothing here bears on a score.

Start with `ranking.py`, which gives each pair its figure. `work.py` turns hand-ins into tokens, `by_part.py` ranks a
sheet's exercises one by one, `passages.py` finds the lines to show, and `identical.py` is the quick look that `grade`
itself takes.
"""
