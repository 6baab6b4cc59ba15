"""From the entries of marks.jsonl to the marks, comments and lateness that a grade holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from zoneinfo import ZoneInfoNotFoundError

from grader.base.errors import InputError
from grader.base.text import one_line
from grader.base.values.deadlines import lateness
from grader.base.values.grade import Grade
from grader.base.values.lateness import Extension, Lateness
from grader.base.values.results import Results
from grader.base.values.rubric import Comment, Mark, RubricItem, title_key
from grader.classroom.results.marks.entries import MarkingEntry, in_force


def with_entries(results: Results, entries: Sequence[MarkingEntry]) -> Results:
    """With these in place of any earlier ones. The scores follow when the overrides are applied."""
    own = in_force(entries)
    return replace(results, grades=tuple(_marked(grade, own.get(grade.student, ())) for grade in results.grades))


def entries_for(item: RubricItem, entries: Sequence[MarkingEntry]) -> list[MarkingEntry]:
    return [entry for entry in entries if entry.mark and title_key(entry.mark.item) == title_key(item.title)]


def unused(results: Results, entries: Sequence[MarkingEntry]) -> Iterator[tuple[str, str]]:
    """The student, and what they were given, for each mark or extension that these results have no place for."""
    grades = {grade.student: grade for grade in results.grades if not grade.origin.share_of}
    for student, own in in_force(entries).items():
        grade = grades.get(student)
        titles = {title_key(item.title) for item in grade.rubric} if grade else set()
        for entry in own:
            if entry.mark and title_key(entry.mark.item) not in titles:
                yield student, f'a mark for "{entry.mark.item}"'
            elif entry.extension and not grade:
                yield student, "an extension"


def _marked(grade: Grade, entries: Sequence[MarkingEntry]) -> Grade:
    has_nothing_to_change = not (entries or grade.has_marking or grade.late_policy)
    # A member's row is made afresh from the group's.
    if has_nothing_to_change or grade.origin.share_of:
        return grade
    rubric = tuple(replace(item, mark=_mark(grade, item, entries_for(item, entries))) for item in grade.rubric)
    comments = sorted(_comments(grade, entries), key=lambda comment: (comment.stale, comment.file, comment.line))
    return replace(grade, rubric=rubric, comments=tuple(comments), lateness=_lateness(grade, entries))


def _mark(grade: Grade, item: RubricItem, entries: Sequence[MarkingEntry]) -> Mark | None:
    """Of several that a merge has brought together, those for the present submission count, and the latest is shown."""
    current = [entry for entry in entries if grade.digest.startswith(entry.hash)]
    rivals = [(entry, entry.mark) for entry in current or entries if entry.mark]
    if not rivals:
        return None
    latest, given = rivals[-1]
    stale = None
    if not current:
        stale = "the submission has changed since it was marked"
    elif given.out_of != item.points:
        stale = f"it was marked out of {given.out_of:g}"
    elif any(other.points != given.points for _, other in rivals):
        stale = "it has different marks: " + " and ".join(f"{mark.points:g} by {by.author}" for by, mark in rivals)
    points = min(given.points, item.points)
    return Mark(points=points, author=latest.author, date=latest.date[:10], comment=given.comment, stale=stale)


def _comments(grade: Grade, entries: Sequence[MarkingEntry]) -> Iterator[Comment]:
    for entry in entries:
        if entry.comment:
            stale = not grade.digest.startswith(entry.hash)
            yield Comment(id=entry.id, author=entry.author, date=entry.date[:10], stale=stale, **vars(entry.comment))


def _lateness(grade: Grade, entries: Sequence[MarkingEntry]) -> Lateness | None:
    """Of two extensions that a merge has brought together, the longer holds: the student may have been told either."""
    policy = grade.late_policy
    if not policy:
        return None
    extensions = [
        Extension(author=entry.author, date=entry.date[:10], **vars(entry.extension))
        for entry in entries
        if entry.extension
    ]
    longest = max(extensions, key=lambda extension: extension.until, default=None)
    try:
        return lateness(policy, grade.origin.submitted, longest, grade.max_score)
    except (ZoneInfoNotFoundError, ValueError):
        zone = one_line(policy.zone)
        raise InputError(f'This machine does not know the time zone "{zone}". Run: pip install tzdata') from None
