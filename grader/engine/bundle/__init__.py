"""What a bundle needs on the machine where it is unpacked.

A bundle is a zip that grades without the assignment's files: a student's self-check, or a Gradescope autograder.
authoring/bundling makes it, and engine/commands runs it. Start with packed.py, which is the stored assignment.
container.py, probe.py and gradescope_results.py serve Gradescope, and own_work.py and withheld.py the self-check.
"""
