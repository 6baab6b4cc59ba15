"""Ruling out, hundreds at a time, the edits that cannot repair a program.

To build and start one edited program takes a tenth of a second, and a program of thirty lines has 350 edits. So the
edits are put into one `Switchable` program, and run in one runtime on a case that the original fails. Those that pass
it go on to a few more cases. Only what is left is worth a trial of its own.

The sieve only ever rules out. It uses a case only if the switchable program, with no edit switched on, does there what
the original does. An edit that it cannot hold, it lets through.
"""

from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property

from grader.base.values.edit import Edit
from grader.base.values.mutation import RunProfile
from grader.base.values.transcript import Transcript
from grader.engine.judging.outcomes import Task
from grader.engine.languages.protocol import BuildFailure
from grader.engine.mutants.failure_finder import printed_length
from grader.engine.mutants.mutators import mutator
from grader.engine.mutants.original import Original
from grader.engine.mutants.switchable import SWITCH_FILE, Switchable
from grader.engine.running.runner import Runner

_MORE_CASES = 8
# An edit may take the first of these numbers of steps that is ten times what the original needs for the case.
_ALLOWANCES, _MARGIN = (20_000, 200_000, 2_000_000, 20_000_000), 10
# A run that crashed or hung does not tell how many steps a right one needs.
_AMPLE = 2_000_000


class Sieve:
    """Sifts the `edits` in their order, as they are asked for. The case that the finder tries first is used first."""

    def __init__(self, program: Original, profile: RunProfile, edits: Sequence[Edit]) -> None:
        self._program, self._profile, self._edits = program, profile, edits
        self._is_through: dict[Edit, bool] = {}
        self._steps_by_file: dict[str, dict[Task, int]] = {}

    def lets_through(self, edit: Edit) -> bool:
        """False if the program with this edit does not compile, or fails a case."""
        if edit not in self._is_through:
            later = self._edits[self._edits.index(edit) :]
            self._sift([one for one in later if one.file == edit.file and one not in self._is_through])
        return self._is_through.get(edit, True)

    def _sift(self, edits: Sequence[Edit]) -> None:
        """Decides on the first of these edits of one file, and on as many of the others as fit into one program."""
        source = self._program.source_of(edits[0])
        tools = mutator(source.language)
        if not tools or not tools.switchable:
            return
        many = tools.switchable(source, edits)
        if edits[0] not in many.lines:
            return
        if source.path not in self._steps_by_file:
            self._steps_by_file[source.path] = self._steps_by_case(tools.switchable(source, ()))
        steps = self._steps_by_file[source.path]
        self._is_through |= dict.fromkeys(many.lines, True)
        while steps and many.lines:
            try:
                with self._program.with_source(many.source).runner(self._profile) as runner:
                    self._run(runner, many, steps)
                return
            except BuildFailure as failure:
                edit_at = {line: edit for edit, lines in many.lines.items() for line in lines}
                places = {line for file, line in failure.places if file == source.path}
                # An error outside the edits' own lines may be due to any of them.
                if not places or not places <= edit_at.keys():
                    return
                self._is_through |= {edit: False for line, edit in edit_at.items() if line in places}
                many = tools.switchable(source, [edit for edit in many.lines if self._is_through[edit]])

    def _run(self, runner: Runner, many: Switchable, steps: Mapping[Task, int]) -> None:
        finder, (first, *others) = self._program.finder, steps
        # Many edits print a flood, which the checks would take long to read.
        due = (len(repr(case.expected)) for task in steps for _, case in task.cases)
        printed = map(printed_length, self._runs_of_the_original.values())
        profile = replace(self._profile, most_printed=max(*due, *printed))
        for tasks in ([first], others):
            pairs = [(edit, task) for edit in many.lines if self._is_through[edit] for task in tasks]
            switched = [_switched(task, many.switch(edit, steps[task])) for edit, task in pairs]
            with closing(finder.runs(runner, switched, profile, len(switched))) as runs:
                for (edit, task), (_, run) in zip(pairs, runs, strict=True):
                    if self._is_through[edit] and finder.failed_case(task, run.transcript):
                        self._is_through[edit] = False

    def _steps_by_case(self, unedited: Switchable) -> dict[Task, int]:
        """The cases that the sieve can use, each with the number of steps that an edit may take on it."""
        runs, steps = self._runs_of_the_original, {}
        tries = [
            (task, allowed)
            for task, transcript in runs.items()
            for allowed in _ALLOWANCES
            if not transcript.limit and (allowed >= _AMPLE or not transcript.crash)
        ]
        switched = [_switched(task, unedited.switch(None, allowed // _MARGIN)) for task, allowed in tries]
        with suppress(BuildFailure), self._program.with_source(unedited.source).runner(self._profile) as runner:
            steps = {task: _AMPLE for task, transcript in runs.items() if transcript.limit}
            with closing(self._program.finder.runs(runner, switched, self._profile)) as copies:
                for (task, allowed), (_, copy) in zip(tries, copies, strict=True):
                    if _gist(copy.transcript) == _gist(runs[task]):
                        steps.setdefault(task, allowed)
        return {task: steps[task] for task in runs if task in steps}

    @cached_property
    def _runs_of_the_original(self) -> dict[Task, Transcript]:
        """Its runs on the first case and a spread of the others, up to the first on which it hangs."""
        finder, found = self._program.finder, {}
        first, *others = finder.in_order()
        spread = others[:: max(1, len(others) // _MORE_CASES)][:_MORE_CASES]
        with (
            self._program.runner(self._profile) as runner,
            closing(finder.runs(runner, [first, *spread], self._profile)) as runs,
        ):
            for task, run in runs:
                found[task] = run.transcript
                if run.transcript.limit:
                    break
        return found


def _switched(task: Task, switch: str) -> Task:
    return replace(task, input=replace(task.input, files={**task.input.files, SWITCH_FILE: switch}))


def _gist(run: Transcript) -> str:
    """What a run did, without the line of a crash, which differs in a switchable program."""
    return repr((run.output, run.returned, run.files, run.ending, run.crash and run.crash.kind))
