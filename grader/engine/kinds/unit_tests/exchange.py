"""What the launchers of unit tests are asked, and what they answer.

A launcher's one function takes the files to run, the ids of the tests to run in them, the names of the files to watch,
and the signs that are tolerated. It returns a row for each outcome, with the fields of `Reported` in order. A test may
have several: one for a failure, and one for its tear-down. A *mark* is a row that tells something else of a test:

    weight       its points, by the course's own file        unmarked     what a test without that mark weighs then
    visibility   as Gradescope names it                      credit       the share of its points that it has given
    defined      its function's name, after its class's      moved        it was not at the place that its id gives

The third run of a parameterised test has an id such as "adds#3=9f2c", which ends in a hash of what it is given. The
order of the runs may change, as that of a Java `Map.of` does, so the launcher looks for that hash first. The place
serves only where no run has it, because the arguments come from the student's code or from chance.

The tests share their process with the student's code, so a pass is believed only with two more things:

- The first id is a *decoy*, a check of the launcher's own that must fail. A report that passes it, or lacks it, is
  forged, or comes from a framework that can no longer fail.
- The launcher adds a row for each *sign* of tampering that it has measured, such as a function of the framework that
  was replaced. The signs that the model program gives too are how these tests work, and are tolerated.
"""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import Any

from grader.base.values import causes
from grader.base.values.case import Input, Request
from grader.base.values.finding import TAMPERING, Finding
from grader.base.values.transcript import Transcript

_KIND_NAME = "unit_tests"
_SIGN, _MARK = "sign", "mark"
_SHAPE: list[type] = [str, str, str, str, str, str, str, int, str]
# How JUnit's timeouts fail, by exception: JUnit 4's, then @Timeout, then assertTimeout and assertTimeoutPreemptively.
_TIMEOUTS = {
    "org.junit.runners.model.TestTimedOutException": r"^test timed out after \d",
    "java.util.concurrent.TimeoutException": r"\) timed out after \d",
    "": r"(?:^|==> )execution (?:timed out after|exceeded timeout of \d+ ms by) \d+ ms$",
}
_BY_THE_CLOCK = "it ran past a test's own timeout, which goes by the clock, so a busy machine may be to blame"


@dataclass(frozen=True)
class Selection:
    """What one run asks of the launcher: the tests with these `ids` in these `files`, or with no ids all of them.

    The last of the ids is the one that is judged. `needed` lists the group's files.
    """

    files: Sequence[str]
    ids: Sequence[str]
    needed: Sequence[str]
    watched: Sequence[str] = ()
    """The names of the instructor's files in the working folder."""
    tolerated: Sequence[str] = ()
    """The names of the signs that the model program gives too."""
    excerpt: Sequence[str] = ()
    """The key in the target's `details` that lists what must be cut out of the files, if anything must."""

    @property
    def decoy(self) -> str:
        """The id of the check that must fail. No test has it, since a test's runs count from 1."""
        return f"{self.ids[-1]}#0"

    def as_input(self, label: str, language: str) -> Input:
        details = tuple("\n".join(items) for items in astuple(self))
        return Input(request=Request(_KIND_NAME, label, details, language), ends=True)

    @staticmethod
    def of(input: Input) -> "Selection":
        assert input.request is not None
        return Selection(*(text.split("\n") if text else [] for text in input.request.details))


