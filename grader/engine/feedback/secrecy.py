"""A grade as its student may see it. Whatever is written for a student starts from this."""

from collections.abc import Sequence
from dataclasses import replace

from grader.base.values.evidence import Doubt
from grader.base.values.finding import Finding
from grader.base.values.grade import HIDDEN, Grade, Problem

_OF_NO_CASE = ("grader-error", "compile-error")


def as_told(grade: Grade) -> Grade:
    """The grade with nothing of a secret group's cases, or of what the program did on them, but how many failed."""
    has_secrets = any(problem.told_instead for problem in (*grade.problems, *grade.advisories))
    if not has_secrets and not any(doubt.secret for doubt in (*grade.review, *grade.reviewed)):
        return grade
    return replace(
        grade,
        problems=_told(grade.problems),
        advisories=_told(grade.advisories),
        review=tuple(map(_without_its_words, grade.review)),
        reviewed=tuple(map(_without_its_words, grade.reviewed)),
        misses=None,
        repairs=(),
    )


def _told(problems: Sequence[Problem]) -> tuple[Problem, ...]:
    """The several problems of one secret group become one."""
    told: list[Problem] = []
    for problem in problems:
        if problem.told_instead:
            own_code = problem.findings[0].code
            code = own_code if own_code in _OF_NO_CASE else HIDDEN
            problem = Problem((Finding(code, problem.told_instead),), problem.tier, tier_index=problem.tier_index)
            if problem in told:
                continue
        told.append(problem)
    return tuple(told)


def _without_its_words(doubt: Doubt) -> Doubt:
    return Doubt(doubt.code, "It concerns hidden cases.", secret=True) if doubt.secret else doubt
