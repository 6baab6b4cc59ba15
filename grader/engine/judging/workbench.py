"""What the engine gives a kind that examines a hand-in as a whole. kinds/bench.py describes each method."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from grader.base.values.case import Input
from grader.base.values.finding import Finding
from grader.base.values.submission import Source
from grader.base.values.suite import Suite, Target
from grader.base.values.transcript import Transcript
from grader.engine.judging.candidates import rank
from grader.engine.judging.job import Job
from grader.engine.judging.runners import build, runner_for_built
from grader.engine.languages.protocol import BuildFailure, Program, language
from grader.engine.running.batches import has_ended, warm_runs
from grader.engine.running.runner import Runner
from grader.engine.sandbox.isolation import Isolation

# The share of the time limit that a warm run gets. One that needs more is run again, with all of it.
_PATIENCE = 0.4


@dataclass(frozen=True)
class Workbench:
    """The `Bench` for one job."""

    job: Job
    isolation: Isolation

    @property
    def suite(self) -> Suite:
        return self.job.suite

    @property
    def handed_in(self) -> Sequence[Source]:
        def is_a_copy(source: Source) -> bool:
            provided = (file for file in self.suite.supplies.provided.sources if file.language == source.language)
            return any(language(source.language).supplier.is_copy(source, file) for file in provided)

        return [source for source in self.job.sources if not is_a_copy(source)]

    def build(self, sources: Sequence[Source], target: Target) -> Program:
        job = replace(self.job, sources=tuple(sources), suite=replace(self.suite, target=target))
        candidates = rank(job.assembly.sources, target, job.assembly.allows).candidates
        if not candidates:
            raise BuildFailure(Finding("no-program", f"No program was found for {target.program}."))
        return build(job, candidates[0].entry, self.isolation)

    @contextmanager
    def sandboxed(self, program: Program) -> Iterator["_Sandboxed"]:
        name = program.entry.source.language
        outline = language(name).outline([one for one in (*program.sources, *self.handed_in) if one.language == name])
        with runner_for_built(self.job, program, outline, self.isolation) as runner:
            yield _Sandboxed(runner)


@dataclass(frozen=True)
class _Sandboxed:
    runner: Runner

    def run(self, given: Input) -> Transcript:
        return self.runner.run(given).transcript

    def run_warm(self, inputs: Sequence[Input]) -> list[Transcript | None]:
        runs = warm_runs(self.runner, inputs, _PATIENCE, accept=has_ended)
        return [run.transcript if run else None for run in runs]
