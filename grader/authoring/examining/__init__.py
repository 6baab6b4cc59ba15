"""Making the suites of groups that examine a hand-in as a whole: `lint` and `student_tests`.

Start with `surroundings`. `caught_mutants` makes the wrong programs that a student's tests must catch.
"""
