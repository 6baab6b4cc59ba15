"""A worker's part of an audit or a repair: building each edit of a program, and running it in the sandbox."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace

from grader.domain.edit import Edit
from grader.domain.trial import Fate, FindRepair, Habits, Trial, TryMutant
from grader.judging import input_end
from grader.judging.choosing import Choice, choose_entry
from grader.judging.edits import edits_of
from grader.judging.gauntlet import Gauntlet, OutOfTime
from grader.judging.job import Job
from grader.judging.runners import runner_for
from grader.languages.protocol import BuildFailure
from grader.running.runner import SandboxedRunner
from grader.sandbox.isolation import Isolation

_CONFIRMED_AFRESH = 3


def run_trial(job: Job, isolation: Isolation) -> Trial:
    program = _original(job, isolation)
    program.gauntlet.deadline, program.gauntlet.judged = math.inf, 0
    if isinstance(job.trial, FindRepair):
        return _find_repair(program, job.trial)
    assert job.trial
    fate = _fate(program, job.trial)
    return Trial(fate, cases_run=program.gauntlet.judged)


@dataclass(frozen=True)
class _Original:
    job: Job
    choice: Choice
    isolation: Isolation
    gauntlet: Gauntlet

    @contextmanager
    def edited(self, edit: Edit | None, habits: Habits) -> Iterator[SandboxedRunner]:
        """Raises BuildFailure. One edit leaves the entry point and the data files as they were."""
        job, entry = self.job, self.choice.entry
        if edit:
            job = replace(job, sources=tuple(map(edit.applied, job.sources)))
            by_path = {source.path: source for source in job.assembly.sources}
            entry = replace(entry, source=by_path.get(entry.source.path, entry.source))
        with runner_for(job, entry, self.choice.outline, self.isolation) as runner:
            yield replace(runner, input_ends=habits.input_ends)


_latest: list[_Original] = []


def _original(job: Job, isolation: Isolation) -> _Original:
    """A worker keeps it from one mutant to the next, and with it what its gauntlet has learnt."""
    for known in _latest:
        if known.job.suite is job.suite and (known.job.sources, known.job.data) == (job.sources, job.data):
            return known
    choice = choose_entry(job, isolation)
    gauntlet = Gauntlet(job.suite.in_language(choice.entry.source.language))
    _latest[:] = [_Original(job, choice, isolation, gauntlet)]
    return _latest[0]


def _fate(program: _Original, asked: TryMutant) -> Fate | None:
    gauntlet = program.gauntlet
    gauntlet.deadline = time.monotonic() + asked.seconds
    failure = gauntlet.smallest_failure if asked.witness else gauntlet.quickest_failure
    try:
        with program.edited(asked.edit, asked.habits) as runner:
            return Fate(asked.edit, caught_by=failure(runner, asked.habits))
    except BuildFailure:
        return Fate(asked.edit, builds=False)
    except OutOfTime:
        return None


def _find_repair(program: _Original, asked: FindRepair) -> Trial:
    gauntlet, began = program.gauntlet, time.monotonic()
    gauntlet.try_first(asked.failed)
    habits = _habits(program, gauntlet, asked.failed)
    if habits is None:
        return Trial()
    edits = edits_of(program.job, program.choice, rare=True)
    reached, found = asked.skip, None
    gauntlet.deadline = began + asked.seconds
    with suppress(OutOfTime):
        while reached < len(edits) and not found and time.monotonic() < gauntlet.deadline:
            edit = edits[reached]
            is_wanted = not asked.away_from or not edit.shares_a_line_with(asked.away_from)
            if is_wanted and _repairs(program, edit, gauntlet, habits, asked.failed):
                found = Fate(edit)
            reached += 1
    return Trial(found, habits, reached, len(edits), time.monotonic() - began)


def _repairs(program: _Original, edit: Edit, gauntlet: Gauntlet, habits: Habits, failed: Sequence[str]) -> bool:
    """What the program failed in a process of its own, it must now pass in one."""
    try:
        with program.edited(edit, habits) as runner:
            if gauntlet.quickest_failure(runner, habits):
                return False
            tasks = gauntlet.tasks_of(failed)[:_CONFIRMED_AFRESH]
            return not any(gauntlet.failed_case(task, runner.run(task.input).transcript) for task in tasks)
    except BuildFailure:
        return False


def _habits(program: _Original, gauntlet: Gauntlet, failed: Sequence[str]) -> Habits | None:
    """None if the program does not fail those cases again here. Any idle edit would then seem to repair it."""
    habits = Habits()
    with program.edited(None, habits) as runner:
        # The largest cases show how slow it may be. They come last, since the first that is cut short ends the look.
        largest = [group.cases[-1].id for group in gauntlet.suite.groups if group.cases]
        slowest, waits = 0.0, False
        tasks = [*gauntlet.tasks_of(failed), *gauntlet.tasks_of(largest)]
        with closing(gauntlet.runs(runner, tasks, habits)) as runs:
            for _, run in runs:
                if run.transcript.limit:
                    break
                slowest = max(slowest, run.lasted)
                waits |= run.transcript.ending == "wants-input"
        ends = waits and input_end.takes_all_input_first(runner, gauntlet.suite, gauntlet.checker)
        habits = Habits(slowest, input_ends=ends)
        fails_again = gauntlet.quickest_failure(replace(runner, input_ends=ends), habits)
    return habits if fails_again else None
