"""Grading submissions: each becomes a job for each part, the jobs yield evidence, and the evidence is scored.

Every command that gives a score comes through here.
"""

from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, replace

from grader.base.values.evidence import Evidence
from grader.base.values.grade import Grade
from grader.base.values.scheme import Scheme
from grader.base.values.submission import Submission
from grader.base.values.suite import Suite
from grader.engine.judging.compartments import stakes_in
from grader.engine.judging.job import Job
from grader.engine.scoring.scoring import score
from grader.engine.workers.cache import Cache
from grader.engine.workers.protocol import Workers

Progress = Callable[[str, int], AbstractContextManager[Callable[[], object]]]
"""Opens a display of progress, given its title and total. It yields the function to call as each item is done."""


def no_progress(title: str, total: int) -> AbstractContextManager[Callable[[], object]]:
    return nullcontext(lambda: None)


@dataclass(frozen=True)
class Grader:
    """Grades submissions against an assignment's `suites`, of which each part has one.

    Each part of each submission is a job of its own. Its evidence comes from the `cache`, or else from the `workers`.
    """

    suites: tuple[Suite, ...]
    scheme: Scheme
    workers: Workers
    cache: Cache | None = None
    exhaustive: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "scheme", self.scheme.fitted([one for suite in self.suites for one in suite.groups]))

    def grade(
        self, submissions: Sequence[Submission], progress: Callable[[], object] = lambda: None
    ) -> tuple[Grade, ...]:
        """The grade of each submission, in their order. `progress` is called as each is finished."""
        grades: dict[int, Grade] = {}
        readable = []
        for number, submission in enumerate(submissions):
            if submission.error or submission.refusal:
                unjudged = map(Evidence.unjudged, self.suites)
                parts = (replace(part, obstacle=submission.refusal, error=submission.error) for part in unjudged)
                grades[number] = score(self.scheme, submission, *parts)
                progress()
            else:
                readable.append(number)
        jobs = [job for number in readable for job in self.jobs_for(submissions[number])]
        waiting: dict[int, dict[int, Evidence]] = {number: {} for number in readable}
        with closing(self.evidence(jobs)) as finished:
            for index, evidence in finished:
                place, part = divmod(index, len(self.suites))
                number = readable[place]
                waiting[number][part] = evidence
                if len(waiting[number]) == len(self.suites):
                    in_order = (found for _, found in sorted(waiting.pop(number).items()))
                    grades[number] = score(self.scheme, submissions[number], *in_order)
                    progress()
        return tuple(grades[number] for number in range(len(submissions)))

    def jobs_for(self, submission: Submission) -> list[Job]:
        stakes = self.scheme.without_points()
        return [
            Job.of(submission, suite, stakes_in(suite, stakes), exhaustive=self.exhaustive) for suite in self.suites
        ]

    def evidence(self, jobs: Sequence[Job]) -> Generator[tuple[int, Evidence], None, None]:
        """Yields each job's index and evidence as they become known. Jobs that are alike are run once."""
        toolchain = self.workers.toolchain()
        # A key takes a hash of the whole suite, which a lone check has no use for.
        needs_keys = self.cache is not None or len(jobs) > len(self.suites)
        alike: dict[str, list[int]] = {}
        for index, job in enumerate(jobs):
            alike.setdefault(job.key(toolchain) if needs_keys else str(index), []).append(index)
        to_run = []
        for key, indices in alike.items():
            cached = self.cache.get(key) if self.cache else None
            if cached and not (cached.cut_short and self.exhaustive):
                yield from ((index, cached) for index in indices)
            else:
                to_run.append(key)
        with closing(self.workers.run([jobs[alike[key][0]] for key in to_run])) as finished:
            for place, evidence in finished:
                key = to_run[place]
                if evidence.error and not evidence.groups:
                    # A worker that was lost could not say which part it had.
                    unjudged = Evidence.unjudged(jobs[alike[key][0]].suite)
                    evidence = replace(unjudged, error=evidence.error, settled=False)
                if self.cache:
                    self.cache.put(key, evidence)
                yield from ((index, evidence) for index in alike[key])
