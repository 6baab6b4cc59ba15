"""Sharing a model's mutants out among the workers, until they are done or the time is up."""

import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from grader.base.errors import GraderFault
from grader.base.values.edit import Edit
from grader.base.values.mutation import MutantResult, TryMutant
from grader.engine.grading import Progress
from grader.engine.judging.job import Job
from grader.engine.mutants.baseline import Baseline
from grader.engine.workers.protocol import Workers


@dataclass(frozen=True)
class Mutants:
    model: Job
    workers: Workers
    progress: Progress

    def results(
        self, title: str, edits: Sequence[Edit], cases: Baseline, deadline: float, *, witness: bool = False
    ) -> dict[Edit, MutantResult]:
        """An edit that had not been tried by the `deadline`, on the monotonic clock, is left out."""
        results: dict[Edit, MutantResult] = {}
        seconds = deadline - time.monotonic()
        if not edits or seconds <= 0:
            return results
        model = replace(self.model, suite=cases.suite)
        jobs = [replace(model, mutation=TryMutant(edit, cases.profile, seconds, witness)) for edit in edits]
        with self.progress(title, len(jobs)) as advance, closing(self.workers.run(jobs)) as finished:
            for index, evidence in finished:
                if evidence.mutant is None:
                    raise GraderFault(f"a mutant could not be tried: {evidence.error or evidence.obstacle}")
                if not evidence.mutant.out_of_time:
                    results[edits[index]] = evidence.mutant
                advance()
                if time.monotonic() > deadline:
                    break
        return results
