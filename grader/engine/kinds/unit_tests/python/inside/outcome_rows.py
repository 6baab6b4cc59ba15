"""The outcome of each test, as the rows that grader.engine.kinds.unit_tests.exchange describes."""

import os
import sys
import traceback
from types import FunctionType
from typing import Any

from .identity import Ids, as_asked, place_in

Row = list[str | int]

_LONGEST_MESSAGE, _MOST_CAUSES = 2000, 10


class OutcomeRecorder:
    """Collects the `rows` of one run. `students` gives the hand-in's path for each student's file in the folder."""

    def __init__(self, students: dict[str, str], tests: list[str]) -> None:
        self.rows: list[Row] = []
        self.students = {os.path.realpath(path): own for path, own in students.items()}
        self.tests = {os.path.realpath(path): path for path in tests}
        self.decoy = ""
        """The id of the check that must fail. A run of every test has none."""
        self.lack: Exception | None = None
        """The import's error, once the running test has used a name that the student's module lacks."""
        self.ids = Ids(lambda kind: _file_of(kind) in self.tests)

    def is_the_students(self, value: object) -> bool:
        """Whether this class or function came from the student's code, as it does under `from basket import *`."""
        return _file_of(value) in self.students

    def chosen(self, file: str, here: list[str], asked: list[str]) -> dict[str, str]:
        """The ids `here` of the tests to run, each with the id under which to report it."""
        found = as_asked(here, asked) if asked else {id: id for id in here}
        for id, wanted in found.items():
            if place_in(id) != place_in(wanted):
                self._mark(file, wanted, "moved", "")
        return found

    def note_marks(self, file: str, id: str, owner: type | None, name: str, function: Any) -> None:
        """Records where a test is defined, and what gradescope-utils has noted on its `function`.

        That library's runner gives a test with no weight nothing. Marks are recorded only in a run of every test.
        """
        if self.decoy:
            return
        owners = (kind for kind in (owner.__mro__ if owner else ()) if name in vars(kind))
        defined = next((f"{kind.__qualname__}.{name}" for kind in owners), name)
        self._mark(file, id, "defined", f"{defined} {getattr(function, '__qualname__', '')}")
        if getattr(function, "__weight__", None) is not None:
            self._mark(file, id, "weight", 0 if hasattr(function, "__leaderboard_column__") else function.__weight__)
            self._mark(file, id, "unmarked", 0)
        if getattr(function, "__visibility__", None):
            self._mark(file, id, "visibility", function.__visibility__)

    def _mark(self, file: str, id: str, name: str, value: object) -> None:
        self.rows.append([file, id, name, "mark", "", str(value), "", 0, ""])

    def record_test(
        self, file: str, id: str, name: str, status: str, error: BaseException | None, function: Any
    ) -> None:
        """Records a test's outcome. A `function` with partial credit says itself what it gives, even if it fails."""
        if error and status == "failed" and getattr(function, "__hide_errors__", None):
            error = AssertionError(function.__hide_errors__)
        score, weight = getattr(function, "__score__", None), getattr(function, "__weight__", None)
        if score is not None and weight and status != "skipped" and not self.lack:
            if score >= weight:
                status, error = "passed", None
            else:
                self._mark(file, id, "credit", f"{max(0, score / weight):.12f}")
                status, error = "failed", error or AssertionError(f"it gives {score:g} of its {weight:g} points.")
        self.record(file, id, name, status, error)

    def sign(self, name: str, message: str, place: tuple[str, int] = ("", 0)) -> None:
        """Records a sign of tampering. The place is in the student's files, if it is known."""
        self.rows.append(["", "", name, "sign", "", message, *place, ""])

    def place_of(self, value: object) -> tuple[str, int]:
        """Where the student defines this function, if they do."""
        code = value.__code__ if isinstance(value, FunctionType) else None
        path = self.students.get(os.path.realpath(code.co_filename)) if code else None
        return (path, code.co_firstlineno) if code and path else ("", 0)

    def record(self, file: str, id: str, name: str, status: str, error: BaseException | None = None) -> None:
        """Records an outcome. The id is empty for what is no test, such as the import of the file."""
        if self.lack:
            status, error, self.lack = "failed", self.lack, None
        if error is None:
            self.rows.append([file, id, name, status, "", "", "", 0, ""])
            return
        is_an_assertion = isinstance(error, AssertionError) or type(error).__name__ == "Failed"
        own_file, own_line = innermost(error, self.students)
        test_file, test_line = innermost(error, self.tests)
        # An assertion of the student's own is a crash, and not a verdict of the test.
        kind = "" if is_an_assertion and not own_file else type(error).__name__
        place = f"{test_file}:{test_line}" if test_file else ""
        self.rows.append([file, id, name, status, kind, _message(error), own_file, own_line, place])


def _file_of(value: object) -> str:
    module = sys.modules.get(getattr(value, "__module__", None) or "")
    return os.path.realpath(getattr(module, "__file__", None) or "")


def innermost(error: BaseException | None, files: dict[str, str]) -> tuple[str, int]:
    """The innermost line of these files that an error or its causes came through, or ("", 0)."""
    for _ in range(_MOST_CAUSES):
        if error is None:
            break
        places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 0))
        known = {name: files.get(os.path.realpath(name)) for name in dict(places)}
        for name, line in reversed(places):
            if known[name]:
                return str(known[name]), line
        error = error.__cause__
    return "", 0


def _message(error: BaseException) -> str:
    try:
        return str(error).replace(os.getcwd() + os.sep, "")[:_LONGEST_MESSAGE]
    except Exception:
        return ""
