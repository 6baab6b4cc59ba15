"""A stand-in language, shell scripts, which test_adding_a_language.py puts into a copy of the grader."""
