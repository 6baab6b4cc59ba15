"""The desk: the local web server of `grader review`, where a person settles reviews and gives marks.

Start with `site.py`, which has the addresses. A page posts one of the `actions.py`, and `session.py` records it. The
HTML is in `classroom/pages/`.
"""
