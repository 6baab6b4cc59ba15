"""`grader bundle`: the zips that judge an assignment elsewhere, for students' own checks and for Gradescope.

Start with `zips`. Each zip holds some of `scripts/` and a `wheel` of the engine. For the students' one, `hiding` takes
out the hidden groups, and `leaks` searches what is left for secrets.
"""
