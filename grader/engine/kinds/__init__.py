"""The kinds of case. Each is a package that owns its YAML keys, its request to the program, and its display.

    console         a program is started, and answered at its console
    calls           its methods are called
    unit_tests      the course's JUnit, pytest or unittest tests are run on it
    doctests        the examples of a docstring, or otter's tests, are run on it
    lint            a linter reads the student's files
    student_tests   the student's own tests are run on wrong programs

Start with protocol.py, which is what the engine asks of a kind, and then read console/, the smallest. recipe.py is how
a kind has its programs built and launched. kind_keys.py is what reading an assignment file asks of it. Other code
reaches a kind through registry.py and kind_keys.py, and should not ask which kind it has.
"""
