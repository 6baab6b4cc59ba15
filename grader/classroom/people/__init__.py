"""Who is who: the roster, the groups, whose each hand-in is, and who handed in nothing.

Start with `matcher.py`, which every look-up of a person goes through. `enrolment.py` applies it to a download, and
`class_names.py` to a name that someone typed.
"""
