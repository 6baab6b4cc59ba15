"""What every report says of the rubric and of lateness."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.base.text import plural, points_text
from grader.base.values.grade import Grade
from grader.base.values.results import Results
from grader.base.values.rubric import RubricItem, rubric_points


class ScoreLine(NamedTuple):
    """One term of the sum that is the score. `comment` is the marker's own text."""

    title: str
    points: str
    remark: str = ""
    comment: str = ""


def score_lines(grade: Grade) -> list[ScoreLine]:
    """The terms of the score, unless it is the program's alone. A member's row has the group's marks and penalty."""
    penalty = grade.lateness.penalty if grade.lateness else 0
    lines = [_item_line(item) for item in grade.rubric]
    if grade.lateness and penalty:
        lines.append(ScoreLine("Late penalty", f"-{points_text(penalty)}", _rate(grade, grade.lateness.days)))
    if not (lines and grade.is_a_sum):
        return lines
    changes = grade.override.changes if grade.override else ()
    program = next((change.points for change in reversed(changes) if change.sets), grade.automatic_score)
    if program is None:
        return [ScoreLine("Program", f"- of {points_text(grade.automatic_max)}", "Not graded yet."), *lines]
    lines.insert(0, ScoreLine("Program", f"{points_text(program)} of {points_text(grade.automatic_max)}"))
    adjustment = round((grade.score or 0) - (grade.total(program) or 0), 6)
    if adjustment:
        lines.append(ScoreLine("Adjustment", f"{adjustment:+g}"))
    return lines


def _item_line(item: RubricItem) -> ScoreLine:
    mark = item.mark
    if not mark:
        return ScoreLine(item.title, f"- of {points_text(item.points)}", "Not marked.")
    again = f" To be marked again: {mark.stale}." if mark.stale else ""
    less = (
        ""
        if mark.given is None
        else f"{points_text(mark.given)}, less {points_text(mark.given - mark.points)} for the comments. "
    )
    remark = f"{less}Marked by {mark.author}, {mark.date}.{again}"
    return ScoreLine(item.title, f"{points_text(mark.points)} of {points_text(item.points)}", remark, mark.comment)


def _rate(grade: Grade, days: int) -> str:
    policy = grade.late_policy
    assert policy
    rate = f"{plural(days, 'day')} begun, at {100 * policy.per_day:g}% of {points_text(grade.max_score)} each"
    is_capped = days * policy.per_day > policy.at_most
    return f"{rate}, and {100 * policy.at_most:g}% at most." if is_capped else f"{rate}."


def deadline_notes(grade: Grade) -> list[str]:
    """What to say of the deadline. That is nothing for work that was in by the class's own."""
    lateness, policy = grade.lateness, grade.late_policy
    if not (lateness and policy):
        return []
    notes = []
    if lateness.extension:
        extension = lateness.extension
        notes.append(f"Extension until {lateness.due}. {extension.author}, {extension.date}: {extension.reason}")
    elif lateness.due != policy.due:
        notes.append(f"Due {lateness.due}, as set in {grade.origin.platform.title()}.")
    if lateness.days:
        notes.append(f"Handed in late: {lateness.handed_in}, and due {lateness.due} ({policy.zone}).")
    elif is_untimed(grade):
        flagged = "The platform marks this as late, but the" if grade.origin.late else "The"
        notes.append(f"{flagged} time of the hand-in is not known here, so nothing is deducted for lateness.")
    return notes


def is_untimed(grade: Grade) -> bool:
    return bool(grade.lateness and not grade.lateness.handed_in and grade.origin.attempts)


def still_to_mark(grade: Grade) -> str:
    """The unmarked items, such as "Style; Tests (it was marked out of 10)"."""
    return "; ".join(f"{item.title} ({item.mark.stale})" if item.mark else item.title for item in grade.to_mark)


def needs_marks(grade: Grade) -> bool:
    """Whether a marker has work to do here. A member's row waits for the group's marks, and needs none of its own."""
    return bool(grade.to_mark) and not grade.origin.share_of


def unmarked(results: Results) -> list[Grade]:
    return [grade for grade in results.grades if needs_marks(grade)]


def not_given_here(rubric: Sequence[RubricItem]) -> str:
    """Says that the rubric's points are missing, for the commands that judge a program with no person at hand."""
    items = ", ".join(f"{item.title} ({points_text(item.points)})" for item in rubric)
    return (
        f"A person gives {points_text(rubric_points(tuple(rubric)))} more points, which cannot be given here: {items}."
    )


def standing(grade: Grade) -> str:
    """The score with its terms, on one line."""
    score = "no score" if grade.score is None else f"{points_text(grade.score)} of {points_text(grade.max_score)}"
    terms = "; ".join(f"{line.title} {line.points}" for line in score_lines(grade))
    return f"{score} ({terms})" if terms else score
