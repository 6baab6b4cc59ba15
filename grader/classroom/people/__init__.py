"""Whose a hand-in is: the roster, the groups, and who handed in nothing."""
