"""The Python API: load an assignment, grade a class or one hand-in, and read stored results. See docs/reference/api.md.

The values here are copies of the engine's, so that these can stay as documented while the engine's change.

A checker imports `grader` in a students' bundle too, which lacks the code that loads assignments. So each function
imports what it needs when it is called.
"""

import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from grader.base.errors import InputError
from grader.base.values.finding import Finding

if TYPE_CHECKING:
    from grader.authoring.assignment import loading
    from grader.base.values import results as engine

AnyPath = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """An assignment that has been found and checked. `path` is its assignment.yaml."""

    name: str
    title: str
    path: Path
    max_score: float


@dataclass(frozen=True, kw_only=True)
class Tier:
    """A tier, or a group with points. It is `earned` when it passed, and so did any that it is gated by.

    A group with partial credit may have some `points_earned` even when it is not.
    """

    title: str
    points: float
    earned: bool
    points_earned: float = 0


@dataclass(frozen=True, kw_only=True)
class Grade:
    """One student's score, with its reasons and the text of their feedback.

    `score` is final, after any override, and None with the status "error". `review` holds the open doubts.

    The score is not complete while there are rubric items `to_mark`.
    """

    student: str
    status: Literal["graded", "review", "error"]
    score: float | None
    max_score: float
    language: str | None
    tiers: tuple[Tier, ...]
    findings: tuple[Finding, ...] = field(repr=False)
    review: tuple[str, ...]
    to_mark: tuple[str, ...] = ()
    feedback: str = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Results:
    """The grades of a class. `unassigned` holds each file that could be given to no student, with the reason."""

    assignment: str
    seed: int
    grades: tuple[Grade, ...]
    unassigned: tuple[tuple[str, str], ...]


def load_assignment(assignment: AnyPath) -> Assignment:
    """Finds an assignment as the commands do, and checks its file and the names in it."""
    loaded, _ = _load(assignment)
    path = Path(os.path.abspath(loaded.path))
    return Assignment(name=loaded.name, title=loaded.title, path=path, max_score=loaded.scheme.full_score)


def grade_class(
    assignment: Assignment | AnyPath,
    submissions: AnyPath,
    out: AnyPath,
    *,
    roster: AnyPath | None = None,
    groups: AnyPath | None = None,
    only: str | Iterable[str] = (),
    jobs: int | None = None,
    seed: int | None = None,
    exhaustive: bool = False,
    repair: bool = False,
    no_cache: bool = False,
    no_sandbox: bool = False,
) -> Results:
    """Grades a class as `grader grade` does, and writes the reports to `out`. A second run there is a regrade."""
    from grader.classroom import whole_class

    if jobs is not None and jobs < 1:
        raise InputError(f"jobs is {jobs}. Give 1 or more, or None for one a core.")
    loaded, name = _load(assignment)
    request = whole_class.GradingRequest(
        name=name,
        submissions=Path(submissions),
        out=Path(out),
        roster=None if roster is None else Path(roster),
        groups=None if groups is None else Path(groups),
        only=(only,) if isinstance(only, str) else tuple(only),
        jobs=jobs,
        seed=seed,
        exhaustive=exhaustive,
        repair=repair,
        no_cache=no_cache,
        no_sandbox=no_sandbox,
    )
    said: list[str] = []
    outcome = whole_class.grade_class(loaded, request, said.append)
    said += (warning.message for warning in outcome.results.warnings)
    if not outcome.complete and outcome.account:
        said.append(outcome.account.strip())
    _warn(said)
    return _copy(outcome.results)


def grade_submission(
    assignment: Assignment | AnyPath,
    path: AnyPath,
    *,
    seed: int | None = None,
    exhaustive: bool = False,
    no_sandbox: bool = False,
) -> Grade:
    """Grades one folder, source file or archive, and writes nothing. Unlike `grader check`, it needs a sandbox."""
    from grader.authoring.fresh_cases import for_repairs
    from grader.authoring.suite_warnings import warn_about
    from grader.authoring.suites import compile_assignment
    from grader.base.values.results import replay_start
    from grader.base.values.seed import DEFAULT_SEED
    from grader.engine.compiled import grade_one
    from grader.engine.hand_in.submission import read_submission
    from grader.engine.sandbox.permission import isolation

    loaded, name = _load(assignment)
    said: list[str] = []
    path = Path(path)
    if seed is None:
        seed = DEFAULT_SEED
    submission = read_submission(path)
    sandbox = isolation(loaded, path, warn=said.append, waived=no_sandbox, waiver="no_sandbox=True")
    compiled = compile_assignment(loaded, seed)
    warn_about(loaded, compiled.suites, said.append)
    replay, fresh = replay_start(name, path, seed), for_repairs(loaded, compiled.suites, said.append)
    results = grade_one(compiled, submission, sandbox, replay, exhaustive=exhaustive, fresh_cases=fresh)
    _warn(said)
    return _copy(results).grades[0]


def read_results(out: AnyPath) -> Results:
    """Reads the results in an output folder, with the overrides as they stand now."""
    from grader.classroom.results import store

    return _copy(store.read_results(Path(out)))


def _load(assignment: Assignment | AnyPath) -> "tuple[loading.Assignment, str]":
    """The loaded assignment, and the name that replay commands give it."""
    from grader.authoring.assignment.loading import load
    from grader.authoring.assignment.locate import locate
    from grader.base.keys.files import shown

    if isinstance(assignment, Assignment):
        return load(assignment.path), shown(assignment.path)
    name = os.fspath(assignment)
    return load(locate(name)), name


def _warn(texts: Iterable[str]) -> None:
    """Issues the warnings. Call it after the work, since a caller may have turned warnings into errors."""
    for text in texts:
        warnings.warn(text.removeprefix("Warning: "), stacklevel=3)


def _copy(results: "engine.Results") -> Results:
    """The engine's results as this module's values."""
    from grader.engine.feedback.text import feedback

    grades = (
        Grade(
            student=grade.student,
            status=grade.status,
            score=grade.score,
            max_score=grade.max_score,
            language=grade.language,
            tiers=tuple(
                Tier(title=tier.title, points=tier.points, earned=tier.counts, points_earned=tier.earned)
                for tier in grade.tiers
            ),
            findings=tuple(finding for problem in grade.problems for finding in problem.findings),
            review=tuple(doubt.message for doubt in grade.review),
            to_mark=tuple(item.title for item in grade.to_mark),
            feedback=feedback(results, grade),
        )
        for grade in results.grades
    )
    return Results(
        assignment=results.assignment, seed=results.seed, grades=tuple(grades), unassigned=results.unassigned
    )
