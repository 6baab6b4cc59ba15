"""The pytest plugin, which runs `grader verify` as pytest items.

Each model program and sample submission of each cases/NAME/assignment.yaml is one item. The plugin also keeps pytest
from importing submissions, which would run them with no sandbox.

pytest loads this in every project, so the engine is imported only once an assignment has been found.
"""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from glob import glob
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import pytest

from grader.base.errors import GraderFault, InputError
from grader.base.text import decode, printable

if TYPE_CHECKING:
    from grader.authoring.verification import Claim
    from grader.engine.grading import Grader

_WAIVER = "--grader-no-sandbox"
_FILE_NAMES = ("assignment.yaml", "assignment.yml")
_LINE_START = r"(?m)^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?"


def _is_assignment(path: Path) -> bool:
    """Whether the file is one of the grader's assignments.

    It is not parsed as YAML: a broken one must be collected so that it fails, and another tool's must be left alone.
    """
    if path.name not in _FILE_NAMES or path.parent.parent.name != "cases" or not os.path.isfile(path):
        return False
    course, name = path.parents[2], path.parent.name
    if os.path.isdir(course / "reference" / name) or os.path.isfile(course / "submissions" / name / "expected.yaml"):
        return True
    try:
        with path.open("rb") as file:
            text = file.read(1 << 20).replace(b"\0", b"")  # Without its zeros, UTF-16 reads as ASCII.
    except OSError:
        return False
    return _has_our_keys(text)


def _has_our_keys(text: bytes) -> bool:
    """Whether two of the keys `program`, `cases` and `model` begin a line, perhaps after a byte-order mark."""
    from grader.engine.languages.vocabulary import SUFFIXES

    source_file = "|".join(map(re.escape, SUFFIXES))
    keys = ("program *:", "cases *:", rf"model *:.*(?:{source_file})\b")
    return sum(bool(re.search((_LINE_START + key).encode(), text)) for key in keys) > 1


def _holds_submissions(folder: Path) -> bool:
    if folder.name != "submissions":
        return False
    return any(map(_is_assignment, (folder.parent / "cases").glob("*/assignment.y*ml")))


def _is_for_students_code(path: Path) -> bool:
    """Whether an assignment grades with this test file. It imports the student's module, so it cannot run here."""
    if path.suffix != ".py":
        return False
    files = (folder / name for folder in path.parents for name in _FILE_NAMES)
    named = re.compile(rf"^[^#\n]*(?<![\w-]){re.escape(path.name)}", re.MULTILINE)
    return any(named.search(decode(file.read_bytes())) for file in files if _is_assignment(file))


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("grader").addoption(
        _WAIVER, action="store_true", help="Run sample submissions with all of your own access. Only if you trust them."
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """Refuses to start in or on a folder of submissions.

    pytest imports the conftest.py of a path that it is given before it asks whether to ignore that path.
    """
    here, root = early_config.invocation_params.dir, early_config.rootpath
    paths = [here / arg.partition("::")[0] for arg in early_config.known_args_namespace.file_or_dir]
    if not paths:
        paths = [here]
        for pattern in early_config.getini("testpaths") if here == root else ():
            paths += map(Path, glob(str(root / pattern), recursive=True))
    for path in map(Path, map(os.path.abspath, paths)):
        if any(map(_holds_submissions, (path, *path.parents))):
            advice = "Run pytest in the course folder, on cases or with no path."
            raise pytest.UsageError(f"{path} holds submissions, which pytest would import with no sandbox. {advice}")


@pytest.hookimpl(tryfirst=True)
def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """Skips submissions and the tests for them. None leaves any other path to other plugins, as False would not."""
    return _holds_submissions(collection_path) or _is_for_students_code(collection_path) or None


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> "AssignmentCollector | None":
    return AssignmentCollector.from_parent(parent, path=file_path) if _is_assignment(file_path) else None


class AssignmentCollector(pytest.File):
    """An assignment file, which yields an item for each claim that `grader verify` would check."""

    def collect(self) -> Iterator[pytest.Item]:
        from grader.authoring.assignment.loading import load
        from grader.authoring.verification import claims

        try:
            self.assignment = load(self.path)
            claimed = claims(self.assignment)
        except InputError as error:
            # An error in collecting would stop the whole run, and hide how the other assignments fare.
            yield InvalidAssignment.from_parent(self, name="loads", error=error)
            return
        for claim in claimed:
            yield ClaimItem.from_parent(self, name=claim.submission.student, claim=claim)

    @cached_property
    def grader(self) -> "Grader | Exception":
        """The assignment's grader, or the fault that prevents one. Each process that runs an item makes it once."""
        from grader.authoring.suites import build_suites
        from grader.authoring.verification import sample_folder
        from grader.base.values.seed import DEFAULT_SEED
        from grader.engine.grading import Grader
        from grader.engine.sandbox.permission import isolation
        from grader.engine.workers.protocol import ThisProcess

        assignment, waived = self.assignment, self.config.getoption(_WAIVER)
        try:
            sandbox = isolation(
                assignment, sample_folder(assignment), warn=lambda _: None, waived=waived, waiver=_WAIVER
            )
            return Grader(build_suites(assignment, DEFAULT_SEED), assignment.scheme, ThisProcess(sandbox))
        except (InputError, GraderFault) as error:
            return error


class _Item(pytest.Item):
    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, f"{self.path.parent.name}: {self.name}"

    def fail(self, why: object) -> NoReturn:
        raise pytest.fail.Exception(printable(str(why)), pytrace=False)


class InvalidAssignment(_Item):
    """The one failing item of an assignment that does not load."""

    def __init__(self, *, error: InputError, **node: Any) -> None:
        super().__init__(**node)
        self._error = error

    def runtest(self) -> None:
        self.fail(self._error)


class ClaimItem(_Item):
    """An item that grades one program, and fails unless it gets the grade that is claimed for it."""

    def __init__(self, *, claim: "Claim", **node: Any) -> None:
        super().__init__(**node)
        self._claim = claim

    def runtest(self) -> None:
        assert isinstance(self.parent, AssignmentCollector)
        grader = self.parent.grader
        if isinstance(grader, Exception):
            self.fail(grader)
        (grade,) = self._claim.grader(grader).grade([self._claim.submission])
        disagreement = self._claim.disagreement(grade)
        if disagreement:
            self.fail(disagreement)
