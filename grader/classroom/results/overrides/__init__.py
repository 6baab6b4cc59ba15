"""Overrides: the changes that people make to a score, with a command or by typing them into overrides.yaml.

Start with `decisions.py`, which says which ones count, and then `applying.py`, which works out the final score.
"""
