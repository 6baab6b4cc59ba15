"""The commands inside a bundle, and what the `grader` command shares with them.

A bundle's script starts launcher/, which installs the bundle's wheel and then runs selfcheck.py for a student, or
autograde.py on Gradescope. Start with selfcheck.py.
"""
