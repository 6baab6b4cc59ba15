"""The one way through: from submissions to jobs, to evidence, to grades.

Every command that gives a score comes through here, and so do a student's bundle and the Gradescope autograder.
Those two cannot load an assignment file, so this module imports nothing that does.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from grader.domain.evidence import Evidence
from grader.domain.grade import Grade
from grader.domain.results import Results, count_cases
from grader.domain.scheme import Scheme
from grader.domain.submission import Submission
from grader.domain.suite import Suite
from grader.judging.job import Job
from grader.sandbox.isolation import Isolation
from grader.scoring.scoring import score
from grader.workers.machine import machine_size
from grader.workers.protocol import ThisProcess, Workers, nothing

if TYPE_CHECKING:
    from grader.workers.cache import Cache

Progress = Callable[[str, int], AbstractContextManager[Callable[[], object]]]
"""From a title and a total to the function that is called as each one is done."""


@dataclass(frozen=True)
class Compiled:
    """An assignment as plain data: all that judging and scoring need of it."""

    name: str
    title: str
    suite: Suite
    scheme: Scheme
    hints: bool = field(default=False, kw_only=True)

    def results(self, workers: Workers, grades: tuple[Grade, ...], replays: dict[str, str]) -> Results:
        return Results(
            assignment=self.name,
            title=self.title,
            seed=self.suite.seed,
            isolation=workers.isolation(),
            toolchain=workers.toolchain(),
            platform="folder",
            cases=count_cases(self.suite),
            grades=grades,
            replays=replays,
        )


def grade_one(
    compiled: Compiled,
    submission: Submission,
    isolation: Isolation,
    replay: str,
    *,
    exhaustive: bool = False,
    fresh_cases: Callable[[], Suite] | None = None,
) -> Results:
    """In this process, and with no cache. `replay` is the command that runs a case again, up to the case's id.

    A student may be the one who reads the result, so it holds a hint and never the edit. `fresh_cases` confirm a hint.
    """
    workers = ThisProcess(isolation, spare_core=machine_size() > 1)
    grader = Grader(compiled.suite, compiled.scheme, workers, exhaustive=exhaustive)
    grades = grader.grade([submission])
    if compiled.hints:
        from grader.course.repairing import Repairer

        (hinted,) = Repairer(grader, fresh_cases, hints=True).repaired([submission], grades)
        grades = (replace(hinted, repair=None),)
    return compiled.results(workers, grades, {submission.student: replay})


class _Pending(NamedTuple):
    """A job that has to run, and its key in the cache. Submissions that are alike share one job."""

    key: str
    job: Job
    authors: list[Submission]


@dataclass(frozen=True)
class Grader:
    """Grades submissions against one suite and scheme. Evidence comes from the `cache`, or else from the `workers`."""

    suite: Suite
    scheme: Scheme
    workers: Workers
    cache: "Cache | None" = None
    exhaustive: bool = False

    def grade(
        self,
        submissions: Sequence[Submission],
        progress: Callable[[], object] = nothing,
        meanwhile: Callable[[], object] = nothing,
    ) -> tuple[Grade, ...]:
        """`progress` is called as each is graded. `meanwhile` is work to be done while the workers run."""
        known, pending = self._sort_out(submissions)
        grades = {}

        def settle(submission: Submission, evidence: Evidence) -> None:
            grades[submission.student] = score(self.scheme, submission, evidence)
            progress()

        # In a regrade nearly all is known, and scoring that takes about as long as the one job that runs.
        def settle_the_known() -> None:
            while known:
                settle(*known.pop())
            meanwhile()

        with closing(self.workers.run([one.job for one in pending], settle_the_known)) as finished:
            for index, evidence in finished:
                if self.cache:
                    self.cache.put(pending[index].key, evidence)
                for submission in pending[index].authors:
                    settle(submission, evidence)
        return tuple(grades[submission.student] for submission in submissions)

    def _sort_out(self, submissions: Sequence[Submission]) -> tuple[list[tuple[Submission, Evidence]], list[_Pending]]:
        """The submissions whose evidence is known without running anything, and the jobs for the others."""
        toolchain, stakes = self.workers.toolchain(), self.scheme.without_points()
        # A key takes a hash of the whole suite, which a lone check has no use for.
        needs_keys = self.cache is not None or len(submissions) > 1
        known = []
        pending: dict[str, _Pending] = {}
        for submission in submissions:
            if submission.error or submission.refusal:
                known.append((submission, Evidence(obstacle=submission.refusal, error=submission.error)))
                continue
            job = Job.of(submission, self.suite, stakes, exhaustive=self.exhaustive)
            key = job.key(toolchain) if needs_keys else ""
            cached = self._cached(key)
            if cached:
                known.append((submission, cached))
            else:
                pending.setdefault(key, _Pending(key, job, [])).authors.append(submission)
        return known, list(pending.values())

    def _cached(self, key: str) -> Evidence | None:
        evidence = self.cache.get(key) if self.cache else None
        if evidence and evidence.cut_short and self.exhaustive:
            return None
        return evidence
