"""What the unedited model does on the scored cases, which its mutants are measured against."""

from contextlib import closing
from dataclasses import dataclass, replace

from grader.domain.suite import Suite
from grader.domain.transcript import Transcript
from grader.domain.trial import Habits
from grader.judging.choosing import Choice
from grader.judging.gauntlet import Gauntlet, printed_length
from grader.judging.job import Job
from grader.judging.runners import runner_for
from grader.running.runner import Runner
from grader.sandbox.isolation import Isolation


@dataclass(frozen=True)
class Baseline:
    """`suite` holds the cases that the model passes, and `runs` what it did on each, by the case's id.

    `failed` has the labels of the others. They would catch every mutant, and prove nothing.
    """

    suite: Suite
    habits: Habits
    runs: dict[str, Transcript]
    failed: tuple[str, ...]


def take_baseline(job: Job, choice: Choice, isolation: Isolation) -> Baseline:
    gauntlet = Gauntlet(job.suite)
    with runner_for(job, choice.entry, choice.outline, isolation) as runner:
        warm = _survey(gauntlet, runner, Habits(slowest=job.suite.limits.cpu, cold=bool(runner.cold)))
        if not warm.failed or runner.cold:
            return warm
        # If a process of its own does better on a failed case, only such processes can judge this program.
        failed = next(task for task in gauntlet.tasks if task.name not in warm.runs)
        if gauntlet.failed_case(failed, runner.run(failed.input).transcript):
            return warm
        return _survey(gauntlet, runner, Habits(cold=True))


def _survey(gauntlet: Gauntlet, runner: Runner, habits: Habits) -> Baseline:
    passed: dict[str, Transcript] = {}
    failed, slowest = [], 0.0
    with closing(gauntlet.runs(runner, gauntlet.tasks, habits)) as runs:
        for task, run in runs:
            if gauntlet.failed_case(task, run.transcript):
                failed.append(task.cases[0][1].label)
                continue
            slowest = max(slowest, run.lasted)
            passed |= {case.id: run.transcript for _, case in task.cases}
    longest = max(map(printed_length, passed.values()), default=0)
    suite, habits = gauntlet.suite, replace(habits, slowest=slowest, longest=longest)
    groups = (replace(group, cases=tuple(case for case in group.cases if case.id in passed)) for group in suite.groups)
    return Baseline(replace(suite, groups=tuple(groups)), habits, passed, tuple(failed))
