"""Running all of a program's cases, one compartment after another, and gathering what came of them."""

from collections.abc import Sequence
from dataclasses import replace

from grader.base.text import plural
from grader.base.values.case import InputMode
from grader.base.values.evidence import Doubt, Evidence, GroupEvidence
from grader.base.values.misses import Misses
from grader.base.values.suite import Suite
from grader.engine.judging import input_end
from grader.engine.judging.attempts import Attempts
from grader.engine.judging.compartments import stakes_in
from grader.engine.judging.diagnosis import SANDBOX_REFUSED
from grader.engine.judging.first_misses import misses
from grader.engine.judging.job import Job
from grader.engine.judging.misgivings import misgivings
from grader.engine.judging.outcomes import Basis, Outcomes, Task
from grader.engine.judging.scheduler import Scheduler
from grader.engine.judging.summary import summarise
from grader.engine.judging.under_test import ProgramUnderTest


class CaseRuns:
    """Gathers one job's evidence. Call `run` for each of its `compartment_count` compartments, and then `evidence`.

    What one compartment learns serves the next: how the program takes its input, which tiers are out of reach, and how
    much of the budget is left.
    """

    def __init__(self, job: Job, compartment_count: int) -> None:
        self._job = job
        self._feeding: InputMode = "typed"
        self._stakes = job.stakes
        self._budget_left = job.suite.limits.budget
        # Even after a costly compartment, the next must be judged on enough cases for an estimate.
        self._least_budget = job.suite.limits.budget / compartment_count
        self._groups: dict[str, GroupEvidence] = {}
        self._misses: list[Misses] = []
        self._notes: list[str] = []
        self._doubts: list[Doubt] = []
        self._planned: set[str] = set()
        self._judged: set[str] = set()
        self._cut_short: list[Task] = []
        self._is_certain = True

    def run(self, suite: Suite, tested: ProgramUnderTest) -> None:
        """Runs one compartment's cases. They all run again if the program proves to need its input in another way."""
        suite = replace(suite, limits=replace(suite.limits, budget=max(self._budget_left, self._least_budget)))
        attempts, scheduler = self._schedule(suite, tested)
        if self._feeding == "typed":
            waits = _waited_on_a_probe(suite, attempts.outcomes)
            self._feeding = input_end.feeding_for(tested.runner, suite, tested.checker, has_waited=waits)
            if self._feeding != "typed":
                attempts, scheduler = self._schedule(suite, tested)
                self._notes.append(input_end.NOTES[self._feeding])
        self._budget_left -= attempts.spent
        self._stakes = replace(self._stakes, tiers=self._stakes.tiers[: scheduler.tiers_in_play()])
        self._gather(suite, tested, attempts, certain=scheduler.is_certain())

    def evidence(self) -> Evidence:
        notes, doubts = list(dict.fromkeys(self._notes)), list(dict.fromkeys(self._doubts))
        if self._cut_short and self._is_certain:
            notes.append(_cut_short_note(self._cut_short, len(self._planned - self._judged)))
        if not self._is_certain:
            doubts.append(_partly_judged(len(self._judged), len(self._planned)))
        return Evidence(
            groups=tuple(self._groups[group.name] for group in self._job.suite.groups),
            cases_run=len(self._judged),
            misses=Misses.together(self._misses),
            notes=tuple(notes),
            doubts=tuple(doubts),
            settled=not doubts,
            cut_short=bool(self._cut_short) and not self._job.exhaustive,
        )

    def _schedule(self, suite: Suite, tested: ProgramUnderTest) -> tuple[Attempts, Scheduler]:
        attempts = Attempts(replace(tested.runner, feeding=self._feeding), suite, tested.checker)
        scheduler = Scheduler(attempts, suite, stakes_in(suite, self._stakes), exhaustive=self._job.exhaustive)
        scheduler.run()
        return attempts, scheduler

    def _gather(self, suite: Suite, tested: ProgramUnderTest, attempts: Attempts, *, certain: bool) -> None:
        outcomes, is_secret = attempts.outcomes, suite.has_secrets
        groups = [summarise(group, outcomes, tested.explain, estimate=not certain) for group in suite.groups]
        tested = replace(tested, runner=replace(tested.runner, feeding=self._feeding))
        for group, found in zip(suite.groups, groups, strict=True):
            passes_some = any(len(tally.failed) < len(group.checks) for tally in found.tallies)
            doubted = misgivings(group, tested) if passes_some else ()
            self._groups[group.name] = replace(found, misgivings=doubted, dialect=tested.dialect)
        self._misses.append(misses(suite, self._job.stakes, outcomes))
        self._is_certain &= certain
        cut_short = outcomes.resting_on(Basis.CUT_SHORT)
        self._cut_short += cut_short
        self._planned |= {task.input.key() for task in outcomes.tasks}
        self._judged |= {task.input.key() for task in outcomes.of.keys() - set(cut_short)}
        doubts = [*filter(None, [attempts.unsteady]), *_sandbox_refusal(suite, groups)]
        self._doubts += (replace(doubt, secret=is_secret) for doubt in doubts)
        if not is_secret:
            self._notes += tested.runner.program.notes
        if attempts.cold and not is_secret:
            self._notes.append(f"Each case started the program afresh, which is slower, because {attempts.cold}.")


def _waited_on_a_probe(suite: Suite, outcomes: Outcomes) -> bool:
    """Whether the program wanted more input on one of the cases that decide how it is given its input.

    Only then is it worth the runs that tell why it waits.
    """
    waited = {case.id for task, outcome in outcomes.of.items() if outcome.wanted_input for _, case in task.cases}
    return bool(waited) and any(case.id in waited for _, case in input_end.probes(suite))


def _cut_short_note(stopped: Sequence[Task], unjudged: int) -> str:
    """Accounts for all the `unjudged` cases: those that were `stopped`, and those that were never started."""
    groups = ", ".join(dict.fromkeys(group.name for task in stopped for group in task.groups))
    count = len({task.input.key() for task in stopped})
    reason = "the program ran long and the score did not depend on it"
    rest = f" Not started, for the same reason: {unjudged - count:,} more." if unjudged > count else ""
    return f"Stopped early and not judged, as {reason}: {plural(count, 'case')} in {groups}.{rest}"


def _partly_judged(run: int, total: int) -> Doubt:
    message = f"The program takes too long to judge in full, so the score comes from {run:,} of {total:,} cases."
    return Doubt("partly-judged", f"{message} Use --exhaustive to settle it.")


def _sandbox_refusal(suite: Suite, groups: Sequence[GroupEvidence]) -> list[Doubt]:
    """A list of one doubt if a scored case failed because the sandbox refused something, and otherwise of none."""
    scored = (evidence for group, evidence in zip(suite.groups, groups, strict=True) if group.scored)
    for failure in (failure for evidence in scored for failure in evidence.failures):
        for cause, *_ in failure.findings.values():
            if cause.code == SANDBOX_REFUSED:
                return [Doubt(SANDBOX_REFUSED, cause.message)]
    return []
