"""`grader new`: writing a new assignment into a course folder.

Start with `new_assignment`, which fills in one of the `templates/`. `course_folder` writes the files, for `new --from`
too.
"""
