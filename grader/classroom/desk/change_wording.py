"""Sentences about how a grade changed, with which the desk confirms a decision or refuses an outdated page."""

from collections.abc import Iterator

from grader.base.text import shorten
from grader.base.values.grade import Grade
from grader.classroom.reports.tables import score_text
from grader.engine.feedback.override_wording import override_note

_WIDEST = 80


def new_score(before: Grade, after: Grade) -> str:
    old, new = score_text(before.score), score_text(after.score)
    return f"{after.student} stays at {new}" if old == new else f"{after.student} goes from {old} to {new}"


def new_marks(before: Grade, after: Grade) -> str:
    return f"{after.student} gets {'; '.join(_marks(before, after))}, and has {score_text(after.score)}"


def what_changed(before: Grade, after: Grade) -> str:
    """Lists what happened to a grade between two versions, for someone whose page showed the earlier one."""
    changes = []
    if before.digest != after.digest:
        changes.append("there is a new submission")
    elif before.automatic_score != after.automatic_score:
        changes.append(f"a regrade gave the program {score_text(after.automatic_score)}")
    if before.override != after.override:
        changes.append(shorten(override_note(after), 3 * _WIDEST) or "the override was removed")
    changes += _marks(before, after, signed=True)
    for one in after.comments:
        if one not in before.comments:
            changes.append(f'{one.author} wrote "{shorten(one.said, _WIDEST)}" on line {one.line}')
    if len(after.comments) < len(before.comments):
        changes.append("a comment was removed")
    if before.lateness != after.lateness:
        changes.append("the deadline or the time of the hand-in is another")
    return "; ".join(changes) or "it was graded again"


def _marks(before: Grade, after: Grade, *, signed: bool = False) -> Iterator[str]:
    """Describes each rubric item that changed. With `signed`, it also names who gave the mark."""
    for item in after.rubric:
        if item in before.rubric:
            continue
        if item.mark:
            yield f"{item.title} {item.mark.points:g} of {item.points:g}" + signed * f" from {item.mark.author}"
        else:
            yield f"no mark for {item.title}"
