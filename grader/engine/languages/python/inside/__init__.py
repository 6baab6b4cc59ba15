"""The launchers, which run in the student's process. They import little, since each import delays every run.

Start at terminal.py or warm.py, the launchers of the two lanes. Both run the student's code through program.py.
build.py is the compiler service. In the sandbox this package is named `_grader`.
"""
