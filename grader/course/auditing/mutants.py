"""Sharing a model's mutants out among the workers, until they are done or the time is up."""

import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from grader.course.pipeline import Progress
from grader.domain.edit import Edit
from grader.domain.errors import GraderFault
from grader.domain.trial import Fate, TryMutant
from grader.judging.baseline import Baseline
from grader.judging.job import Job
from grader.workers.protocol import Workers


@dataclass(frozen=True)
class Mutants:
    model: Job
    workers: Workers
    progress: Progress

    def fates(
        self, title: str, edits: Sequence[Edit], cases: Baseline, deadline: float, *, witness: bool = False
    ) -> dict[Edit, Fate]:
        """An edit that had not been tried by the `deadline`, on the monotonic clock, is left out."""
        fates: dict[Edit, Fate] = {}
        seconds = deadline - time.monotonic()
        if not edits or seconds <= 0:
            return fates
        model = replace(self.model, suite=cases.suite)
        jobs = [replace(model, trial=TryMutant(edit, cases.habits, seconds, witness)) for edit in edits]
        with self.progress(title, len(jobs)) as advance, closing(self.workers.run(jobs)) as finished:
            for _, evidence in finished:
                if evidence.trial is None:
                    raise GraderFault(f"a mutant could not be tried: {evidence.error or evidence.obstacle}")
                if evidence.trial.fate:
                    fates[evidence.trial.fate.edit] = evidence.trial.fate
                advance()
                if time.monotonic() > deadline:
                    break
        return fates
