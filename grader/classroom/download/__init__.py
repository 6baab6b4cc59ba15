"""Turning a class's download into a Submission for each student.

Start with `read_class` in `hand_ins.py`. `layout.py` finds each student's items, and `resubmissions.py` picks the
attempt that counts.
"""
