"""Running a model program on many inputs, and making sure that it would do the same again."""

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import cycle, islice

from grader.base.values.case import Input
from grader.base.values.transcript import Transcript
from grader.engine.judging.entry_choice import choose_entry
from grader.engine.judging.job import Job
from grader.engine.judging.runners import runner_for
from grader.engine.running.batches import has_ended, warm_runs
from grader.engine.running.runner import SandboxedRunner
from grader.engine.sandbox.isolation import Isolation

_REPEATED_WARM, _REPEATED_AFRESH = 200, 3

Gist = Callable[[Transcript], object]
"""A function that gives the part of a run which must be the same each time."""


class Unreliable(Exception):
    """The run on the input with this key passed a limit, or else two of its runs differ."""

    def __init__(self, key: str, *runs: Transcript) -> None:
        self.key, self.runs = key, runs


def run_model(job: Job, inputs: Mapping[str, Input], gist: Gist, isolation: Isolation) -> dict[str, Transcript]:
    """The model's run on each input, by the same keys. Some are repeated, to see that their `gist` stays the same.

    Raises Unreliable if it does not, and NoProgram or BuildFailure when there is nothing to run.
    """
    choice = choose_entry(job, isolation)
    with runner_for(job, choice.entry, choice.outline, isolation) as runner:
        shared = [] if runner.cold or len(inputs) <= _REPEATED_AFRESH else [runner, runner.kept_apart()]
        for warm in filter(None, shared):
            runs = _ModelRuns(warm, inputs, gist).run_warm_if_faithful()
            if runs:
                return runs
        model = _ModelRuns(runner, inputs, gist)
        runs = {key: model.afresh(key) for key in inputs}
        # With fewer inputs than repeats, some are repeated again.
        for key in islice(cycle(_spread(list(inputs), _REPEATED_AFRESH)), _REPEATED_AFRESH):
            model.repeat(key, runs[key])
        return runs


def run_each_once(job: Job, inputs: Mapping[str, Input], isolation: Isolation) -> dict[str, Transcript]:
    """Builds the job's program and runs it once on each input, for runs that are not recorded as answers."""
    choice = choose_entry(job, isolation)
    with runner_for(job, choice.entry, choice.outline, isolation) as runner:
        return each_once(runner, inputs)


def each_once(runner: SandboxedRunner, inputs: Mapping[str, Input]) -> dict[str, Transcript]:
    """One run on each input, warm where it can be. Nothing confirms them, so they are kept as far apart as can be."""
    model = _ModelRuns(runner.kept_apart() or runner, inputs, gist=lambda run: None)
    return dict(model.warm(list(inputs)))


def _spread(keys: Sequence[str], count: int) -> list[str]:
    """So many of the keys, evenly spaced. They go backwards from the last, which is a large input."""
    return list(keys[:: -max(1, len(keys) // count)][:count])


class _ModelRuns:
    """Runs the model in one runner, afresh or warm.

    A repeat has another seed for its chance, since a student's program draws in another way than the model.
    """

    def __init__(self, runner: SandboxedRunner, inputs: Mapping[str, Input], gist: Gist) -> None:
        self._runner, self._inputs, self._gist = runner, inputs, gist
        self._repeats = 0

    def run_warm_if_faithful(self) -> dict[str, Transcript] | None:
        """Every run from the warm lane, or None if the model does otherwise there than in a process of its own."""
        keys = list(self._inputs)
        runs = dict(self.warm(keys))
        again = self._reseeded().warm(_spread(keys, _REPEATED_WARM))
        with closing(again):
            changed = next((key for key, run in again if self._gist(run) != self._gist(runs[key])), None)
        to_run_afresh = [changed] if changed else _spread(keys, _REPEATED_AFRESH)
        for key in to_run_afresh:
            run = self.afresh(key)
            if changed or self._gist(run) != self._gist(runs[key]):
                # Either it uses chance, which these repeats show, or only the shared process upset it.
                for _ in range(_REPEATED_AFRESH):
                    self.repeat(key, run)
                return None
        return runs

    def afresh(self, key: str) -> Transcript:
        run = self._runner.run(self._inputs[key]).transcript
        if run.limit:
            raise Unreliable(key, run)
        return run

    def repeat(self, key: str, first: Transcript) -> None:
        second = self._reseeded().afresh(key)
        if self._gist(second) != self._gist(first):
            raise Unreliable(key, first, second)

    def _reseeded(self) -> "_ModelRuns":
        self._repeats += 1
        return _ModelRuns(replace(self._runner, seed=self._runner.seed + self._repeats), self._inputs, self._gist)

    def warm(self, keys: Sequence[str]) -> Generator[tuple[str, Transcript], None, None]:
        """Yields each key with its warm run. One that has no clear outcome or passes a limit is run afresh."""
        with closing(warm_runs(self._runner, [self._inputs[key] for key in keys], 1, accept=has_ended)) as runs:
            for key, run in zip(keys, runs, strict=True):
                yield key, run.transcript if run else self.afresh(key)
