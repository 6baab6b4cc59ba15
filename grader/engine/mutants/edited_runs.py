"""A worker's part of an audit or a repair: building each edit of a program, and running it in the sandbox."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from threading import local

from grader.base.values.edit import Edit
from grader.base.values.evidence import Evidence
from grader.base.values.mutation import FindRepair, MutantResult, RunProfile, SearchResult, TryMutant
from grader.engine.judging import input_end
from grader.engine.judging.entry_choice import Choice, choose_entry
from grader.engine.judging.job import Job
from grader.engine.judging.runners import runner_for
from grader.engine.languages.protocol import BuildFailure
from grader.engine.mutants.failure_finder import FailureFinder, OutOfTime
from grader.engine.mutants.program_edits import edits_of
from grader.engine.running.runner import SandboxedRunner
from grader.engine.sandbox.isolation import Isolation

_CONFIRMED_AFRESH = 3

# A cluster's worker may take several jobs at once, each in a thread of its own.
_this_thread = local()


def try_edits(job: Job, isolation: Isolation) -> Evidence:
    program = _original(job, isolation)
    if isinstance(job.mutation, FindRepair):
        return Evidence(search=_find_repair(program, job.mutation))
    assert job.mutation
    return Evidence(mutant=_try_mutant(program, job.mutation))


@dataclass(frozen=True)
class _Original:
    """The unedited program."""

    job: Job
    choice: Choice
    isolation: Isolation
    finder: FailureFinder

    def is_that_of(self, job: Job) -> bool:
        return self.job.suite is job.suite and (self.job.sources, self.job.data) == (job.sources, job.data)

    @contextmanager
    def edited(self, edit: Edit | None, profile: RunProfile) -> Iterator[SandboxedRunner]:
        """Raises BuildFailure. One edit leaves the entry point and the data files as they were."""
        job, entry = self.job, self.choice.entry
        if edit:
            job = replace(job, sources=tuple(map(edit.applied, job.sources)))
            by_path = {source.path: source for source in job.assembly.sources}
            entry = replace(entry, source=by_path.get(entry.source.path, entry.source))
        with runner_for(job, entry, self.choice.outline, self.isolation) as runner:
            yield replace(runner, feeding=profile.feeding)


def _original(job: Job, isolation: Isolation) -> _Original:
    """A worker keeps it from one mutant to the next, and with it the cases that caught the earlier ones."""
    original: _Original | None = getattr(_this_thread, "original", None)
    if original is None or not original.is_that_of(job):
        choice = choose_entry(job, isolation)
        finder = FailureFinder(job.suite.in_language(choice.entry.source.language))
        original = _this_thread.original = _Original(job, choice, isolation, finder)
    return original


def _try_mutant(program: _Original, asked: TryMutant) -> MutantResult:
    finder = program.finder
    finder.start(deadline=time.monotonic() + asked.seconds)
    find_failure = finder.smallest_failure if asked.witness else finder.quickest_failure
    try:
        with program.edited(asked.edit, asked.profile) as runner:
            caught_by = find_failure(runner, asked.profile)
    except BuildFailure:
        return MutantResult(builds=False)
    except OutOfTime:
        return MutantResult(out_of_time=True, cases_run=finder.judged)
    return MutantResult(caught_by=caught_by, cases_run=finder.judged, was_stopped=finder.last_was_stopped)


def _find_repair(program: _Original, asked: FindRepair) -> SearchResult:
    finder, began = program.finder, time.monotonic()
    finder.start()
    finder.try_first(asked.failed)
    profile = _profile(program, asked.failed)
    if profile is None:
        return SearchResult()
    edits = edits_of(program.job, program.choice, rare=True)
    reached, found = asked.skip, None
    finder.start(deadline=began + asked.seconds)
    with suppress(OutOfTime):
        for edit in edits[asked.skip :]:
            if found or time.monotonic() >= finder.deadline:
                break
            is_wanted = not asked.away_from or not edit.shares_a_line_with(asked.away_from)
            if is_wanted and _repairs(program, edit, profile, asked.failed):
                found = edit
            reached += 1
    return SearchResult(found, profile, reached, len(edits), time.monotonic() - began)


def _repairs(program: _Original, edit: Edit, profile: RunProfile, failed: Sequence[str]) -> bool:
    """What the program failed in a process of its own, it must now pass in one."""
    finder = program.finder
    try:
        with program.edited(edit, profile) as runner:
            if finder.quickest_failure(runner, profile):
                return False
            tasks = finder.tasks_of(failed)[:_CONFIRMED_AFRESH]
            return not any(finder.failed_case(task, runner.run(task.input).transcript) for task in tasks)
    except BuildFailure:
        return False


def _profile(program: _Original, failed: Sequence[str]) -> RunProfile | None:
    """None if the program does not fail those cases again here. Any idle edit would then seem to repair it."""
    finder = program.finder
    with program.edited(None, RunProfile()) as runner:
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
