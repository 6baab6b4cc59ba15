"""What the launchers of tests use of the lane's own launcher, which is the package `_grader` in the sandbox."""

import sys
from contextlib import AbstractContextManager
from typing import cast


def adopt(students: dict[str, str]) -> None:
    """Tells the lane's launcher which files in the working folder are the student's, each with its own path."""
    sys.modules["_grader.own_modules"].copies.update(students)


def scripts_stopped() -> AbstractContextManager[None]:
    """A context within which a script among the student's definitions may read or exit without harm."""
    return cast(AbstractContextManager[None], sys.modules["_grader.stops"].ScriptsStopped())
