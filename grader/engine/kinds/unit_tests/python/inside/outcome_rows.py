"""The outcome of each test, as the rows that grader.engine.kinds.unit_tests.exchange describes."""

import os
import traceback
from collections import Counter
from types import FunctionType

Row = list[str | int]

_LONGEST_MESSAGE, _MOST_CAUSES = 2000, 10


class OutcomeRecorder:
    """`students` gives the student's own path for each of their files in the working folder."""

    def __init__(self, students: dict[str, str], tests: list[str]) -> None:
        self.rows: list[Row] = []
        self.students = {os.path.realpath(path): own for path, own in students.items()}
        self.tests = {os.path.realpath(path): path for path in tests}
        self.decoy = ""
        """The id of the check that must fail. A run of every test has none."""
        self.lack: Exception | None = None
        """Set when the running test has used a name that the student's module lacks."""
        self._runs: Counter[tuple[str, str]] = Counter()

    def next_id(self, file: str, function: str) -> str:
        """The third run of a parameterised test is "test_adds#3". Its name may quote the student's objects."""
        self._runs[file, function] += 1
        return f"{function}#{self._runs[file, function]}"

    def sign(self, name: str, message: str, place: tuple[str, int] = ("", 0)) -> None:
        """Of tampering. The place is in the student's files, if it is known."""
        self.rows.append(["", "", name, "sign", "", message, *place, ""])

    def place_of(self, value: object) -> tuple[str, int]:
        """Where the student defines this function, if they do."""
        code = getattr(value, "__code__", None) if isinstance(value, FunctionType) else None
        path = self.students.get(os.path.realpath(code.co_filename)) if code else None
        return (path, code.co_firstlineno) if code and path else ("", 0)

    def record(self, file: str, id: str, name: str, status: str, error: BaseException | None = None) -> None:
        """The id is empty for what is no test, such as the import of the file."""
        if self.lack:
            status, error, self.lack = "failed", self.lack, None
        if error is None:
            self.rows.append([file, id, name, status, "", "", "", 0, ""])
            return
        is_an_assertion = isinstance(error, AssertionError) or type(error).__name__ == "Failed"
        own_file, own_line = _innermost(error, self.students)
        test_file, test_line = _innermost(error, self.tests)
        # An assertion of the student's own is a crash, and not a verdict of the test.
        kind = "" if is_an_assertion and not own_file else type(error).__name__
        place = f"{test_file}:{test_line}" if test_file else ""
        self.rows.append([file, id, name, status, kind, _message(error), own_file, own_line, place])


def _innermost(error: BaseException | None, files: dict[str, str]) -> tuple[str, int]:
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
