"""The sheet that the instructor downloaded: whose platform it is, who is on it, and which column takes the scores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.base.errors import InputError
from grader.base.text import one_line
from grader.base.values.person import Person
from grader.classroom.platforms import blackboard, brightspace, canvas, moodle
from grader.classroom.sheets.columns import Column, SheetForm
from grader.classroom.sheets.name_forms import bare, words
from grader.classroom.sheets.person_columns import column_kinds, is_remark, person_in
from grader.classroom.sheets.rows import tidy_cell
from grader.classroom.sheets.table import SheetRow, Table, read_table
from grader.classroom.sheets.work_columns import WorkColumns

_PLATFORMS = (brightspace, blackboard, canvas, moodle)
_SHEETS = """\
  Canvas       Grades > Export, with the columns Student, ID and Section
  Moodle       the assignment's "Download grading worksheet", with Identifier, Grade and Last modified (grade)
  Blackboard   the gradebook's download, with Username and a column such as "Quiz 3 [Total Pts: 10] |664617"
  Brightspace  Grades > Export, with OrgDefinedId or Username, and End-of-Line Indicator"""


@dataclass(frozen=True)
class Student:
    """One who is in two sections may have several rows. `keys` are the cells by which the platform finds them."""

    person: Person
    keys: tuple[str, ...]
    rows: tuple[SheetRow, ...]

    def __str__(self) -> str:
        key = next((key.lstrip("#") for key in reversed(self.keys) if key), f"line {self.rows[0].line}")
        return f"{self.person.name} ({key})" if self.person.name else key


@dataclass(frozen=True)
class Sheet:
    table: Table
    form: SheetForm
    students: tuple[Student, ...]


def read_sheet(path: Path) -> Sheet:
    table = read_table(path, lambda headings: any(platform.recognises(headings) for platform in _PLATFORMS))
    if not table:
        raise InputError(f"{one_line(str(path))} is not a sheet that a platform takes back. Download one:\n{_SHEETS}")
    form = next(platform for platform in _PLATFORMS if platform.recognises(table.headings)).form_of(table)
    students = _merged(table, _students(table, form))
    if not students:
        raise table.fault("the sheet lists no students.")
    return Sheet(table, form, students)


def _students(table: Table, form: SheetForm) -> Iterator[Student]:
    # An assignment may well be called "Email" or "GitHub".
    graded = {column.at for column in form.columns}
    headings = ["" if at in graded else heading for at, heading in enumerate(table.headings)]
    kinds, names = column_kinds(headings), [bare(heading) for heading in headings]
    work_columns = WorkColumns(table.headings if form.platform == "moodle" else headings)
    for row in form.students:
        if any("\n" in row.cells[at] or "\r" in row.cells[at] for at in form.keys):
            raise table.fault("a quotation mark in this row is not closed.", row)
        own_id = form.ids.get(row.line) or None
        person = person_in(row.cells, kinds, names)
        if own_id and not any(kinds):
            # The headings are in an unknown language, so the platform's id is all that is known.
            person = Person()
        if person and not is_remark(row.cells):
            keys = tuple(_key(row.cells[at]) for at in form.keys)
            person = replace(person, platform=form.platform, platform_id=own_id)
            yield Student(work_columns.add_to(person, row.cells), keys, (row,))


def _key(cell: str) -> str:
    """To the byte, but for a spreadsheet's marks: Moodle finds the number by counting the bytes before it."""
    return tidy_cell(cell) if cell.startswith(('="', "'")) or not tidy_cell(cell) else cell


def _merged(table: Table, students: Iterator[Student]) -> tuple[Student, ...]:
    merged: dict[tuple[str, ...] | int, Student] = {}
    for student in students:
        first = merged.setdefault(student.keys if any(student.keys) else student.rows[0].line, student)
        if first.person != student.person:
            raise table.fault(f"{student} has the same id as {first} on line {first.rows[0].line}.", student.rows[0])
        if first is not student:
            merged[student.keys] = replace(first, rows=first.rows + student.rows)
    return tuple(merged.values())


def choose_column(sheet: Sheet, wanted: str | None, titles: Sequence[str]) -> Column:
    """The column that is `wanted`; else the only one, or the only one that is named for one of the `titles`."""
    table, columns = sheet.table, sheet.form.columns
    if not columns:
        raise InputError(
            f"{table.name} has no column that takes points. Add the assignment to the gradebook, and download it again."
        )
    if wanted is None:
        found = [c for c in columns if len(columns) == 1 or any(_holds(c.title, title) for title in titles)]
    else:
        wanted = wanted.strip()
        found = (
            [c for c in columns if wanted in (table.headings[c.at], c.title)]
            or [c for c in columns if words(wanted) in (words(table.headings[c.at]), words(c.title), [c.id])]
            or [c for c in columns if _holds(c.title, wanted)]
        )
    if len(found) == 1:
        return found[0]
    if wanted is None:
        cause = "has several columns that take points"
    else:
        cause = f'has {"several columns that fit" if found else "no column for points called"} "{one_line(wanted)}"'
    listed = found if wanted and found else columns
    choices = "".join(f"\n  {one_line(table.headings[column.at])}" for column in listed)
    raise InputError(f"{table.name} {cause}. Name one with --column:{choices}")


def _holds(title: str, part: str) -> bool:
    """By whole words, so that Lab 1 is not in Lab 10."""
    return bool(words(part)) and f" {' '.join(words(part))} " in f" {' '.join(words(title))} "
