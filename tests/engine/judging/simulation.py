"""Programs that take no real time: each case has a behaviour, and the runner only adds up what it would cost."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from grader.base.values.case import Case, Input
from grader.base.values.evidence import Evidence
from grader.base.values.finding import Finding
from grader.base.values.limits import Limits
from grader.base.values.scheme import Requirement, Scheme, Tier
from grader.base.values.suite import Group, Suite, Target
from grader.base.values.transcript import Event, Transcript
from grader.engine.judging.attempts import Attempts
from grader.engine.judging.outcomes import Basis, plan
from grader.engine.judging.scheduler import Scheduler
from grader.engine.judging.summary import summarise
from grader.engine.running.run import Run
from grader.engine.scoring import tiers

CPU = 5.0
CHECKS = ("first", "second")
START = 0.05


@dataclass(frozen=True)
class Behaviour:
    """`fails` lists checks, with a "?" after a doubtful one.

    `fails_warm` is for a fault of the warm lane alone, and `fails_alone` for one that the warm lane hides.
    """

    seconds: float = 0.001
    fails: tuple[str, ...] = ()
    fails_warm: tuple[str, ...] = ()
    fails_alone: tuple[str, ...] = ()
    limit: str | None = None
    kills_runtime: bool = False


RIGHT, WRONG, HANGS = Behaviour(), Behaviour(fails=CHECKS), Behaviour(seconds=1e9)


@dataclass
class SimulatedRunner:
    """The warm lane is a fifth quicker than a fresh process, as a compiled loop would be."""

    behaviours: dict[str, Behaviour]
    cold: str | None = None
    clock: float = 0
    fresh: list[str] = field(default_factory=list)
    passes_to_draw: int = 2

    def kept_apart(self):
        return None

    def run(self, input):
        self.fresh.append(input.answers[0])
        behaviour = self.behaviours[input.answers[0]]
        return self._run(behaviour, START + behaviour.seconds, CPU, behaviour.fails or behaviour.fails_alone)

    def run_many(self, inputs, patience):
        self.clock += START
        for number, input in enumerate(inputs):
            behaviour, limit = self.behaviours[input.answers[0]], CPU * patience()
            if behaviour.kills_runtime:
                yield from [None] * (not number)
                return
            run = self._run(behaviour, 0.8 * behaviour.seconds, limit, behaviour.fails or behaviour.fails_warm)
            yield run
            if run.transcript.limit:
                return

    def _run(self, behaviour, seconds, most, fails):
        limit = "cpu" if seconds > most else behaviour.limit
        self.clock += min(seconds, most)
        events = (Event("out", " ".join(fails)),)
        return Run(Transcript(events, "stopped" if limit else "exited", limit=limit), *[min(seconds, most)] * 2)


@dataclass
class SimulatedChecker:
    """A transcript says which checks it fails."""

    runner: SimulatedRunner
    seconds: float = 0

    def judge(self, checks, case, transcript):
        self.runner.clock += self.seconds
        if transcript.limit:
            return dict.fromkeys(checks, (Finding("limit", "Stopped."),))
        return {
            word.rstrip("?"): (Finding("wrong", "Wrong.", doubt="?" in word),) for word in transcript.output.split()
        }


def suite_of(sizes, scheme, *, examples=(0,), budget=60.0):
    """Groups g0, g1 and so on, of these sizes. Case 3 of g0 has the id, and the input, "g0/3"."""
    scored = {need.group for tier in scheme.tiers for need in tier.require}
    groups = []
    for number, size in enumerate(sizes):
        ids = [f"g{number}/{place}" for place in range(size)]
        cases = tuple(Case(id, id, Input(answers=[id]), None, place in examples) for place, id in enumerate(ids))
        groups.append(Group(f"g{number}", cases, CHECKS, f"g{number}" in scored))
    return Suite(Target("Main", ("python",)), tuple(groups), None, (), Limits(cpu=CPU, budget=budget), 1)


def scheme_of(*shares, gated=True):
    """A tier for each group, worth 10, 20 and so on."""
    each = (
        Tier(10 * (number + 1), "", (Requirement(f"g{number}", CHECKS),), Fraction(share))
        for number, share in enumerate(shares)
    )
    return Scheme(tuple(each), gated=gated)


def behaving(suite, usual=RIGHT, **by_id):
    """`g0_3=HANGS` is for one case, and `g0=HANGS` for a group."""
    return {
        case.id: by_id.get(case.id.replace("/", "_"), by_id.get(group.name, usual))
        for group in suite.groups
        for case in group.cases
    }


@dataclass(frozen=True)
class Result:
    evidence: Evidence
    score: float
    other_score: float
    certain: bool
    seconds: float
    fresh: list[str]


def scheduled(suite, scheme, behaviours, *, cold=None, exhaustive=False, checking=0):
    runner = SimulatedRunner(behaviours, cold)
    attempts = Attempts(runner, suite, SimulatedChecker(runner, checking), lambda: runner.clock)
    scheduler = Scheduler(attempts, suite, scheme.without_points(), exhaustive=exhaustive)
    scheduler.run()
    return _result(suite, scheme, attempts, runner, scheduler.is_certain())


def plain(suite, scheme, behaviours):
    """Every case, in a fresh process, with the full limit."""
    runner = SimulatedRunner(behaviours)
    attempts = Attempts(runner, suite, SimulatedChecker(runner), lambda: runner.clock)
    for task in attempts.outcomes.tasks:
        attempts.afresh(task)
    assert len(attempts.outcomes.resting_on(Basis.FRESH)) == len(plan(suite))
    return _result(suite, scheme, attempts, runner, certain=True)


def _result(suite, scheme, attempts, runner, certain):
    def as_it_is(verdict, input, transcript):
        return verdict

    groups = tuple(summarise(group, attempts.outcomes, as_it_is, estimate=not certain) for group in suite.groups)
    evidence = replace(Evidence(), groups=groups)
    scores = tiers.points(scheme, evidence), tiers.points(scheme, evidence, "lenient")
    return Result(evidence, *scores, certain, runner.clock, runner.fresh)
