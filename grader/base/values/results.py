"""The results of a class, with the figures and the replay commands that go into them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.base.text import shell_words
from grader.base.values.grade import Grade, RunSettings
from grader.base.values.seed import DEFAULT_SEED
from grader.base.values.submission import Origin
from grader.base.values.suite import Suite
from grader.base.version import __version__

SUSPECT_CASE = "suspect-case"
"""The code of the warning that the class disagrees with the model on a case."""


@dataclass(frozen=True)
class ClassWarning:
    """What the instructor should know about the class as a whole. It changes no score, and no student sees it.

    `case` is the id of the case that it is about, if there is one.
    """

    code: str
    message: str
    case: str | None = None


@dataclass(frozen=True, kw_only=True)
class Results:
    """A class's grades, with the settings of the latest run.

    `replays` gives each student's replay command, up to the case id. `unassigned` holds each file that could be given
    to no student, with the reason. `suite` and `scheme` are hashes of the cases and of the points.
    """

    assignment: str
    title: str
    seed: int
    isolation: str
    toolchain: str
    platform: str
    cases: int
    grades: tuple[Grade, ...]
    replays: dict[str, str]
    unassigned: tuple[tuple[str, str], ...] = ()
    grader: str = __version__
    suite: str = ""
    scheme: str = ""
    warnings: tuple[ClassWarning, ...] = ()

    @property
    def run(self) -> RunSettings:
        return RunSettings(self.seed, self.cases, self.isolation, self.grader, self.suite, self.scheme)

    @property
    def origins(self) -> dict[str, Origin]:
        return {grade.student: grade.origin for grade in self.grades}

    def grade_of(self, student: str) -> Grade:
        return {grade.student: grade for grade in self.grades}[student]

    def alone(self, grade: Grade) -> "Results":
        """Results that hold only this grade, with the settings under which it was reached."""
        own = {grade.student: self.replays.get(grade.student, "")}
        return replace(self, grades=(grade,), replays=own, unassigned=(), warnings=(), **vars(grade.run or self.run))


def count_cases(suites: Sequence[Suite]) -> int:
    """The number of distinct inputs that some check looks at. Where each language has its own cases, the fewest."""
    return sum(min(_count(suite.in_language(name)) for name in suite.target.languages) for suite in suites)


def _count(suite: Suite) -> int:
    return len({case.input.key() for group in suite.groups if group.checks for case in group.cases})


def fingerprint(value: object) -> str:
    """A short hash, by which to tell that a suite or a scheme has changed."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]


def replay_start(assignment: str, path: Path, seed: int, student: str | None = None) -> str:
    """The `grader replay` command, up to the case id."""
    words = ["grader", "replay", *(["--seed", str(seed)] if seed != DEFAULT_SEED else [])]
    words += [f"--student={student}"] if student else []
    return shell_words(*words, assignment, f"./{path}" if str(path).startswith("-") else str(path))


def replay_command(replay: str, case: str) -> str:
    return f"{replay} {shell_words(case)}"
