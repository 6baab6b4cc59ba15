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
_Settle = Callable[[Sequence[Submission], Evidence], None]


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


class _Work(NamedTuple):
    """A job, and its key in the cache. Submissions that are alike share one job."""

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
        grades = {}

        def settle(authors: Sequence[Submission], evidence: Evidence) -> None:
            for submission in authors:
                grades[submission.student] = score(self.scheme, submission, evidence)
                progress()

        readable = []
        for submission in submissions:
            if submission.error or submission.refusal:
                settle([submission], Evidence(obstacle=submission.refusal, error=submission.error))
            else:
                readable.append(submission)
        cached: list[_Work] = []
        new: list[_Work] = []
        unusable: list[_Work] = []
        for work in self._work_for(readable):
            (cached if self.cache and self.cache.has(work.key) else new).append(work)

        # In a regrade nearly all is cached, and reading and scoring that takes about as long as the one job that runs.
        def settle_the_cached() -> None:
            for work in cached:
                evidence = self._cached(work.key)
                if evidence:
                    settle(work.authors, evidence)
                else:
                    unusable.append(work)
            meanwhile()

        self._run(new, settle, settle_the_cached)
        if unusable:
            self._run(unusable, settle, nothing)
        return tuple(grades[submission.student] for submission in submissions)

    def _work_for(self, submissions: Sequence[Submission]) -> list[_Work]:
        toolchain, stakes = self.workers.toolchain(), self.scheme.without_points()
        # A key takes a hash of the whole suite, which a lone check has no use for.
        needs_keys = self.cache is not None or len(submissions) > 1
        by_key: dict[str, _Work] = {}
        for submission in submissions:
            job = Job.of(submission, self.suite, stakes, exhaustive=self.exhaustive)
            key = job.key(toolchain) if needs_keys else ""
            by_key.setdefault(key, _Work(key, job, [])).authors.append(submission)
        return list(by_key.values())

    def _run(self, work: Sequence[_Work], settle: _Settle, meanwhile: Callable[[], object]) -> None:
        with closing(self.workers.run([one.job for one in work], meanwhile)) as finished:
            for index, evidence in finished:
                if self.cache:
                    self.cache.put(work[index].key, evidence)
                settle(work[index].authors, evidence)

    def _cached(self, key: str) -> Evidence | None:
        evidence = self.cache.get(key) if self.cache else None
        if evidence and evidence.cut_short and self.exhaustive:
            return None
        return evidence
