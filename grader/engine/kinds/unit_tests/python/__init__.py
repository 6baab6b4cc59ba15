"""Running a course's own pytest or unittest tests on a student's modules.

Start with recipe.py. It finds the modules (tested_code.py), and puts them where the tests look for them (layout.py). In
the sandbox, inside/launcher.py runs the tests.
"""
