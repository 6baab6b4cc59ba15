"""What a person may ask to have recorded. Each request checks itself against the grade, and gives its entry.

`student` is any name that `find_student` knows. A member of a group stands for the group's hand-in.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.base.errors import InputError, suggest
from grader.base.text import one_line, plain, printable, shorten, unix_lines
from grader.base.values.deadlines import days_after, read_deadline
from grader.base.values.grade import Grade
from grader.base.values.rubric import RubricItem, title_key
from grader.classroom.results.marks.applying import entries_for
from grader.classroom.results.marks.entries import GivenComment, GivenExtension, GivenPoints, MarkingEntry
from grader.classroom.results.overrides.decisions import tidy

_LONGEST_TEXT = 5_000
_WIDEST_CODE = 200
_MOST_DAYS = 999
_NUMBER = r"[0-9]{1,9}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20}"
_POINTS = re.compile(rf"(-?(?:{_NUMBER})(?:[eE][-+][0-9]{{2}})?)(?: ?/ ?({_NUMBER}))?")
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


@dataclass(frozen=True)
class SetMark:
    """`points` of None withdraws the mark. A `comment` of None keeps the one that the same points already have.

    Unless it `renews`, the mark of an earlier submission stays stale when its points are merely repeated, as they are
    when last week's spreadsheet is read again.
    """

    student: str
    item: str
    points: float | None
    comment: str | None = None
    renews: bool = True

    def entry(self, grade: Grade, own: Sequence[MarkingEntry], signed: MarkingEntry) -> MarkingEntry | None:
        """`own` are the student's entries in force, and `signed` is an empty one. None if nothing would change."""
        item = find_item(self.item, grade.rubric)
        earlier = _ids(entries_for(item, own))
        if self.points is None:
            if not earlier:
                raise InputError(one_line(f'{grade.student} has no mark for "{item.title}" to remove.'))
            return replace(signed, replaces=earlier)
        check_points(self.points, item)
        points, comment = round(self.points, 6), _prose(self.comment or "")
        if item.mark and item.mark.points == points:
            is_for_this_submission = any(entry.hash == signed.hash for entry in entries_for(item, own))
            if not (self.renews or is_for_this_submission):
                return None
            if self.comment is None:
                comment = item.mark.comment
            if item.is_settled and comment == item.mark.comment:
                return None
        return replace(signed, mark=GivenPoints(item.title, points, item.points, comment), replaces=earlier)


@dataclass(frozen=True)
class AddComment:
    """`file` is the path of one of the grade's sources, and its first `line` is 1."""

    student: str
    file: str
    line: int
    text: str

    def entry(self, grade: Grade, own: Sequence[MarkingEntry], signed: MarkingEntry) -> MarkingEntry | None:
        sources = {source.path: source.text for source in grade.sources}
        if self.file not in sources:
            hint = shorten(suggest(self.file, sources), 300)
            raise InputError(one_line(f'{grade.student} has no source file "{self.file}". {hint}'))
        lines = unix_lines(sources[self.file]).removesuffix("\n").split("\n")
        if not 1 <= self.line <= len(lines):
            raise InputError(one_line(f"{self.file} has no line {self.line}. Its last is {len(lines)}."))
        text = _prose(self.text)
        if not text:
            raise InputError("The comment is empty. Write what the student should read.")
        given = GivenComment(self.file, self.line, shorten(lines[self.line - 1].strip(), _WIDEST_CODE), text)
        same = [entry for entry in own if entry.comment == given]
        if any(entry.hash == signed.hash for entry in same):
            return None
        return replace(signed, comment=given, replaces=_ids(same))


@dataclass(frozen=True)
class RemoveComment:
    """`id` is that of one of the grade's comments."""

    student: str
    id: str

    def entry(self, grade: Grade, own: Sequence[MarkingEntry], signed: MarkingEntry) -> MarkingEntry | None:
        if self.id not in (comment.id for comment in grade.comments):
            raise InputError(one_line(f"{grade.student} has no such comment. Somebody may have removed it."))
        return replace(signed, replaces=(self.id,))


@dataclass(frozen=True)
class SetExtension:
    """`until` is a date and time as typed, or a number of days after the class's deadline, or None to withdraw it."""

    student: str
    until: str | int | None
    reason: str = ""

    def entry(self, grade: Grade, own: Sequence[MarkingEntry], signed: MarkingEntry) -> MarkingEntry | None:
        if not grade.late_policy:
            raise InputError('These results have no deadline. Add "late" to the assignment, and grade again.')
        earlier = _ids([entry for entry in own if entry.extension])
        if self.until is None:
            if not earlier:
                raise InputError(f"{one_line(grade.student)} has no extension to remove.")
            return replace(signed, replaces=earlier)
        if not tidy(self.reason):
            raise InputError("Give a reason. Every extension says why.")
        until = _later_deadline(self.until, grade.late_policy.due)
        return replace(signed, extension=GivenExtension(until, tidy(self.reason)), replaces=earlier)


MarkingRequest = SetMark | AddComment | RemoveComment | SetExtension


def require_rubric(rubric: Sequence[RubricItem]) -> None:
    if not rubric:
        raise InputError('These results have no rubric. Add "rubric" to the assignment, and grade again.')


def find_item(title: str, rubric: Sequence[RubricItem]) -> RubricItem:
    require_rubric(rubric)
    for item in rubric:
        if title_key(item.title) == title_key(title):
            return item
    hint = suggest(title, (item.title for item in rubric))
    raise InputError(one_line(f'The rubric has no item "{shorten(title, 120)}". {hint}'))


def parse_points(text: str, item: RubricItem) -> float:
    """Points as someone typed them: 12.5, 12,5 or 12.5/20."""
    found = _POINTS.fullmatch(plain(text).strip())
    shown = one_line(f'"{shorten(text, 60)}", for "{item.title}",')
    if not found:
        raise InputError(f"{shown} is not a number of points. Write one from 0 to {item.points:g}.")
    if found[2] and float(found[2].replace(",", ".")) != item.points:
        raise InputError(f"{shown} is not out of {item.points:g}, which the item is worth.")
    could_be_thousands = _EITHER_WAY.fullmatch(found[1]) and int(re.sub("[.,]", "", found[1])) <= item.points
    if could_be_thousands:
        raise InputError(f"{shown} could have decimals or thousands. Write it with no separator, or other decimals.")
    points = float(found[1].replace(",", "."))
    check_points(points, item)
    return points


def check_points(points: float, item: RubricItem) -> None:
    if not (math.isfinite(points) and 0 <= points <= item.points):
        raise InputError(one_line(f'"{item.title}" takes from 0 to {item.points:g} points, not {points:g}.'))


def _later_deadline(until: str | int, due: str) -> str:
    if isinstance(until, int):
        if not 1 <= until <= _MOST_DAYS:
            raise InputError(f"An extension is of 1 to {_MOST_DAYS} days, not {until}.")
        return days_after(due, until)
    try:
        deadline = read_deadline(until)
    except ValueError as error:
        raise InputError(str(error)) from None
    if deadline <= due:
        raise InputError(f"{deadline} is no extension: the work is due at {due}.")
    return deadline


def _ids(entries: Sequence[MarkingEntry]) -> tuple[str, ...]:
    return tuple(entry.id for entry in entries)


def _prose(text: str) -> str:
    """A comment keeps its lines, since it may quote code."""
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"A comment holds {_LONGEST_TEXT:,} characters at most, and this one has {len(text):,}.")
    return printable(unix_lines(text).strip())
