"""Running a course's own JUnit tests on a student's classes.

Start with recipe.py. It finds the classes (tested_code.py), fits the tests to them (scratch_copy.py), and compiles what
it can (compilation.py). In the sandbox, inside/UnitTests.java runs the tests.
"""
