"""What a program earns without doing any of the task.

Such *idle* programs are run as the suite is made. One does nothing: it is the model with every method emptied, or a
program that ends at once. If that gets full marks, the assignment is refused. The others are the starter, and methods
that return 0, false or "". The cases on which any of them earns points are marked as free, and a hand-in that earns
points on free cases alone goes to review.
"""

import math
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace

from grader.authoring.assignment.parts import Part
from grader.authoring.model.given import starters
from grader.authoring.model.sources import model_job, models_for_all_cases
from grader.base.errors import GraderFault
from grader.base.keys.document import quote
from grader.base.text import first_few
from grader.base.values.case import Case
from grader.base.values.idle_script import IdleScript
from grader.base.values.mutation import RunProfile
from grader.base.values.scheme import Requirement, Tier
from grader.base.values.submission import Source
from grader.base.values.suite import Suite, whole_of
from grader.engine.judging.entry_choice import NoProgram, choose_entry
from grader.engine.judging.job import Job
from grader.engine.judging.outcomes import Task, credit_of
from grader.engine.judging.runners import runner_for
from grader.engine.kinds.kind_keys import key_reader
from grader.engine.kinds.registry import kind_named
from grader.engine.languages.protocol import BuildFailure
from grader.engine.languages.registry import NAMES
from grader.engine.mutants.failure_finder import FailureFinder
from grader.engine.mutants.mutators import mutator
from grader.engine.running.runner import Runner
from grader.engine.sandbox.permission import own_isolation

Sources = tuple[Source, ...]

# After so many of a group's cases have had to be stopped, the rest are taken to fail too.
_MOST_STOPS = 3


@dataclass
class Earnings:
    """What an idle program earns.

    `passes` holds the checks that a program passes, by case, in the tiers that give it points.

    `credits` holds its share of the cases that it passes in part.
    """

    passes: dict[str, set[str]] = field(default_factory=dict)
    credits: dict[str, float] = field(default_factory=dict)
    full_marks: bool = False


def with_free_cases(parts: Sequence[Part], suites: Sequence[Suite]) -> tuple[Suite, ...]:
    """The suites with their free cases marked.

    It refuses an assignment in which doing nothing passes every part of some program. One such part beside another may
    be meant as a gift.
    """
    scored = [(part, suite) for part, suite in zip(parts, suites, strict=True) if part.scheme.max_score]
    idle = {
        id(suite): [earnings_of(sources, part, suite) for sources in doing_nothing(part, suite)]
        for part, suite in scored
    }
    passed_whole = {key: next((one for one in earnings if one.full_marks), None) for key, earnings in idle.items()}
    for part, suite in scored:
        of_its_program = [other for _, other in scored if other.target.program == suite.target.program]
        earnings = passed_whole[id(suite)]
        if earnings and all(passed_whole[id(other)] for other in of_its_program):
            _refuse(part, suite, earnings)
    pairs = zip(parts, suites, strict=True)
    return tuple(_marked(part, suite, idle[id(suite)]) if id(suite) in idle else suite for part, suite in pairs)


def _marked(part: Part, suite: Suite, idle: list[Earnings]) -> Suite:
    """The suite with every case marked that some idle program passes. `idle` is for those that do nothing at all."""
    # A starter that passes everything is to be improved in ways that no case sees. It tells nothing about the work.
    others = (earnings_of(sources, part, suite) for sources in (*_constant(suite), *starters(part)))
    idle += (earnings for earnings in others if not earnings.full_marks)
    free = defaultdict[str, set[str]](set)
    for case_id, checks in (item for earnings in idle for item in earnings.passes.items()):
        free[case_id] |= checks
    credits = dict(sorted(item for earnings in idle for item in earnings.credits.items()))
    if not free and not credits:
        return suite
    groups = []
    for group in suite.groups:
        cases = (
            replace(case, free=tuple(sorted(free[case.id])), free_credit=credits.get(case.id, 0))
            for case in group.cases
        )
        groups.append(replace(group, cases=tuple(cases)))
    return replace(suite, groups=tuple(groups))


def doing_nothing(part: Part, suite: Suite) -> Iterator[Sources]:
    """Programs that do nothing. Where other code calls into one, it is the model with its methods emptied."""
    is_called = kind_named(suite.target.kind).calls_in or suite.supplies.provided.sources
    models = models_for_all_cases(part) if is_called else []
    for model in models:
        sources = model_job(model, suite).sources
        tools = mutator(sources[0].language) if sources else None
        if tools:
            yield tuple(map(tools.hollowed, sources))
    if not models:
        yield idle_program(IdleScript(), suite)


