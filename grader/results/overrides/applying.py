"""From the automatic grade and a student's entries to the final grade."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from grader.assignment.document import quote
from grader.domain.change import KEEP
from grader.domain.errors import suggest
from grader.domain.evidence import Doubt
from grader.domain.grade import Grade, Override, Seen
from grader.domain.text import shorten
from grader.results.overrides.reading import Decision, name_key

_HASH_LENGTH = 12


def apply_all(grades: Sequence[Grade], entries: Sequence[Decision]) -> tuple[Grade, ...]:
    """The grades may carry earlier overrides, which these replace."""
    own = by_student(entries, [grade.student for grade in grades])
    for grade in grades:
        check_range(own.get(grade.student, ()), grade.max_score)
    return tuple(apply(grade, own.get(grade.student, ())) for grade in grades)


def by_student(entries: Sequence[Decision], students: Collection[str]) -> dict[str, list[Decision]]:
    """An entry for nobody is refused, since a misspelt name would cost someone their override."""
    known, exact = {name_key(student): student for student in students}, set(students)
    own: dict[str, list[Decision]] = {}
    for entry in entries:
        student = entry.student if entry.student in exact else known.get(name_key(entry.student))
        if student is None:
            hint = shorten(suggest(entry.student, students), 300)
            raise entry.place.fault(f"there is no student {quote(entry.student)} in these results. {hint}")
        own.setdefault(student, []).append(entry)
    return own


def check_range(entries: Sequence[Decision], max_score: float) -> None:
    for entry in entries:
        if abs(entry.change.points) > max_score and not entry.extra_credit:
            raise entry.place.fault(
                f"{entry.change} is more than the full score of {max_score:g}."
                ' Mend it, or add "extra_credit: true" to the entry.'
            )


def automatic(grade: Grade) -> Grade:
    """The grade as it was before any override."""
    if not grade.override:
        return grade if grade.automatic_score == grade.score else replace(grade, automatic_score=grade.score)
    doubts = (*grade.reviewed, *(doubt for doubt in grade.review if not doubt.code.startswith("override-")))
    return _with(replace(grade, override=None, reviewed=()), grade.automatic_score, doubts)


def seen_now(grade: Grade) -> Seen:
    base = automatic(grade)
    return Seen(base.digest[:_HASH_LENGTH], base.score, tuple(sorted(doubt.code for doubt in base.review)))


def apply(grade: Grade, entries: Sequence[Decision]) -> Grade:
    base = automatic(grade)
    if not entries:
        return base
    override = Override(
        changes=tuple(entry.change for entry in entries if entry.change != KEEP),
        reason=_joined((entry.reason for entry in entries), "; "),
        author=_joined((entry.author for entry in entries), ", "),
        date=re.sub(r"[ T]\d\d:\d\d.*", "", entries[-1].date),
    )
    saw = entries[-1].saw or _first_seen(override, grade)
    override = replace(override, saw=saw, stale=not base.digest.startswith(saw.hash))
    score = _score(base, entries)
    closed = () if override.stale else _seen_doubts(base.review, saw)
    still_open = (*_doubts(base, override, saw, score), *(doubt for doubt in base.review if doubt not in closed))
    return _with(replace(base, override=override, reviewed=closed), score, still_open)


def _seen_doubts(doubts: Sequence[Doubt], saw: Seen) -> tuple[Doubt, ...]:
    """If there are more doubts of one kind now than the author saw, all of that kind stay open."""
    codes = [doubt.code for doubt in doubts]
    return tuple(doubt for doubt in doubts if codes.count(doubt.code) <= saw.review.count(doubt.code))


def _joined(texts: Iterable[str], separator: str) -> str:
    return separator.join(dict.fromkeys(texts))


def _first_seen(override: Override, grade: Grade) -> Seen:
    """An entry that was typed by hand is tied to the grade that stood when the grader first met it."""
    earlier = grade.override
    if earlier and earlier.saw and replace(earlier, saw=None, stale=False) == override:
        return earlier.saw
    return seen_now(grade)


def _score(base: Grade, entries: Sequence[Decision]) -> float | None:
    score, extra = base.score, False
    for entry in entries:
        extra |= entry.extra_credit
        if entry.change.sets:
            score = entry.change.points
        elif score is not None:
            score = max(0, score + entry.change.points)
            score = round(score if extra else min(score, base.max_score), 6)
    return score


def _doubts(base: Grade, override: Override, saw: Seen, score: float | None) -> Iterator[Doubt]:
    if score is None:
        return
    if override.stale:
        yield Doubt("override-stale", f"The submission has changed since the override by {override.author}.")
    elif override.sets and _is_overtaken(score, saw.score, base.score):
        yield Doubt("override-overtaken", f"The automatic score has risen to {base.score:g}, above the override.")


def _is_overtaken(score: float, automatic_then: float | None, automatic_now: float | None) -> bool:
    """A score that was set to help the student would now cost them points."""
    return automatic_now is not None and (automatic_then or 0) <= score < automatic_now


def _with(grade: Grade, score: float | None, review: tuple[Doubt, ...]) -> Grade:
    if score is None:
        return replace(grade, score=None, review=review, status="error")
    return replace(grade, score=score, review=review, status="review" if review else "graded")
