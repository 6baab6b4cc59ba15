"""Whose code may run without a sandbox, and what a sandbox must hide."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from grader.base.errors import InputError
from grader.engine.sandbox.isolation import Isolation
from grader.engine.sandbox.probing import NoSandbox, choose

Warn = Callable[[str], object]


class InstructorsFiles(Protocol):
    """An assignment or a part of one: where its file and its model programs lie."""

    @property
    def path(self) -> Path: ...

    @property
    def reference(self) -> Path | None: ...


def isolation(
    assignment: InstructorsFiles | None,
    *private: Path,
    warn: Warn,
    waived: bool = False,
    own_code: bool = False,
    waiver: str = "--no-sandbox",
) -> Isolation:
    """Chooses the sandbox for a command. It hides the assignment's folders, and the `private` paths.

    On a machine with no sandbox, someone else's code is refused unless the user has `waived` the sandbox, by the option
    that `waiver` names. The user's `own_code` runs with a note. A bundle has no `assignment`.
    """
    if waived:
        warn("Warning: no sandbox. The programs can read and change whatever you can.")
        return Isolation("none")
    folders = (assignment.path.parent, assignment.reference, *private) if assignment else private
    try:
        return choose(tuple(os.path.realpath(folder) for folder in folders if folder))
    except NoSandbox as lack:
        if not own_code:
            raise InputError(f"Refusing to run students' code: {lack} If you trust it, pass {waiver}.") from None
        warn("Note: this machine has no sandbox, so the program runs with your own access.")
        return Isolation("none")


def own_isolation(assignment: InstructorsFiles | None) -> Isolation:
    """Chooses the sandbox for the grader's and the instructor's own programs. Without one, they run with no note."""
    return isolation(assignment, warn=lambda note: None, own_code=True)
