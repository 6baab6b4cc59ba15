"""Requests to record a mark, a comment or an extension.

Each has a method `entry`, which checks the request against the student's grade and returns the journal entry, or None
if nothing would change. Its argument `signed` is an empty entry that has the student, author and date.

`student` is any name that `ClassNames` knows. A member of a group stands for the group's hand-in.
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
from grader.classroom.results.journal.entries import Entry, GivenComment, GivenExtension, GivenPoints
from grader.classroom.results.marks.applying import entries_for
from grader.classroom.results.overrides.decisions import tidy
from grader.classroom.sheets.points import DECIMALS_OR_THOUSANDS

_LONGEST_TEXT = 5_000
_WIDEST_CODE = 200
_MOST_DAYS = 999
_NUMBER = r"[0-9]{1,9}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20}"
_POINTS = re.compile(rf"(-?(?:{_NUMBER})(?:[eE][-+][0-9]{{2}})?)(?: ?/ ?({_NUMBER}))?")


@dataclass(frozen=True)
class Past:
    """One student's entries, oldest first: those `in_force`, and `every` one that they have had."""

    in_force: Sequence[Entry]
    every: Sequence[Entry]


@dataclass(frozen=True)
class SheetFile:
    """The spreadsheet that a mark is read from. `saved` is spelled as an entry's date is."""

    name: str
    saved: str


@dataclass(frozen=True)
class SetMark:
    """A request to mark a rubric item.

    `points` of None withdraws the mark. A `comment` of None keeps the present one, if the points are unchanged.
    """

    student: str
    item: str
    points: float | None
    comment: str | None = None
    sheet: SheetFile | None = None

    def entry(self, grade: Grade, past: Past, signed: Entry) -> Entry | None:
        item = find_item(self.item, grade.rubric)
        earlier = entries_for(item, past.in_force)
        if self.points is None:
            if not earlier:
                raise InputError(one_line(f'{grade.student} has no mark for "{item.title}" to remove.'))
            return replace(signed, replaces=_ids(earlier))
        check_points(self.points, item)
        points, comment = round(self.points, 6), prose(self.comment or "")
        if self.sheet and self._is_an_old_row(self.sheet, item, past, signed):
            return None
        if item.mark and item.mark.before_comments == points:
            if self.comment is None:
                comment = item.mark.comment
            if item.is_settled and comment == item.mark.comment:
                return None
        given = GivenPoints(item.title, points, item.points, comment, self.sheet.name if self.sheet else None)
        return replace(signed, mark=given, replaces=_ids(earlier))

    def _is_an_old_row(self, sheet: SheetFile, item: RubricItem, past: Past, signed: Entry) -> bool:
        """Whether a spreadsheet's row only repeats an earlier mark, and so must be passed over.

        Reading an old file again must not undo a later mark, nor renew one that was given to an earlier submission.
        """
        current = entries_for(item, past.in_force)
        if item.mark and self.points in (item.mark.before_comments, item.mark.points):
            # `item.mark.points` is what scores.csv holds, where comments have taken points off.
            is_for_this_submission = any(entry.hash == signed.hash for entry in current)
            if not is_for_this_submission or self.points != item.mark.before_comments:
                return True
        sources = {entry.mark.sheet for entry in current if entry.mark}
        is_saved_since = all(entry.date < sheet.saved for entry in current)
        if sources == {sheet.name} and is_saved_since:
            return False
        if None in sources and not is_saved_since:
            return True
        replaced = (entry.mark for entry in entries_for(item, past.every) if entry not in current and entry.mark)
        return any(mark.points == self.points and self.comment in (None, mark.comment) for mark in replaced)


@dataclass(frozen=True)
class Wording:
    """What a comment says, and the points that it takes `off` an `item` of the rubric."""

    text: str
    item: str | None = None
    off: float | None = None

    def on(self, comment: GivenComment, grade: Grade) -> GivenComment:
        """The comment with this wording, once that is checked against the grade's rubric."""
        text = prose(self.text)
        if not text:
            raise InputError("The comment is empty. Write what the student should read.")
        if not self.off:
            return replace(comment, text=text, item=None, off=None)
        item = find_item(self.item or "", grade.rubric)
        check_points(self.off, item)
        return replace(comment, text=text, item=item.title, off=self.off)


