"""A student's tiers, each with the failure that explains it."""

from collections.abc import Callable
from dataclasses import dataclass

from grader.base.values.grade import FailingCase, Grade, Problem, TierResult
from grader.classroom.pages.cases import Shown, show
from grader.engine.feedback.replaying import Replay


@dataclass(frozen=True)
class Rung:
    """`others` are its faults of other kinds than the `failure`."""

    tier: TierResult
    failure: Shown | None
    others: tuple[Problem, ...]


def ladder(grade: Grade, replay: Callable[[FailingCase], Replay]) -> list[Rung]:
    rungs = []
    for index, tier in enumerate(grade.tiers):
        kinds: dict[str, Problem] = {}
        for problem in grade.problems:
            if problem.tier_index == index:
                kinds.setdefault(problem.findings[0].code, problem)
        problems = tuple(kinds.values())
        rungs.append(Rung(tier, show(problems[0], replay) if problems else None, problems[1:]))
    return rungs