@dataclass(frozen=True)
class Reported:
    """One outcome of a test. `id` is empty for what is no test: a class's set-up, or a whole file."""

    file: str
    id: str
    name: str
    status: str
    """One of passed, failed, skipped and uncompiled; or sign, or mark. Equal signs have the same `name`."""
    exception: str
    """The class of what was thrown. It is empty where an assertion of the test failed."""
    message: str
    own_file: str
    own_line: int
    """With `own_file`, the innermost of the student's lines that the exception came through."""
    place_in_test: str

    def finding(self) -> Finding:
        """The finding for an outcome that is not a pass."""
        # A test may frame its message in rows of asterisks, and the first line must say something.
        message = re.sub(r"(?m)^[ \t]*([^\w\s])\1{7,}[ \t]*$\n?", "", self.message).strip()
        if self.status == "uncompiled":
            return Finding("test-does-not-compile", f"The test does not compile with this program.\n{message}")
        said = f": {message}" if message else "."
        if self.status == "skipped":
            return Finding("test-skipped", f"The test was skipped, though it runs on the model program{said}")
        subject = "The test" if self.id else "The code around the test"
        where = f" at {self.place_in_test}" if self.place_in_test else ""
        if self.exception and self.own_file:
            cause = f", by {self.exception} at {self.own_file}:{self.own_line}"
        elif self.exception:
            cause = f", by {self.exception}"
        else:
            cause = f", after {self.own_file}:{self.own_line}" if self.own_file else ""
        text = f"{subject} failed{where}{cause}{said}"
        finding = Finding("test-failed", text, file=self.own_file or None, line=self.own_line or None)
        return finding.in_doubt(_BY_THE_CLOCK) if self._timed_out() else finding

    def _timed_out(self) -> bool:
        return self.exception in _TIMEOUTS and bool(re.search(_TIMEOUTS[self.exception], self.message))


def outcomes(transcript: Transcript) -> list[Reported]:
    return [row for row in _rows(transcript) if row.status not in (_SIGN, _MARK)]


def signs(transcript: Transcript) -> list[Reported]:
    return [row for row in _rows(transcript) if row.status == _SIGN]


def marks(transcript: Transcript) -> dict[tuple[str, str], dict[str, str]]:
    """The marks of each test, by the test's file and id and then by the mark's name."""
    found: dict[tuple[str, str], dict[str, str]] = {}
    for row in _rows(transcript):
        if row.status == _MARK:
            found.setdefault((row.file, row.id), {})[row.name] = row.message
    return found


def credit(input: Input, transcript: Transcript) -> float | None:
    """The share of its points that the selected test gives, where it says so itself."""
    selection = Selection.of(input)
    said = marks(transcript).get((selection.files[0], selection.ids[-1]), {}).get("credit", "")
    return float(said) if re.fullmatch(r"0\.\d+", said) and float(said) else None


def _rows(transcript: Transcript) -> list[Reported]:
    return [Reported(*row) for row in returned_rows(transcript, _SHAPE)]


def returned_rows(transcript: Transcript, shape: list[type]) -> list[list[Any]]:
    """The rows that a launcher returned. They come from the student's process, so any of another shape is left out."""
    if len(transcript.returned) != 1 or not isinstance(transcript.returned[0], list):
        return []
    return [row for row in transcript.returned[0] if isinstance(row, list) and list(map(type, row)) == shape]


def fault(input: Input, transcript: Transcript) -> Finding | None:
    """The finding for a selected test that did not pass, or None. A test that did not run to its end has not passed."""
    judged, rows = Selection.of(input).ids[-1], outcomes(transcript)
    own = [row for row in rows if row.id == judged]
    around = [row for row in rows if not row.id]
    # Once the test has run, it does not matter what else in its file does not compile, or was skipped.
    to_blame = [row for row in own if row.status != "passed"]
    to_blame += [row for row in around if row.status == "failed"]
    if to_blame:
        return to_blame[0].finding()
    if own:
        return None
    if around:
        return around[0].finding()
    if transcript.returned or transcript.ending != "exited":
        return Finding("test-not-run", "The test did not come to its end.")
    return Finding("test-not-run", f"The program exited in the middle of the test, with status {transcript.status}.")


def tampering(input: Input, transcript: Transcript) -> Finding | None:
    """The finding for a reported pass that cannot be believed, or None.

    What its message quotes helps judging/tampering_line.py to find the line.
    """
    selection = Selection.of(input)
    sign = next((row for row in signs(transcript) if row.name not in selection.tolerated), None)
    decoys = {row.status for row in outcomes(transcript) if row.id == selection.decoy}
    if sign:
        finding = Finding(TAMPERING, sign.message, file=sign.own_file or None, line=sign.own_line or None)
    elif not decoys:
        finding = Finding(TAMPERING, "The report of the test did not come from the test's own runner.")
    elif "passed" in decoys:
        finding = Finding(TAMPERING, "A check that must fail is reported as passed.")
    else:
        return None
    return finding.in_doubt(causes.TAMPERED)