@dataclass(frozen=True)
class AddComment:
    """A request to comment on a line. `file` is the path of one of the grade's sources, whose first `line` is 1."""

    student: str
    file: str
    line: int
    wording: Wording

    def entry(self, grade: Grade, past: Past, signed: Entry) -> Entry | None:
        sources = {source.path: source.text for source in grade.sources}
        if self.file not in sources:
            hint = shorten(suggest(self.file, sources), 300)
            raise InputError(one_line(f'{grade.student} has no source file "{self.file}". {hint}'))
        lines = unix_lines(sources[self.file]).removesuffix("\n").split("\n")
        if not 1 <= self.line <= len(lines):
            raise InputError(one_line(f"{self.file} has no line {self.line}. Its last is {len(lines)}."))
        code = shorten(lines[self.line - 1].strip(), _WIDEST_CODE)
        given = self.wording.on(GivenComment(self.file, self.line, code, ""), grade)
        on_the_line = [(one, one.comment) for one in past.in_force if one.comment]
        same = [one for one, it in on_the_line if given.thread in (it.thread, (it.file, it.line, it.text))]
        if any(entry.hash == signed.hash and entry.comment == given for entry in same):
            return None
        return replace(signed, comment=given, replaces=_ids(same))


@dataclass(frozen=True)
class ChangeComment:
    """A request to reword the comment that has this `id`, or without a `wording` to remove it."""

    student: str
    id: str
    wording: Wording | None = None

    def entry(self, grade: Grade, past: Past, signed: Entry) -> Entry | None:
        old = next((entry for entry in past.in_force if entry.id == self.id), None)
        if not (old and old.comment):
            raise InputError(one_line(f"{grade.student} has no such comment. Somebody may have changed it."))
        versions = _ids([one for one in past.in_force if one.comment and one.comment.thread == old.comment.thread])
        if not self.wording:
            return replace(signed, replaces=versions)
        new = self.wording.on(old.comment, grade)
        if new == old.comment:
            return None
        # It is still about the submission that it was written on.
        return replace(signed, comment=replace(new, first_text=old.comment.thread[2]), hash=old.hash, replaces=versions)


@dataclass(frozen=True)
class SetExtension:
    """A request to give a student a later deadline.

    `until` is a date and time as typed, or a number of days after the class's deadline, or None to withdraw it.
    """

    student: str
    until: str | int | None
    reason: str = ""

    def entry(self, grade: Grade, past: Past, signed: Entry) -> Entry | None:
        if not grade.late_policy:
            raise InputError('These results have no deadline. Add "late" to the assignment, and grade again.')
        earlier = _ids([entry for entry in past.in_force if entry.extension])
        if self.until is None:
            if not earlier:
                raise InputError(f"{one_line(grade.student)} has no extension to remove.")
            return replace(signed, replaces=earlier)
        if not tidy(self.reason):
            raise InputError("Give a reason. Every extension says why.")
        until = _later_deadline(self.until, grade.late_policy.due)
        return replace(signed, extension=GivenExtension(until, prose(tidy(self.reason))), replaces=earlier)


MarkingRequest = SetMark | AddComment | ChangeComment | SetExtension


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
    """Reads an item's points as someone typed them: 12.5, 12,5 or 12.5/20."""
    found = _POINTS.fullmatch(plain(text).strip())
    shown = one_line(f'"{shorten(text, 60)}", for "{item.title}",')
    if not found:
        raise InputError(f"{shown} is not a number of points. Write one from 0 to {item.points:g}.")
    if found[2] and float(found[2].replace(",", ".")) != item.points:
        raise InputError(f"{shown} is not out of {item.points:g}, which the item is worth.")
    could_be_thousands = DECIMALS_OR_THOUSANDS.fullmatch(found[1]) and int(re.sub("[.,]", "", found[1])) <= item.points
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


def _ids(entries: Sequence[Entry]) -> tuple[str, ...]:
    return tuple(entry.id for entry in entries)


def prose(text: str) -> str:
    """A comment or a reason as it is stored. It keeps its line breaks, since it may quote code."""
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"A comment or a reason holds {_LONGEST_TEXT:,} characters at most, not {len(text):,}.")
    return printable(unix_lines(text).strip())
