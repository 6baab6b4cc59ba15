"""A worker's part of an audit or a repair: building each edit of a program, and running it in the sandbox."""

import time
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace

from grader.base.values.edit import Edit
from grader.base.values.evidence import Evidence
from grader.base.values.mutation import FindRepair, MutantResult, RunProfile, SearchResult, TryMutant
from grader.engine.judging import input_end
from grader.engine.judging.job import Job
from grader.engine.languages.protocol import BuildFailure
from grader.engine.mutants.failure_finder import OutOfTime
from grader.engine.mutants.original import Original, original_of
from grader.engine.mutants.program_edits import edits_of
from grader.engine.mutants.side_steps import leaves_a_variable_unread, makes_a_constant, makes_code_dead
from grader.engine.mutants.sieve import Sieve
from grader.engine.sandbox.isolation import Isolation

_CONFIRMED_AFRESH = 3


def try_edits(job: Job, isolation: Isolation) -> Evidence:
    program = original_of(job, isolation)
    if isinstance(job.mutation, FindRepair):
        return Evidence(search=_find_repair(program, job.mutation))
    assert job.mutation
    return Evidence(mutant=_try_mutant(program, job.mutation))


def _try_mutant(program: Original, asked: TryMutant) -> MutantResult:
    finder = program.finder
    finder.start(deadline=time.monotonic() + asked.seconds)
    find_failure = finder.smallest_failure if asked.witness else finder.quickest_failure
    try:
        with program.after(asked.edit).runner(asked.profile) as runner:
            caught_by = find_failure(runner, asked.profile)
    except BuildFailure:
        return MutantResult(builds=False)
    except OutOfTime:
        return MutantResult(out_of_time=True, cases_run=finder.judged)
    return MutantResult(caught_by=caught_by, cases_run=finder.judged, was_stopped=finder.last_was_stopped)


def _find_repair(program: Original, asked: FindRepair) -> SearchResult:
    finder, began = program.finder, time.monotonic()
    finder.start()
    finder.try_first(asked.failed)
    profile = _profile(program, asked.failed)
    if profile is None:
        return SearchResult()
    edits = edits_of(program.job, program.choice, rare=True)
    sieve, reached, found = Sieve(program, profile, edits), asked.skip, None
    finder.start(deadline=began + asked.seconds)
    with suppress(OutOfTime):
        for edit in edits[asked.skip :]:
            if found or time.monotonic() >= finder.deadline:
                break
            is_wanted = not asked.away_from or not edit.shares_a_line_with(asked.away_from)
            if is_wanted and sieve.lets_through(edit) and _repairs(program, edit, profile, asked.failed):
                found = edit
            reached += 1
    return SearchResult(found, profile, reached, len(edits), time.monotonic() - began)


def _repairs(program: Original, edit: Edit, profile: RunProfile, failed: Sequence[str]) -> bool:
    """Whether the edit mends the program. The cases that it `failed` must also pass in processes of their own."""
    finder = program.finder
    if makes_a_constant(program, edit) or leaves_a_variable_unread(program, edit):
        return False
    try:
        with program.after(edit).runner(profile) as runner:
            if finder.quickest_failure(runner, profile):
                return False
            tasks = finder.tasks_of(failed)[:_CONFIRMED_AFRESH]
            if any(finder.failed_case(task, runner.run(task.input).transcript) for task in tasks):
                return False
    except BuildFailure:
        return False
    return not makes_code_dead(program, edit, profile)


def _profile(program: Original, failed: Sequence[str]) -> RunProfile | None:
    """Measures the program's runs. None if it fails no case here, since any idle edit would then seem to repair it."""
    finder = program.finder
    with program.runner(RunProfile()) as runner:
        # The largest cases show how slow it may be. They come last, since the first that is cut short ends the look.
        largest = [group.cases[-1].id for group in finder.suite.groups if group.cases]
        slowest, waits = 0.0, False
        tasks = [*finder.tasks_of(failed), *finder.tasks_of(largest)]
        with closing(finder.runs(runner, tasks, RunProfile())) as runs:
            for _, run in runs:
                if run.transcript.limit:
                    break
                slowest = max(slowest, run.lasted)
                waits |= run.transcript.ending == "wants-input"
        feeding = input_end.feeding_for(runner, finder.suite, finder.checker, has_waited=waits)
        profile = RunProfile(slowest, apart=finder.needs_cases_apart(runner), feeding=feeding)
        fails_again = finder.quickest_failure(replace(runner, feeding=feeding), profile)
    return profile if fails_again else None
