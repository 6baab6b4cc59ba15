"""Putting the journal's marks, comments and extensions on the grades."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from zoneinfo import ZoneInfoNotFoundError

from grader.base.errors import InputError
from grader.base.text import one_line
from grader.base.values.deadlines import lateness
from grader.base.values.grade import Grade
from grader.base.values.lateness import Extension, Lateness
from grader.base.values.results import Results
from grader.base.values.rubric import Comment, Mark, RubricItem, points_off, title_key
from grader.classroom.results.journal.entries import Entry, in_force


def with_entries(results: Results, entries: Sequence[Entry]) -> Results:
    """The results with the marks, comments and extensions of these entries, in place of any that they had.

    The scores are not updated here, but when the overrides are applied.
    """
    own = in_force(entries)
    return replace(results, grades=tuple(_marked(grade, own.get(grade.student, ())) for grade in results.grades))


def entries_for(item: RubricItem, entries: Sequence[Entry]) -> list[Entry]:
    """The entries that give a mark for this item."""
    return [entry for entry in entries if entry.mark and title_key(entry.mark.item) == title_key(item.title)]


def unused(results: Results, entries: Sequence[Entry]) -> Iterator[tuple[str, str]]:
    """Yields each decision that these results have no place for, as the student and what they were given."""
    grades = {grade.student: grade for grade in results.grades if not grade.origin.share_of}
    rows = set(results.origins)
    for student, own in in_force(entries).items():
        grade = grades.get(student)
        titles = {title_key(item.title) for item in grade.rubric} if grade else set()
        for entry in own:
            if entry.mark and title_key(entry.mark.item) not in titles:
                yield student, f'a mark for "{entry.mark.item}"'
            elif entry.extension and not grade:
                yield student, "an extension"
            elif entry.override and student not in rows:
                yield student, "an override"


def _marked(grade: Grade, entries: Sequence[Entry]) -> Grade:
    has_nothing_to_change = not (entries or grade.has_marking or grade.late_policy)
    # A member's row is made afresh from the group's.
    if has_nothing_to_change or grade.origin.share_of:
        return grade
    comments = sorted(_comments(grade, entries), key=lambda comment: (comment.stale, comment.file, comment.line))
    marks = (_less_comments(_mark(grade, item, entries_for(item, entries)), item, comments) for item in grade.rubric)
    rubric = tuple(replace(item, mark=mark) for item, mark in zip(grade.rubric, marks, strict=True))
    return replace(grade, rubric=rubric, comments=tuple(comments), lateness=_lateness(grade, entries))


def _mark(grade: Grade, item: RubricItem, entries: Sequence[Entry]) -> Mark | None:
    """The mark that the entries give for an item, which is `stale` if it needs another look.

    A merge may bring several together. Those for the present submission then count, and the latest is shown.
    """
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


def _less_comments(mark: Mark | None, item: RubricItem, comments: Sequence[Comment]) -> Mark | None:
    """The mark, less the points that comments take off its item."""
    off = points_off(item, comments)
    return replace(mark, points=round(max(0, mark.points - off), 6), given=mark.points) if mark and off else mark


def _comments(grade: Grade, entries: Sequence[Entry]) -> Iterator[Comment]:
    """The comments that the entries give. If a merge has brought two versions of one together, the later counts."""
    titles = {title_key(item.title) for item in grade.rubric}
    for entry, given in {entry.comment.thread: (entry, entry.comment) for entry in entries if entry.comment}.values():
        costs = title_key(given.item or "") in titles
        yield Comment(
            id=entry.id,
            file=given.file,
            line=given.line,
            code=given.code,
            text=given.text,
            author=entry.author,
            date=entry.date[:10],
            stale=not grade.digest.startswith(entry.hash),
            item=given.item if costs else None,
            off=given.off if costs else None,
        )


def _lateness(grade: Grade, entries: Sequence[Entry]) -> Lateness | None:
    """How late the hand-in is, given any extension.

    Of two extensions that a merge has brought together, the longer holds: the student may have been told either.
    """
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
        return lateness(policy, grade.origin, longest, grade.max_score)
    except (ZoneInfoNotFoundError, ValueError):
        zone = one_line(policy.zone)
        raise InputError(f'This machine does not know the time zone "{zone}". Run: pip install tzdata') from None
