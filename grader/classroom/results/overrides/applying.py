"""Working out the final grade from the automatic one and a student's decisions."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from grader.base.errors import suggest
from grader.base.keys.document import quote
from grader.base.text import points_text, shorten
from grader.base.values.change import Change
from grader.base.values.evidence import Doubt
from grader.base.values.grade import Grade, Override, Seen
from grader.classroom.results.journal.file import JOURNAL
from grader.classroom.results.overrides.decisions import Decision, counted, name_key, rivals
from grader.classroom.results.overrides.typed_file import OVERRIDES

_HASH_LENGTH = 12


def by_student(decisions: Sequence[Decision], students: Collection[str]) -> dict[str, list[Decision]]:
    """Groups the decisions by student.

    A typed decision for an unknown student is refused, since a misspelt name would cost someone their override.
    """
    known, exact = {name_key(student): student for student in students}, set(students)
    own: dict[str, list[Decision]] = {}
    for decision in decisions:
        student = decision.student if decision.student in exact else known.get(name_key(decision.student))
        if student is not None:
            own.setdefault(student, []).append(decision)
        elif decision.place:
            hint = shorten(suggest(decision.student, students), 300)
            raise decision.place.fault(f"there is no student {quote(decision.student)} in these results. {hint}")
    return own


def check_range(decisions: Sequence[Decision], max_score: float, automatic_max: float) -> None:
    """Refuses a typed decision that is out of range.

    One in the journal was checked when it was made. If the points have changed since, `apply` raises a doubt.
    """
    for decision in decisions:
        fault = out_of_range(decision.change, max_score, automatic_max)
        if fault and decision.place and not decision.extra_credit:
            raise decision.place.fault(f'{fault} Mend it, or add "extra_credit: true" to the entry.')


def out_of_range(change: Change, max_score: float, automatic_max: float) -> str | None:
    """Why a change is larger than the points allow, or None if it is not."""
    if change.sets and automatic_max < min(change.amount, max_score):
        return f"{change} is more than the program's {automatic_max:g} points. The rubric's marks are added to those."
    if -change.points > max_score:
        return f"{change} takes off more than the {points_text(max_score)} points that there are."
    if change.amount > max_score:
        return f"{change} is more than the full score of {points_text(max_score)}."
    return None


def automatic(grade: Grade) -> Grade:
    """The grade as it was before any override, with the program's points alone for its score."""
    if not grade.override:
        if grade.is_a_sum:
            return replace(grade, score=grade.automatic_score)
        if grade.automatic_score == grade.score:
            return grade
        return replace(grade, automatic_score=grade.score)
    doubts = (*grade.reviewed, *(doubt for doubt in grade.review if not doubt.code.startswith("override-")))
    return _with_score(replace(grade, override=None, reviewed=()), grade.automatic_score, doubts)


def seen_now(grade: Grade) -> Seen:
    """What a decision remembers of the grade that its author had before them."""
    base = automatic(grade)
    return Seen(base.digest[:_HASH_LENGTH], base.score, tuple(sorted(doubt.code for doubt in base.review)))


def apply(grade: Grade, decisions: Sequence[Decision]) -> Grade:
    """Applies one student's decisions, in order, to the automatic grade.

    They set or adjust the score, and close the doubts that their last author saw. A doubt that has come since stays
    open. So does every doubt once the submission has changed, though the score still stands.
    """
    base = automatic(grade)
    if not decisions:
        return replace(base, score=base.total(base.score)) if base.is_a_sum else base
    override = Override(
        changes=tuple(decision.change for decision in counted(decisions)),
        reason=_joined((decision.reason for decision in decisions), "; "),
        author=_joined((decision.author for decision in decisions), ", "),
        date=re.sub(r"[ T]\d\d:\d\d.*", "", decisions[-1].date),
        kept_in=tuple(sorted({OVERRIDES if decision.place else JOURNAL for decision in decisions})),
    )
    saw = decisions[-1].saw or _first_seen(override, grade)
    override = replace(override, saw=saw, stale=not base.digest.startswith(saw.hash))
    score = _score(base, decisions)
    closed = () if override.stale else _seen_doubts(base.review, saw)
    program_alone = replace(base, rubric=(), lateness=None, max_score=base.automatic_max)
    own_doubts = (*_conflicts(base, decisions), *_doubts(base, override, saw, _score(program_alone, decisions)))
    still_open = (*own_doubts, *(doubt for doubt in base.review if doubt not in closed))
    return _with_score(replace(base, override=override, reviewed=closed), score, still_open)


def _seen_doubts(doubts: Sequence[Doubt], saw: Seen) -> tuple[Doubt, ...]:
    """The doubts that an override's author saw. If a kind has more doubts now than then, none of that kind counts."""
    codes = [doubt.code for doubt in doubts]
    return tuple(doubt for doubt in doubts if codes.count(doubt.code) <= saw.review.count(doubt.code))


def _joined(texts: Iterable[str], separator: str) -> str:
    return separator.join(dict.fromkeys(texts))


def _first_seen(override: Override, grade: Grade) -> Seen:
    """What the author of a typed decision is taken to have seen: the grade as it was when the grader first read it."""
    earlier = grade.override
    if earlier and earlier.saw and replace(earlier, saw=None, stale=False) == override:
        return earlier.saw
    return seen_now(grade)


def _score(base: Grade, decisions: Sequence[Decision]) -> float | None:
    """The score after the decisions. A set score replaces the program's points, and an adjustment changes the total."""
    score, extra = base.total(base.score), False
    for decision in counted(decisions):
        extra |= decision.extra_credit
        if decision.change.sets:
            score = base.total(decision.change.points)
        elif score is not None:
            score = max(0, score + decision.change.points)
            score = round(score if extra else min(score, base.max_score), 6)
    return score


def _conflicts(base: Grade, decisions: Sequence[Decision]) -> Iterator[Doubt]:
    """The doubts about decisions that clash with each other, or with points that have changed since."""
    pair = rivals(decisions)
    if pair:
        both = " and ".join(f'{one.change} by {one.author} ("{shorten(one.reason, 120)}")' for one in pair)
        yield Doubt("override-conflict", f"Two overrides may not have been meant together: {both}.")
    for decision in counted(decisions):
        fault = out_of_range(decision.change, base.max_score, base.automatic_max)
        if fault and decision.change.sets and not decision.extra_credit:
            yield Doubt("override-conflict", f"The points have changed since the override: {fault} Set it again.")


def _doubts(base: Grade, override: Override, saw: Seen, score: float | None) -> Iterator[Doubt]:
    """The doubts about an override that a new submission or a higher automatic score has outdated."""
    if score is None:
        return
    if override.stale:
        yield Doubt("override-stale", f"The submission has changed since the override by {override.author}.")
    elif override.sets and _is_overtaken(score, saw.score, base.score):
        yield Doubt(
            "override-overtaken",
            f"The automatic score has risen to {points_text(base.score or 0)}, above the override.",
        )


def _is_overtaken(score: float, automatic_then: float | None, automatic_now: float | None) -> bool:
    """Whether a score that was set to help the student would now cost them points."""
    return automatic_now is not None and (automatic_then or 0) <= score < automatic_now


def _with_score(grade: Grade, score: float | None, review: tuple[Doubt, ...]) -> Grade:
    if score is None:
        return replace(grade, score=None, review=review, status="error")
    return replace(grade, score=score, review=review, status="review" if review else "graded")
