"""The class as a whole, in text: its tables, the review list, and similar pairs.

Start with `tables.py`, which makes what `grade` prints, summary.md and scores.csv. `review_list.py` orders and groups
the scores in doubt, and `worklist.py` makes of them the list that one marker goes through at the desk.
"""
