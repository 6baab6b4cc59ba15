"""A student's tiers, each with the failure that explains it."""

from collections.abc import Callable
from dataclasses import dataclass

from grader.base.values.grade import FailingCase, Grade, Problem, TierResult
from grader.classroom.pages.cases import Shown, show
from grader.classroom.reports.sentences import OBSTACLES
from grader.engine.feedback.replaying import Replay


@dataclass(frozen=True)
class Rung:
    """One tier on a student's page. `others` are its faults of other kinds than the `failure`.

    A failure that `stops_the_run`, such as a compile error, is not the fault of this tier in particular.
    """

    tier: TierResult
    failure: Shown | None
    others: tuple[Problem, ...]
    stops_the_run: bool = False


def ladder(grade: Grade, replay: Callable[[FailingCase], Replay]) -> list[Rung]:
    rungs = []
    for index, tier in enumerate(grade.tiers):
        kinds: dict[str, Problem] = {}
        for problem in grade.problems:
            if problem.tier_index == index:
                kinds.setdefault(problem.findings[0].code, problem)
        if kinds:
            first, *others = kinds.values()
            rungs.append(Rung(tier, show(first, replay), tuple(others), _stops_the_run(first, grade)))
        else:
            rungs.append(Rung(tier, None, ()))
    return rungs


def _stops_the_run(problem: Problem, grade: Grade) -> bool:
    nothing_was_judged = not any(tier.judged for tier in grade.tiers)
    return not problem.example and (problem.findings[0].code in OBSTACLES or nothing_was_judged)
