"""`grader new --from`: an assignment from what a course already has. It reads their commands, and runs none.

Start with `importer`, which tells the kind of source and writes the result. Each kind has a module that reads an
`OldCourse` and fills in a `Draft`: `github_classroom`, `gradescope`, `projects` and `inputs_and_outputs`. What has no
counterpart in the grader is listed in comments at the top of the new assignment file.
"""
