"""What the unedited model does on the scored cases, which its mutants are measured against."""

from contextlib import closing
from dataclasses import dataclass, replace

from grader.base.values.mutation import RunProfile
from grader.base.values.suite import Suite
from grader.base.values.transcript import Transcript
from grader.engine.judging.entry_choice import Choice
from grader.engine.judging.job import Job
from grader.engine.judging.runners import runner_for
from grader.engine.mutants.failure_finder import FailureFinder, printed_length
from grader.engine.running.runner import Runner
from grader.engine.sandbox.isolation import Isolation


@dataclass(frozen=True)
class Baseline:
    """The model's own runs. `suite` holds the cases that it passes, and `runs` what it did on each, by case id.

    `failed` has the labels of the others. They would catch every mutant, and prove nothing.
    """

    suite: Suite
    profile: RunProfile
    runs: dict[str, Transcript]
    failed: tuple[str, ...]


def take_baseline(job: Job, choice: Choice, isolation: Isolation) -> Baseline:
    finder = FailureFinder(job.suite)
    with runner_for(job, choice.entry, choice.outline, isolation) as runner:
        profile = RunProfile(job.suite.limits.cpu, cold=bool(runner.cold), apart=finder.needs_cases_apart(runner))
        warm = _survey(finder, runner, profile)
        if not warm.failed or runner.cold:
            return warm
        # If a process of its own does better on a failed case, only such processes can judge this program.
        failed = next(task for task in finder.tasks if task.name not in warm.runs)
        if finder.failed_case(failed, runner.run(failed.input).transcript):
            return warm
        return _survey(finder, runner, RunProfile(cold=True))


def _survey(finder: FailureFinder, runner: Runner, profile: RunProfile) -> Baseline:
    passed: dict[str, Transcript] = {}
    failed, slowest = [], 0.0
    with closing(finder.runs(runner, finder.tasks, profile)) as runs:
        for task, run in runs:
            if finder.failed_case(task, run.transcript):
                failed.append(task.cases[0][1].label)
                continue
            slowest = max(slowest, run.lasted)
            passed |= {case.id: run.transcript for _, case in task.cases}
    most_printed = max(map(printed_length, passed.values()), default=0)
    suite, profile = finder.suite, replace(profile, slowest=slowest, most_printed=most_printed)
    groups = (replace(group, cases=tuple(case for case in group.cases if case.id in passed)) for group in suite.groups)
    return Baseline(replace(suite, groups=tuple(groups)), profile, passed, tuple(failed))
