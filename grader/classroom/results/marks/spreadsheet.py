"""A spreadsheet of marks: a column for the student, and one for each rubric item.

What might be misread is refused with its line, and then no row counts. An empty cell leaves a mark as it is.
"""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from grader.base.errors import InputError
from grader.base.keys.document import Place, quote
from grader.base.text import one_line
from grader.base.values.results import Results
from grader.base.values.rubric import RubricItem, title_key
from grader.classroom.results.lookup import find_hand_in
from grader.classroom.results.marks.requests import SetMark, find_item, parse_points, require_rubric
from grader.classroom.sheets.name_forms import bare
from grader.classroom.sheets.person_columns import column_kind, is_a_total, is_remark
from grader.classroom.sheets.rows import (
    SEPARATORS,
    TITLE_ROWS,
    BadRow,
    numbered_rows,
    read_text,
    tidy_cell,
    whole_identifier,
)

_MOST_FAULTS = 10
_WITH_MAXIMUM = re.compile(r"(.+?) ?[(\[/](?:out of|max\.?|/)? ?([0-9]+(?:[.,][0-9]+)?) ?(?:points?|pts?)?[)\]]?")
_COMMENT = re.compile(r"(.+?)[ _:(-]+(?:comments?|feedback)\)?")


@dataclass(frozen=True)
class MarksSheet:
    """`unread` are the headings of the columns that hold something, and are neither the student's nor an item's."""

    marks: tuple[SetMark, ...]
    unread: tuple[str, ...]


@dataclass(frozen=True)
class _MarkColumns:
    """Columns by their place. `points` and `comments` give the title of each one's item."""

    headings: list[str]
    identity: dict[int, str]
    points: dict[int, str]
    comments: dict[int, str]

    @property
    def unread(self) -> list[int]:
        return [at for at in range(len(self.headings)) if at not in {*self.identity, *self.points, *self.comments}]


def read_marks_sheet(path: Path, results: Results) -> MarksSheet:
    # A grade that was kept from an earlier run may have items of its own.
    rubric = tuple({title_key(item.title): item for grade in results.grades for item in grade.rubric}.values())
    require_rubric(rubric)
    example = one_line(",".join(["student", *(item.title for item in rubric)]))
    form = f"Save it as CSV, with a heading row such as: {example}"
    text = read_text(path, f"marks file {one_line(str(path))}", form)
    (line, headings), *rows = _table(text, path, rubric, form)
    columns = _find_columns(headings, rubric, Place(path, line), form)
    rows = [(line, cells) for line, cells in rows if any(cells) and cells != headings]
    reader, faults = _RowReader(columns, results, {len(cells) for _, cells in rows}), []
    for line, cells in rows:
        try:
            reader.read(line, cells)
        except InputError as error:
            faults.append(f"{Place(path, line)}: {error}")
    if faults:
        more = [f"There are {len(faults) - _MOST_FAULTS:,} more such rows."] if faults[_MOST_FAULTS:] else []
        raise InputError("\n".join([*faults[:_MOST_FAULTS], *more, "No mark was recorded."]))
    if not reader.marks:
        raise Place(path, 1).fault("the file holds no marks.")
    filled = {at for _, cells in rows for at, cell in enumerate(cells) if cell}
    unread = (headings[at] or f"column {at + 1}" for at in columns.unread if at in filled)
    return MarksSheet(tuple(mark for _, mark in reader.marks.values()), tuple(unread))


def _table(text: str, path: Path, rubric: Sequence[RubricItem], form: str) -> list[tuple[int, list[str]]]:
    """The numbered rows, from the first that has an item's title beside some other cell."""
    lines = list(io.StringIO(text))
    for start, line in enumerate(lines[:TITLE_ROWS]):
        for separator in sorted(SEPARATORS, key=line.count, reverse=True):
            cells: list[str] = []
            with suppress(csv.Error):
                _, cells = next(numbered_rows(lines[start:], separator))
            if sum(map(bool, cells)) > 1 and any(_item_of(cell, rubric) for cell in cells):
                try:
                    return list(numbered_rows(lines[start:], separator, first_line=start + 1, strict=True))
                except BadRow as error:
                    cause = "a quotation mark in this row is misplaced or not closed."
                    raise Place(path, error.line).fault(cause) from None
    raise Place(path, 1).fault(f"no column is headed with an item of the rubric. {form}")


def _item_of(heading: str, rubric: Sequence[RubricItem]) -> tuple[RubricItem, float] | None:
    """With the maximum that a heading such as "Style (20)" states, or else the item's. scores.csv has rubric_Style."""
    items, key = {title_key(item.title): item for item in rubric}, title_key(tidy_cell(heading))
    for title in (key, key.removeprefix("rubric_")):
        if title in items:
            return items[title], items[title].points
    found = _WITH_MAXIMUM.fullmatch(key)
    if found and found[1] in items:
        return items[found[1]], float(found[2].replace(",", "."))
    return None


