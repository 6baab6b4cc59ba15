"""Trying rival entry points on the listed examples, to tell a program from a starter file or a stray."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from grader.base.values.case import Case
from grader.base.values.suite import Group
from grader.base.values.transcript import Transcript
from grader.engine.checks.checker import Checker
from grader.engine.judging.compartments import without_secrets
from grader.engine.judging.job import Job
from grader.engine.judging.runners import build, runner_for_built
from grader.engine.languages.protocol import BuildFailure, EntryPoint, Program, language
from grader.engine.sandbox.isolation import Isolation

_MOST_EXAMPLES = 3


class ExampleRuns:
    """Answers questions about a job's entry points by running them. Each is built once, when first asked about."""

    def __init__(self, job: Job, isolation: Isolation) -> None:
        # A program must meet no secret before the runs that its author is shown.
        if job.suite.has_secrets and any(group.scored and not group.secret for group in job.suite.groups):
            job = replace(job, suite=without_secrets(job.suite))
        self._job, self._isolation = job, isolation
        self._groups = [group for group in job.suite.groups if group.scored]
        self._programs: dict[EntryPoint, Program | None] = {}
        self._answers: dict[EntryPoint, bool] = {}

    def builds(self, entry: EntryPoint) -> bool:
        return self._program(entry) is not None

    def answers(self, entry: EntryPoint) -> bool:
        """Whether the entry point passes any check of the first group that a silent program would fail.

        The bar is low on purpose: a program that reaches only the lowest tier must clear it.
        """
        if entry not in self._answers:
            self._answers[entry] = any(self._gains(entry, self._groups[:1]))
        return self._answers[entry]

    def does_nothing(self, entry: EntryPoint) -> bool:
        """Whether the entry point builds, and then shows no sign that any of the student's code has run."""
        return self.builds(entry) and not any(_acted(run) for _, _, run in self._runs(entry, self._groups[:1]))

    def merit(self, entry: EntryPoint) -> int:
        """How many checks it passes that a silent program would fail, on the first examples of every group."""
        return sum(self._gains(entry, self._groups))

    def _program(self, entry: EntryPoint) -> Program | None:
        if entry not in self._programs:
            try:
                program = build(self._job, entry, self._isolation)
                is_without_it = program.left_out and entry.source not in program.sources
                self._programs[entry] = None if is_without_it else program
            except BuildFailure:
                self._programs[entry] = None
        return self._programs[entry]

    def _gains(self, entry: EntryPoint, groups: Sequence[Group]) -> Iterator[int]:
        """For each example, how many checks it passes that a silent program fails."""
        checker = Checker(self._job.suite, trusting=True)
        for group, case, transcript in self._runs(entry, groups):
            if transcript.limit:
                return
            silence = checker.judge(group.checks, case, Transcript())
            yield len(silence.keys() - checker.judge(group.checks, case, transcript).keys())

    def _runs(self, entry: EntryPoint, groups: Sequence[Group]) -> Iterator[tuple[Group, Case, Transcript]]:
        """Runs the entry point on the first examples of each group. It yields nothing if the program does not build."""
        program = self._program(entry)
        if not program:
            return
        name = entry.source.language
        used = language(name).needed(entry, self._job.assembly.written_in(name))
        with runner_for_built(self._job, program, language(name).outline(used), self._isolation) as runner:
            for group in groups:
                cases = [case for case in group.cases if case.input.suits(name)]
                for case in islice([case for case in cases if case.example] or cases, _MOST_EXAMPLES):
                    transcript = runner.run(case.input).transcript
                    # It may take all of its input before it answers.
                    if transcript.ending == "wants-input":
                        ended = runner.run(replace(case.input, ends=True)).transcript
                        if not (ended.limit or ended.crash):
                            transcript = ended
                    yield group, case, transcript


def _acted(run: Transcript) -> bool:
    crashed_in_own_code = run.crash is not None and run.crash.line > 0
    return bool(run.output or run.returned or run.limit or crashed_in_own_code)
