"""The one call that every kind of worker makes: a job in, its evidence out."""

from collections.abc import Sequence
from contextlib import closing, nullcontext
from dataclasses import replace

from grader.domain.errors import GraderFault
from grader.domain.evidence import Breach, Doubt, Evidence, GroupEvidence
from grader.domain.suite import Suite
from grader.domain.text import plural
from grader.judging import input_end
from grader.judging.attempts import Attempts
from grader.judging.diagnosis import SANDBOX_REFUSED
from grader.judging.entry_choice import Choice, NoProgram, choose_entry
from grader.judging.first_misses import misses
from grader.judging.job import Job
from grader.judging.outcomes import Basis, Outcomes, Task
from grader.judging.scheduler import Scheduler
from grader.judging.summary import summarise
from grader.judging.under_test import ProgramUnderTest, put_under_test
from grader.languages.protocol import BuildFailure
from grader.languages.registry import language
from grader.languages.rules import breaches
from grader.running.ahead import RunningAhead
from grader.running.runner import SandboxedRunner
from grader.sandbox.isolation import Isolation

# With fewer, the warm lane is done before a second sandbox is up.
_LEAST_CASES_TO_RUN_AHEAD = 150


def judge(job: Job, isolation: Isolation, *, spare_core: bool = False) -> Evidence:
    """It never raises. What stops it is in the evidence, beside whatever was known by then.

    With a `spare_core` it comes sooner to the same evidence.
    """
    evidence = Evidence()
    try:
        if job.mutation:
            from grader.judging.mutation.trying import try_edits

            return try_edits(job, isolation)
        choice = choose_entry(job, isolation)
        job = replace(job, suite=job.suite.in_language(choice.entry.source.language))
        source = choice.entry.source
        evidence = Evidence(source.language, source.path, notes=choice.notes, doubts=choice.doubts)
        evidence = replace(evidence, toolchain=language(source.language).version(job.suite.target))
        with put_under_test(job, choice, isolation) as tested:
            found = _run_cases(job, tested, spare_core)
        program = tested.runner.program
        return replace(
            found,
            language=source.language,
            entry=source.path,
            toolchain=program.version,
            dialect=tested.dialect,
            breaches=_breaches(job, choice),
            notes=(*choice.notes, *program.notes, *found.notes),
            doubts=(*choice.doubts, *found.doubts),
        )
    except (NoProgram, BuildFailure) as obstacle:
        return replace(evidence, obstacle=obstacle.finding)
    except (GraderFault, OSError) as fault:
        return replace(evidence, error=str(fault), settled=False)
    except Exception as bug:
        # Whatever one submission sets off in the grader, the rest of the class is still graded.
        return replace(evidence, error=f"the grader failed with {bug!r}", settled=False)


def _breaches(job: Job, choice: Choice) -> tuple[Breach, ...]:
    """The rules are for what the student wrote, not for the instructor's files."""
    own = job.assembly.own(choice.used)
    if not (own and job.suite.rules):
        return ()
    outline = choice.outline
    if len(own) < len(choice.used):
        outline = language(own[0].language).outline(own)
    return breaches(job.suite.rules, outline, own[0])


def _run_cases(job: Job, tested: ProgramUnderTest, spare_core: bool) -> Evidence:
    """The part of the evidence that comes from running the program."""
    attempts, certain = _schedule(job, tested.runner, tested, spare_core)
    notes = []
    waits = _waited_on_a_probe(job.suite, attempts.outcomes)
    feeding = input_end.feeding_for(tested.runner, job.suite, tested.checker, has_waited=waits)
    if feeding != "typed":
        attempts, certain = _schedule(job, replace(tested.runner, feeding=feeding), tested, spare_core)
        notes.append(input_end.NOTES[feeding])
    outcomes = attempts.outcomes
    groups = tuple(summarise(group, outcomes, tested.explain, estimate=not certain) for group in job.suite.groups)
    cut_short = outcomes.resting_on(Basis.CUT_SHORT)
    cases_run = len(outcomes.of) - len(cut_short)
    if attempts.cold:
        notes.append(f"Each case started the program afresh, which is slower, because {attempts.cold}.")
    if cut_short and certain:
        notes.append(_cut_short_note(cut_short))
    doubts = [attempts.unsteady] if attempts.unsteady else []
    if not certain:
        doubts.append(_partly_judged(cases_run, len(outcomes.tasks)))
    doubts += _sandbox_refusal(job.suite, groups)
    return Evidence(
        groups=groups,
        cases_run=cases_run,
        misses=misses(job.suite, job.stakes, outcomes),
        notes=tuple(notes),
        doubts=tuple(doubts),
        settled=not doubts,
        cut_short=bool(cut_short) and not job.exhaustive,
    )


def _schedule(job: Job, runner: SandboxedRunner, tested: ProgramUnderTest, spare_core: bool) -> tuple[Attempts, bool]:
    """What the program did, and whether that is enough to be certain of its score."""
    ahead = _worth_running_ahead(job.suite, tested.isolation) if spare_core else set()
    with closing(RunningAhead(runner, tested.isolation, ahead)) if ahead else nullcontext(runner) as chosen:
        attempts = Attempts(chosen, job.suite, tested.checker)
        scheduler = Scheduler(attempts, job.suite, job.stakes, exhaustive=job.exhaustive)
        scheduler.run()
    return attempts, scheduler.is_certain()


def _worth_running_ahead(suite: Suite, isolation: Isolation) -> set[str]:
    """The keys of the examples that a right program has to pass afresh. Without a sandbox, two runs could meet."""
    if isolation.kind == "none" or sum(len(group.cases) for group in suite.groups) < _LEAST_CASES_TO_RUN_AHEAD:
        return set()
    return {case.input.key() for group in suite.groups if group.scored for case in group.cases if case.example}


def _waited_on_a_probe(suite: Suite, outcomes: Outcomes) -> bool:
    """A program that did not is spared the runs that would tell why it waits."""
    waited = {case.id for task, outcome in outcomes.of.items() if outcome.wanted_input for _, case in task.cases}
    return bool(waited) and any(case.id in waited for _, case in input_end.probes(suite))


def _cut_short_note(tasks: Sequence[Task]) -> str:
    groups = ", ".join(dict.fromkeys(group.name for task in tasks for group in task.groups))
    cases = plural(len(tasks), "case")
    reason = "the program ran long and the score did not depend on it"
    return f"Stopped early and not judged, as {reason}: {cases} in {groups}."


def _partly_judged(run: int, total: int) -> Doubt:
    message = f"The program takes too long to judge in full, so the score comes from {run:,} of {total:,} cases."
    return Doubt("partly-judged", f"{message} Use --exhaustive to settle it.")


def _sandbox_refusal(suite: Suite, groups: Sequence[GroupEvidence]) -> list[Doubt]:
    """One doubt, if the sandbox's refusal of something is why a scored case failed."""
    scored = (evidence for group, evidence in zip(suite.groups, groups, strict=True) if group.scored)
    for failure in (failure for evidence in scored for failure in evidence.failures):
        for cause, *_ in failure.findings.values():
            if cause.code == SANDBOX_REFUSED:
                return [Doubt(SANDBOX_REFUSED, cause.message)]
    return []