def _find_columns(headings: list[str], rubric: Sequence[RubricItem], place: Place, form: str) -> _MarkColumns:
    columns = _MarkColumns(headings, {}, {}, {})
    for at, heading in enumerate(headings):
        found, commented = _item_of(heading, rubric), _commented_item(heading, rubric)
        if found:
            item, out_of = found
            if out_of != item.points:
                raise place.fault(f"{quote(heading)} is out of {out_of:g}, but the item is worth {item.points:g}.")
            columns.points[at] = item.title
        elif commented:
            columns.comments[at] = commented.title
        elif column_kind(heading) not in ("", "role"):
            columns.identity[at] = column_kind(heading)
    for titles in (list(columns.points.values()), list(columns.comments.values())):
        for title in titles:
            if titles.count(title) > 1:
                raise place.fault(f"two columns are for {quote(title)}. Keep one of them.")
    if not columns.identity:
        raise place.fault(f"no column names the students. {form}")
    missing = {title_key(item.title): item.title for item in rubric if item.title not in columns.points.values()}
    for at in columns.unread:
        near = get_close_matches(title_key(headings[at]), missing, n=1, cutoff=0.75)
        if near:
            raise place.fault(f"the rubric has no item {quote(headings[at])}. Did you mean {quote(missing[near[0]])}?")
    return columns


def _commented_item(heading: str, rubric: Sequence[RubricItem]) -> RubricItem | None:
    """The heading is "Style comment", or just "Comment" if the rubric has one item."""
    if len(rubric) == 1 and bare(heading) in ("comment", "comments"):
        return rubric[0]
    found = _COMMENT.fullmatch(title_key(heading))
    item = _item_of(found[1], rubric) if found else None
    return item[0] if item else None


class _RowReader:
    """Gathers `marks` by hand-in and item, each with its line. `widths` are those that the rows have."""

    def __init__(self, columns: _MarkColumns, results: Results, widths: set[int]) -> None:
        self._columns, self._origins, self._widths = columns, results.origins, widths
        self._rubrics = {grade.student: grade.rubric for grade in results.grades}
        self.marks: dict[tuple[str, str], tuple[int, SetMark]] = {}

    def read(self, line: int, row: list[str]) -> None:
        columns, width = self._columns, len(self._columns.headings)
        # An unquoted 12,5 pushes the later cells along, and the one that falls off the end may be empty.
        is_longer_than_others = len(row) > max(width, min(self._widths))
        if any(row[width:]) or is_longer_than_others:
            advice = "Put a value that holds the separator in quotation marks."
            raise InputError(f"this row has {len(row)} cells, but the heading has {width}. {advice}")
        cells = row + [""] * width
        # What a roster takes for empty, such as the #N/A of a failed look-up, is here a mark gone wrong.
        filled = {title: cells[at] for at, title in columns.points.items() if cells[at] not in ("", "-")}
        typed = {title: tidy_cell(cell) or cell for title, cell in filled.items()}
        comments = {title: cells[at] for at, title in columns.comments.items() if cells[at]}
        for title in comments:
            if title not in typed:
                raise InputError(f"there is a comment on {quote(title)}, but no points.")
        names = list(self._names(cells))
        is_about_the_class = any(is_a_total(name) and name not in self._origins for name in names)
        if not typed or is_about_the_class or is_remark(row):
            return
        student = self._student(names)
        for title, text in typed.items():
            points = parse_points(text, find_item(title, self._rubrics[student]))
            self._add(line, SetMark(student, title, points, comments.get(title), renews=False))

    def _names(self, cells: list[str]) -> Iterator[str]:
        parts = {}
        for at, kind in self._columns.identity.items():
            name = tidy_cell(cells[at])
            if kind in ("first", "last"):
                parts[kind] = name
            elif name:
                yield from dict.fromkeys([name, whole_identifier(name)])
        if parts.get("first") and parts.get("last"):
            yield from (f"{parts['first']} {parts['last']}", f"{parts['last']}, {parts['first']}")

    def _student(self, names: list[str]) -> str:
        """The results may know a student by only some of the row's names, but those must agree."""
        found, faults = set(), []
        for name in names:
            try:
                found.add(find_hand_in(name, self._origins, "the output folder"))
            except InputError as error:
                faults.append(error)
        if len(found) > 1:
            raise InputError(f"this row names both {' and '.join(map(quote, sorted(found)))}.")
        if not found:
            raise faults[0] if faults else InputError("this row has marks, but names no student.")
        return found.pop()

    def _add(self, line: int, mark: SetMark) -> None:
        first_line, first = self.marks.setdefault((mark.student, mark.item), (line, mark))
        comments = {first.comment, mark.comment} - {None}
        if first.points != mark.points or len(comments) > 1:
            cause = f"line {first_line} gives {quote(mark.student)} another mark for {quote(mark.item)}."
            if self._origins[mark.student].members:
                cause += " A group is marked once: set a member apart with `grader override`."
            raise InputError(cause)
        if mark.comment:
            self.marks[mark.student, mark.item] = first_line, mark
