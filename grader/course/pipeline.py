"""The one way through: assignment and hand-ins, to jobs, to evidence, to grades."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

from grader.domain.evidence import Evidence
from grader.domain.grade import Grade
from grader.domain.scheme import Scheme
from grader.domain.submission import Submission
from grader.domain.suite import Suite
from grader.judging.job import Job
from grader.scoring.scoring import score
from grader.workers.cache import Cache
from grader.workers.protocol import Workers


@dataclass(frozen=True)
class Grader:
    suite: Suite
    scheme: Scheme
    workers: Workers
    cache: Cache | None = None
    exhaustive: bool = False

    def grade(
        self, submissions: Sequence[Submission], progress: Callable[[], object] = lambda: None
    ) -> tuple[Grade, ...]:
        grades = {}
        for submission, evidence in self._evidence(submissions):
            grades[submission.student] = score(self.scheme, submission, evidence)
            progress()
        return tuple(grades[submission.student] for submission in submissions)

    def _evidence(self, submissions: Sequence[Submission]) -> Iterator[tuple[Submission, Evidence]]:
        toolchain, stakes = self.workers.toolchain(), self.scheme.without_points()
        waiting: dict[str, tuple[Job, list[Submission]]] = {}
        for submission in submissions:
            if submission.error or submission.refusal:
                yield submission, Evidence(obstacle=submission.refusal, error=submission.error)
                continue
            job = Job.of(submission, self.suite, stakes, exhaustive=self.exhaustive)
            key = job.key(toolchain)
            evidence = self.cache.get(key) if self.cache else None
            if evidence and not (evidence.cut_short and self.exhaustive):
                yield submission, evidence
            else:
                waiting.setdefault(key, (job, []))[1].append(submission)
        keys = list(waiting)
        with closing(self.workers.run([job for job, _ in waiting.values()])) as finished:
            for index, evidence in finished:
                if self.cache:
                    self.cache.put(keys[index], evidence)
                yield from ((submission, evidence) for submission in waiting[keys[index]][1])
