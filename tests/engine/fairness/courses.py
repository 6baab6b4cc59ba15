"""Grading one hand-in on an assignment that a test writes out whole."""

from itertools import count

from tests.programs import grade, write

_numbers = count()


def task(folder, assignment, files):
    return write(folder / "task", {"assignment.yaml": assignment, **files})


def graded(task, files):
    return grade(task, write(task.parent / f"hand-in-{next(_numbers)}", files))


def doubts(result):
    """The other score of each doubt, by its code."""
    return {doubt.code: doubt.offer for doubt in result.review}


def outcome(result):
    return result.score, doubts(result)