def idle_program(script: IdleScript, suite: Suite) -> Sources:
    """The source of a program that follows the script."""
    write = next(tools.idle_program for tools in map(mutator, NAMES) if tools and tools.idle_program)
    return (write(kind_named(suite.target.kind).idle(script, suite.target), suite.target),)


def _constant(suite: Suite) -> Iterator[Sources]:
    """A program whose methods each return the empty value of their type, as those of a stub do."""
    zeros = {}
    for case in (case for group in suite.groups for case in group.cases):
        for wanted in case.wanted.values if case.wanted else ():
            if type(wanted.value) in (bool, int, float, str, list, dict):
                zeros[case.input.calls[wanted.call].method] = type(wanted.value)()
    if zeros:
        yield idle_program(IdleScript(returns=zeros), suite)


def _refuse(part: Part, suite: Suite, earnings: Earnings) -> None:
    passed = [case for group in suite.groups for case in group.cases if case.id in earnings.passes]
    names = first_few([quote(case.label) for case in passed])
    advice = key_reader(suite.target.kind).advice_if_idle_passes
    whose = f" for {suite.target.program}" if suite.target.other_programs else ""
    place = next(plan.place for plan in part.groups if plan.name == whole_of(passed[0].id.rpartition("/")[0]))
    problem = f"a program that does nothing gets full marks{whose}, since it cannot fail {names}. {advice}"
    raise place.fault("\n".join([problem, *suite.remarks]))


def earnings_of(sources: Sources, part: Part, suite: Suite) -> Earnings:
    """Runs an idle program. One that cannot be built here earns nothing, as would a hand-in in its language."""
    name, isolation = sources[0].language, own_isolation(part)
    suite = suite.in_language(name)
    scheme = part.scheme.fitted(suite.groups).of_groups({group.name for group in suite.groups})
    job = Job(sources, (), replace(suite, target=replace(suite.target, languages=(name,))))
    with suppress(NoProgram, BuildFailure, GraderFault):
        choice = choose_entry(job, isolation)
        with runner_for(job, choice.entry, choice.outline, isolation) as runner:
            return _IdleRuns(job.suite, runner).earnings(scheme.tiers, gated=scheme.gated)
    return Earnings()


class _IdleRuns:
    """Runs an idle program on only as many cases as it takes to see that a tier is lost, which for most is one."""

    def __init__(self, suite: Suite, runner: Runner) -> None:
        self._finder, self._runner = FailureFinder(suite), runner
        self._groups = {group.name: group for group in suite.groups}
        self._deadline = time.monotonic() + suite.limits.budget
        self._credits: dict[str, float] = {}

    def earnings(self, tiers: Sequence[Tier], *, gated: bool) -> Earnings:
        earned = Earnings(credits=self._credits, full_marks=True)
        for tier in tiers:
            passes = self._passes_in(tier)
            cases = sum(len(self._groups[need.group].cases) for need in tier.require)
            is_whole = bool(passes) and (len(passes) == cases or not tier.partial)
            earned.full_marks &= is_whole or not (tier.points or gated)
            for case_id, checks in passes.items():
                earned.passes.setdefault(case_id, set()).update(checks)
            if gated and not is_whole:
                break
        return earned

    def _passes_in(self, tier: Tier) -> dict[str, tuple[str, ...]]:
        """The checks that the program passes in a tier, by the cases' ids. It is empty if the tier is lost."""
        passes: dict[str, tuple[str, ...]] = {}
        # The pieces of a group share its allowance of failures, as they do in scoring.
        for pieces in dict.fromkeys(tuple(tier.pieces_of(need)) for need in tier.require):
            weight = sum(self._groups[need.group].weight for need in pieces)
            may_fail = weight if tier.partial else weight - math.ceil(tier.share * weight)
            for need in pieces:
                passed = self._passed(need, may_fail)
                may_fail -= self._groups[need.group].weight - sum(case.weight for case in passed)
                if may_fail < 0:
                    return {}
                passes |= {case.id: need.checks for case in passed}
        return passes

    def _passed(self, need: Requirement, may_fail: int) -> list[Case]:
        """The cases of one group that it passes. It stops once those that it fails weigh more than `may_fail`."""
        cases = self._groups[need.group].cases
        tasks = [Task(case.input, []) for case in cases]
        passed, failed_weight, stops = [], 0, 0
        with closing(self._finder.runs(self._runner, tasks, RunProfile())) as runs:
            for case, (_, run) in zip(cases, runs, strict=False):
                verdict = self._finder.checker.judge(need.checks, case, run.transcript)
                if not verdict:
                    passed.append(case)
                else:
                    failed_weight += case.weight
                    if credit_of(verdict):
                        self._credits[case.id] = credit_of(verdict)
                stops += run.transcript.limit is not None
                if failed_weight > may_fail or stops == _MOST_STOPS or time.monotonic() > self._deadline:
                    break
        return passed
