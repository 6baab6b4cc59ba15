"""`grader new --from`: an assignment from what a course already has. It reads their commands, and runs none.

Each kind of source has a module that fills in a `Draft`. `importer` chooses among them and writes the result.
"""
