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
from itertools import takewhile

from grader.base.values.mutation import RunProfile
from grader.base.values.suite import Suite
from grader.base.values.transcript import Transcript
from grader.engine.checks.checker import Checker
from grader.engine.judging.outcomes import Task, plan
from grader.engine.judging.patience import patience
from grader.engine.running.batches import warm_runs
from grader.engine.running.run import Run
from grader.engine.running.runner import Runner

_FIRST_BATCH = 40
_LEAST_FLOOD, _FLOOD_FACTOR = 10_000, 20


class OutOfTime(Exception):
    """The deadline has passed with cases still to run."""


class FailureFinder:
    """Seeks a failure of one edited program after another, and remembers which cases and runs it has met.

    Every check of its suite counts. `deadline` is on the monotonic clock, and `judged` counts the runs that it has
    looked at since `start`.
    """

    def __init__(self, suite: Suite) -> None:
        self.suite, self.checker = suite, Checker(suite, trusting=True)
        self.tasks = plan(suite)
        self.deadline, self.judged = math.inf, 0
        self.last_was_stopped = False
        """Whether the run in which `quickest_failure` last found a failure had passed a limit."""
        self._catchers: list[Task] = []
        self._passed: dict[Task, Transcript] = {}

    def start(self, deadline: float = math.inf) -> None:
        self.deadline, self.judged = deadline, 0

    def tasks_of(self, case_ids: Container[str]) -> list[Task]:
        return [task for task in self.tasks if any(case.id in case_ids for _, case in task.cases)]

    def try_first(self, case_ids: Container[str]) -> None:
        self._catchers = self.tasks_of(case_ids)

    def in_order(self) -> list[Task]:
        """All the tasks, starting with those that found a failure most lately."""
        catchers = set(self._catchers)
        return [*self._catchers, *(task for task in self.tasks if task not in catchers)]

    def quickest_failure(self, runner: Runner, profile: RunProfile) -> str | None:
        """The id of a case that it fails, if there is one."""
        with closing(self.runs(runner, self.in_order(), profile)) as runs:
            for task, run in runs:
                failed = self.failed_case(task, run.transcript)
                if failed:
                    self.last_was_stopped = run.transcript.limit is not None
                    self._catchers = [task, *(other for other in self._catchers if other is not task)]
                    return failed
        return None

    def smallest_failure(self, runner: Runner, profile: RunProfile) -> str | None:
        """The id of the smallest case that it fails, confirmed afresh with the full limits. No earlier run sways it."""
        # The number in a case's id is its place in its group, which is sorted by size.
        by_size = sorted(self.tasks, key=lambda task: int(task.name.rpartition("/")[2]))
        while by_size:
            with closing(self.runs(runner, by_size, profile)) as runs:
                suspect = next((task for task, run in runs if self.failed_case(task, run.transcript)), None)
            if suspect is None:
                break
            fresh = runner.run(suspect.input)
            failed = self.failed_case(suspect, fresh.transcript)
            if failed:
                return failed
            by_size = by_size[by_size.index(suspect) + 1 :]
            profile = replace(profile, slowest=max(profile.slowest, fresh.lasted))
        return None

    def needs_cases_apart(self, runner: Runner) -> bool:
        """Whether its first runs come out otherwise when they are kept apart. Nothing confirms a mutant's failure."""

        def transcripts(profile: RunProfile) -> list[Transcript]:
            with closing(self.runs(runner, self.tasks[:_FIRST_BATCH], profile)) as runs:
                return list(takewhile(lambda run: not run.limit, (run.transcript for _, run in runs)))

        if runner.cold or not runner.kept_apart():
            return False
        pairs = zip(transcripts(RunProfile()), transcripts(RunProfile(apart=True)), strict=False)
        return any(repr(together) != repr(apart) for together, apart in pairs)

    def failed_case(self, task: Task, transcript: Transcript) -> str | None:
        """The id of one of the task's cases that this run fails. Raises OutOfTime past the deadline."""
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

    def runs(
        self, runner: Runner, tasks: Sequence[Task], profile: RunProfile, first_batch: int = _FIRST_BATCH
    ) -> Generator[tuple[Task, Run], None, None]:
        """Each task with its run, in the warm lane where that can be. Close it before the runner is used again."""
        runner = (profile.apart and runner.kept_apart()) or runner
        if profile.cold:
            yield from ((task, runner.run(task.input)) for task in tasks)
            return
        inputs, share_of_limits = [task.input for task in tasks], min(1, patience(self.suite, profile.slowest))
        with closing(warm_runs(runner, inputs, share_of_limits, first_batch=first_batch)) as runs:
            for task, run in zip(tasks, runs, strict=True):
                yield task, _stopped_if_a_flood(run, profile) if run else runner.run(task.input)


def _stopped_if_a_flood(run: Run, profile: RunProfile) -> Run:
    if profile.most_printed is None:
        return run
    if printed_length(run.transcript) <= max(_LEAST_FLOOD, _FLOOD_FACTOR * profile.most_printed):
        return run
    return replace(run, transcript=Transcript(ending="stopped", limit="output"))


def printed_length(transcript: Transcript) -> int:
    return sum(len(event.text) for event in transcript.events)
