"""How the class's scores are spread: the figures at the top of the class page, and the bar chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

from grader.base.text import points_text
from grader.base.values.grade import Grade

_MOST_BARS = 12
_BANDS = 10
_OTHER_WAYS = {"override": "By an override", "late": "After a late penalty", "other": "By a rule, or for an attempt"}


@dataclass(frozen=True)
class Bar:
    """One bar of the chart. `label` is its score, and `key` names its filter for the class table."""

    key: str
    label: str
    title: str
    students: tuple[Grade, ...]


@dataclass(frozen=True)
class Figures:
    """The mean and median score, and how many students have `full` marks."""

    mean: float
    median: float
    full: int


def figures(grades: Sequence[Grade]) -> Figures | None:
    """The figures for the students who have a score, or None if nobody has one."""
    scores = [grade.score for grade in grades if grade.score is not None]
    if not scores:
        return None
    full = sum(score >= grades[0].max_score for score in scores)
    return Figures(round(fmean(scores), 1), round(median(scores), 2), full)


def distribution(grades: Sequence[Grade]) -> list[Bar]:
    """The bars, highest first: one for each score and tier or, if those are too many, for each tenth of the scale."""
    scored = [(round(grade.score, 2), grade) for grade in grades if grade.score is not None]
    scored_by_tier = [grade for grade in grades[:1] if grade.gated and not grade.rubric]
    titles = {round(tier.points, 2): tier.title for grade in scored_by_tier for tier in grade.tiers}
    scores = sorted({*titles, *(score for score, _ in scored)}, reverse=True)
    if len(scores) > _MOST_BARS:
        return _bands(scored, grades[0].max_score)
    bars = []
    for points in scores:
        # A tier's title is only for those who reached it, and not for those whom something else brought to its score.
        members: dict[str, list[Grade]] = {"": []} if points in titles else {}
        for grade in (grade for score, grade in scored if score == points):
            members.setdefault(_other_way(grade, on_a_tier=points in titles), []).append(grade)
        for how, students in sorted(members.items()):
            title = _OTHER_WAYS[how] if how else titles.get(points, "")
            bars.append(
                Bar(f"score-{points_text(points)}-{how}".rstrip("-"), points_text(points), title, tuple(students))
            )
    return bars


def _other_way(grade: Grade, *, on_a_tier: bool) -> str:
    """The key in `_OTHER_WAYS` for how the score came about, or "" if the cases alone gave it."""
    if grade.adjusted:
        return "override"
    if grade.lateness and grade.lateness.penalty:
        return "late"
    reached = grade.tier_reached
    if on_a_tier and not (reached and reached.points == grade.score):
        return "other"
    return ""


def _bands(scored: Sequence[tuple[float, Grade]], most: float) -> list[Bar]:
    floors = [round(most * band / _BANDS, 6) for band in range(_BANDS + 1)]
    members: list[list[Grade]] = [[] for _ in floors]
    for score, grade in scored:
        members[sum(score >= floor for floor in floors[1:])].append(grade)
    titles = [*(f"to under {points_text(floor)}" for floor in floors[1:]), "Full marks"]
    return [
        Bar(f"band-{i}", points_text(floors[i]), titles[i], tuple(members[i])) for i in reversed(range(len(floors)))
    ]
