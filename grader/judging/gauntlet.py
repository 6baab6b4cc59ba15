"""Finding a scored case that a program fails, as soon as can be.

Grading must explain every lost point. A mutant needs only one failure, so it is spared most of that work:

- The cases that caught other mutants run first, in a small batch of their own.
- A case that runs far longer than the unedited program's slowest is cut short, and counts as failed. So does one
  that prints far more than the model ever does, which the checks would take seconds to read.
- A run that is the same as one that passed is not checked again.
"""

import math
import time
from collections.abc import Container, Generator, Sequence
from contextlib import closing
from dataclasses import replace

from grader.checks.checker import Checker
from grader.domain.scheme import Scheme
from grader.domain.suite import Suite
from grader.domain.transcript import Transcript
from grader.domain.trial import Habits
from grader.judging.outcomes import Task, plan
from grader.running.runner import Runner
from grader.running.terminal import Run

_FIRST_BATCH = 40
_LEAST_PATIENCE, _PATIENCE_FACTOR = 0.15, 20
_LEAST_FLOOD, _FLOOD_FACTOR = 10_000, 20


def scored_part(suite: Suite, scheme: Scheme) -> Suite:
    """Without the advisory groups and checks, and without the source rules."""
    needs = [need for tier in scheme.tiers for need in tier.require]
    groups = []
    for group in suite.groups:
        checks = dict.fromkeys(check for need in needs if need.group == group.name for check in need.checks)
        if checks:
            groups.append(replace(group, checks=tuple(checks)))
    return replace(suite, groups=tuple(groups), rules=())


class OutOfTime(Exception):
    """The deadline has passed with cases still to run."""


class Gauntlet:
    """A suite whose every check counts, and what one process has learnt from running programs through it.

    `deadline` is on the monotonic clock, and `judged` counts the runs that it has looked at.
    """

    def __init__(self, suite: Suite) -> None:
        self.suite, self.checker = suite, Checker(suite)
        self.tasks = plan(suite)
        self.deadline, self.judged = math.inf, 0
        self._catchers: list[Task] = []
        self._passed: dict[Task, Transcript] = {}

    def tasks_of(self, case_ids: Container[str]) -> list[Task]:
        return [task for task in self.tasks if any(case.id in case_ids for _, case in task.cases)]

    def try_first(self, case_ids: Container[str]) -> None:
        self._catchers = self.tasks_of(case_ids)

    def quickest_failure(self, runner: Runner, habits: Habits) -> str | None:
        """The id of a case that it fails, if there is one."""
        catchers = set(self._catchers)
        tasks = [*self._catchers, *(task for task in self.tasks if task not in catchers)]
        with closing(self.runs(runner, tasks, habits)) as runs:
            for task, run in runs:
                failed = self.failed_case(task, run.transcript)
                if failed:
                    self._catchers = [task, *(other for other in self._catchers if other is not task)]
                    return failed
        return None

    def smallest_failure(self, runner: Runner, habits: Habits) -> str | None:
        """The same in every process, whatever has run there before, and confirmed afresh with the full limits."""
        by_size = sorted(self.tasks, key=lambda task: int(task.name.rpartition("/")[2]))
        while by_size:
            with closing(self.runs(runner, by_size, habits)) as runs:
                suspect = next((task for task, run in runs if self.failed_case(task, run.transcript)), None)
            if suspect is None:
                break
            fresh = runner.run(suspect.input)
            failed = self.failed_case(suspect, fresh.transcript)
            if failed:
                return failed
            by_size = by_size[by_size.index(suspect) + 1 :]
            habits = replace(habits, slowest=max(habits.slowest, fresh.lasted))
        return None

    def failed_case(self, task: Task, transcript: Transcript) -> str | None:
        if time.monotonic() > self.deadline:
            raise OutOfTime
        self.judged += 1
        if self._passed.get(task) == transcript:
            return None
        for group, case in task.cases:
            if self.checker.judge(group.checks, case, transcript):
                return case.id
        self._passed.setdefault(task, transcript)
        return None

    def runs(self, runner: Runner, tasks: Sequence[Task], habits: Habits) -> Generator[tuple[Task, Run], None, None]:
        """Close it before the runner is used again."""
        seconds = max(_LEAST_PATIENCE, _PATIENCE_FACTOR * habits.slowest)
        patience = min(1, seconds / self.suite.limits.cpu)
        done = 0
        while done < len(tasks):
            if habits.cold or runner.cold:
                yield tasks[done], runner.run(tasks[done].input)
                done += 1
                continue
            batch = tasks[done:] if done else tasks[:_FIRST_BATCH]
            took_it_down = None
            with closing(runner.run_many([task.input for task in batch], lambda: patience)) as runs:
                for run, task in zip(runs, batch, strict=False):
                    done += 1
                    if run is None:
                        took_it_down = task
                        break
                    yield task, _stopped_if_a_flood(run, habits)
            if took_it_down:
                yield took_it_down, runner.run(took_it_down.input)


def _stopped_if_a_flood(run: Run, habits: Habits) -> Run:
    if habits.longest is None or printed_length(run.transcript) <= max(_LEAST_FLOOD, _FLOOD_FACTOR * habits.longest):
        return run
    return replace(run, transcript=Transcript(ending="stopped", limit="output"))


def printed_length(transcript: Transcript) -> int:
    return sum(len(event.text) for event in transcript.events)
