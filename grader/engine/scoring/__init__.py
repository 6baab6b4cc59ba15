"""From evidence to a grade, by arithmetic alone: no program is run here.

Start with scoring.py. tiers.py counts the points, explaining.py picks the failures to show, and near_misses.py and
unearned.py raise the doubts.
"""
