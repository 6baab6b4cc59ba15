"""A spreadsheet of marks: a column for the student, and one for each rubric item.

What might be misread is refused with its line, and then no row counts. An empty cell leaves a mark as it is.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path

from grader.base.errors import InputError
from grader.base.keys.document import Place, quote
from grader.base.text import one_line
from grader.base.values.results import Results
from grader.base.values.rubric import RubricItem, title_key
from grader.classroom.people.class_names import ClassNames
from grader.classroom.results.marks.requests import SetMark, SheetFile, find_item, parse_points, require_rubric
from grader.classroom.sheets.cells import tidy_cell, whole_identifier
from grader.classroom.sheets.name_forms import bare
from grader.classroom.sheets.person_columns import column_kind, is_a_total, is_remark
from grader.classroom.sheets.table import SheetRow, Table
from grader.classroom.sheets.table_file import Say, read_table

_MOST_FAULTS = 10
_WITH_MAXIMUM = re.compile(r"(.+?) ?[(\[/](?:out of|max\.?|/)? ?([0-9]+(?:[.,][0-9]+)?) ?(?:points?|pts?)?[)\]]?")
_COMMENT = re.compile(r"(.+?)[ _:(-]+(?:comments?|feedback)\)?")


@dataclass(frozen=True)
class MarksSheet:
    """The marks in a spreadsheet. `unread` are the headings of the filled columns that were not understood."""

    marks: tuple[SetMark, ...]
    unread: tuple[str, ...]


@dataclass(frozen=True)
class _MarkColumns:
    """What the columns hold, by index: the kind of each `identity` column, and the item's title for the others."""

    headings: Sequence[str]
    identity: dict[int, str]
    points: dict[int, str]
    comments: dict[int, str]

    @property
    def unread(self) -> list[int]:
        return [at for at in range(len(self.headings)) if at not in {*self.identity, *self.points, *self.comments}]


def read_marks_sheet(path: Path, results: Results, say: Say) -> MarksSheet:
    # A grade that was kept from an earlier run may have items of its own.
    rubric = tuple({title_key(item.title): item for grade in results.grades for item in grade.rubric}.values())
    require_rubric(rubric)
    example = one_line(",".join(["student", *(item.title for item in rubric)]))
    form = f"Give a CSV or .xlsx file, with a heading row such as: {example}"
    table = read_table(path, "marks file", form, lambda row: _is_the_heading(row, rubric), say)
    if not table.headings:
        raise Place(path, 1).fault(f"no column is headed with an item of the rubric. {form}")
    columns = _find_columns(table.headings, rubric, Place(path, table.heading_line), form)
    saved = datetime.fromtimestamp(path.stat().st_mtime).isoformat(" ", "milliseconds")
    reader, faults = _RowReader(table, columns, results, SheetFile(one_line(path.name), saved)), []
    for row in table.rows:
        try:
            reader.read(row)
        except InputError as error:
            faults.append(f"{Place(path, row.line)}: {error}")
        if len(faults) == _MOST_FAULTS:
            faults.append("The rest of the file was not read.")
            break
    if faults:
        raise InputError("\n".join([*faults, "No mark was recorded."]))
    if not reader.marks:
        raise Place(path, 1).fault("the file holds no marks.")
    unread = (table.headings[at] or f"column {at + 1}" for at in columns.unread if any(table.column(at)))
    return MarksSheet(tuple(mark for _, mark in reader.marks.values()), tuple(unread))


def _is_the_heading(row: Sequence[str], rubric: Sequence[RubricItem]) -> bool:
    return sum(map(bool, row)) > 1 and any(_item_of(cell, rubric) for cell in row)


def _item_of(heading: str, rubric: Sequence[RubricItem]) -> tuple[RubricItem, float] | None:
    """The rubric item that a heading names, and the maximum that it states, as in "Style (20)", or else the item's.

    "rubric_Style" is understood too, since scores.csv has that.
    """
    items, key = {title_key(item.title): item for item in rubric}, title_key(tidy_cell(heading))
    for title in (key, key.removeprefix("rubric_")):
        if title in items:
            return items[title], items[title].points
    found = _WITH_MAXIMUM.fullmatch(key)
    if found and found[1] in items:
        return items[found[1]], float(found[2].replace(",", "."))
    return None


def _find_columns(headings: Sequence[str], rubric: Sequence[RubricItem], place: Place, form: str) -> _MarkColumns:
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
    """The item whose comments a column holds. Its heading is "Style comment", or "Comment" if there is one item."""
    if len(rubric) == 1 and bare(heading) in ("comment", "comments"):
        return rubric[0]
    found = _COMMENT.fullmatch(title_key(heading))
    item = _item_of(found[1], rubric) if found else None
    return item[0] if item else None


class _RowReader:
    """Reads the rows one by one, and gathers `marks` by hand-in and item, each with its line."""

    def __init__(self, table: Table, columns: _MarkColumns, results: Results, file: SheetFile) -> None:
        self._table, self._columns, self._file, self._origins = table, columns, file, results.origins
        self._class = ClassNames(self._origins, "the output folder")
        self._narrowest = min((len(row.cells) for row in table.rows), default=0)
        self._rubrics = {grade.student: grade.rubric for grade in results.grades}
        self.marks: dict[tuple[str, str], tuple[int, SetMark]] = {}

    def read(self, row: SheetRow) -> None:
        columns, cells = self._columns, row.cells
        # An unquoted 12,5 pushes the later cells along, and the one that falls off the end may be empty.
        if self._table.overflows(row) or len(cells) > self._narrowest:
            raise InputError(self._table.too_long(row))
        # What a roster takes for empty, such as the #N/A of a failed look-up, is here a mark gone wrong.
        filled = {title: cells[at] for at, title in columns.points.items() if cells[at] not in ("", "-")}
        typed = {title: tidy_cell(cell) or cell for title, cell in filled.items()}
        comments = {title: cells[at] for at, title in columns.comments.items() if cells[at]}
        for title in comments:
            if title not in typed:
                raise InputError(f"there is a comment on {quote(title)}, but no points.")
        names = list(self._names(cells))
        is_about_the_class = any(is_a_total(name) and name not in self._origins for name in names)
        if not typed or is_about_the_class or is_remark(cells):
            return
        student = self._student(names)
        for title, text in typed.items():
            points = parse_points(text, find_item(title, self._rubrics[student]))
            self._add(row.line, SetMark(student, title, points, comments.get(title), self._file))

    def _names(self, cells: Sequence[str]) -> Iterator[str]:
        """Everything in the row by which the student may be known."""
        parts = {}
        for at, kind in self._columns.identity.items():
            name = tidy_cell(cells[at])
            if kind in ("first", "last"):
                parts[kind] = name
            elif name:
                yield from dict.fromkeys([name, whole_identifier(name)])
        if parts.get("first") and parts.get("last"):
            yield f"{parts['first']} {parts['last']}"

    def _student(self, names: list[str]) -> str:
        """The hand-in that a row is for. The results may know only some of the row's names, but those must agree."""
        if not names:
            raise InputError("this row has marks, but names no student.")
        fitting = list(filter(None, map(self._class.hand_ins, names)))
        found = set.intersection(*fitting) if fitting else set()
        if fitting and not found:
            raise InputError(f"this row names both {' and '.join(map(quote, sorted(set.union(*fitting))[:2]))}.")
        if len(found) == 1:
            return found.pop()
        # No one hand-in fits, so this raises, with the reason.
        return self._class.hand_in(next((name for name in names if self._class.hand_ins(name)), names[0]))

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
