"""The sheet that the instructor downloaded: whose platform it is, who is on it, and which column takes the scores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.base.errors import InputError
from grader.base.text import one_line
from grader.base.values.person import Person
from grader.classroom.platforms.platform import Platform
from grader.classroom.platforms.registry import PLATFORMS, platform
from grader.classroom.sheets.cells import tidy_cell
from grader.classroom.sheets.columns import Column, SheetForm
from grader.classroom.sheets.name_forms import words
from grader.classroom.sheets.person_columns import PersonColumns, is_remark
from grader.classroom.sheets.table import SheetRow, Table
from grader.classroom.sheets.table_file import Say, read_table, unheard

_AGAIN = "Download it again as CSV, and name that file unchanged."


@dataclass(frozen=True)
class Student:
    """A student of the gradebook, who may have several rows if they are in several sections.

    `keys` are the cells by which the platform finds them.
    """

    person: Person
    keys: tuple[str, ...]
    rows: tuple[SheetRow, ...]

    def __str__(self) -> str:
        key = next((key.lstrip("#") for key in reversed(self.keys) if key), f"line {self.rows[0].line}")
        return f"{self.person.name} ({key})" if self.person.name else key


@dataclass(frozen=True)
class Sheet:
    """A gradebook as it was downloaded: its table, what its platform makes of that, and its students."""

    table: Table
    form: SheetForm
    students: tuple[Student, ...]

    @property
    def platform(self) -> Platform:
        return platform(self.form.platform)


def read_sheet(path: Path, say: Say = unheard) -> Sheet:
    table = read_table(path, "sheet", _AGAIN, lambda headings: bool(_platform_of(headings)), say)
    source = _platform_of(table.headings)
    if not source:
        sheets = sorted(
            f"\n  {one.name.title():<13}{one.sheet_to_download}" for one in PLATFORMS if one.sheet_to_download
        )
        raise InputError(f"{table.name} is not a sheet that a platform takes back. Download one:{''.join(sheets)}")
    for row in filter(table.overflows, table.rows):
        raise InputError(f"{table.name}:{row.line}: {table.too_long(row)}")
    form = source.form_of(table)
    students = _merged(table, _students(table, form))
    if not students:
        raise table.fault("the sheet lists no students.")
    return Sheet(table, form, students)


def _platform_of(headings: Sequence[str]) -> Platform | None:
    return next((one for one in PLATFORMS if one.recognises(headings)), None)


def _students(table: Table, form: SheetForm) -> Iterator[Student]:
    # An assignment may well be called "Email" or "GitHub".
    columns = PersonColumns(table.headings, graded={column.at for column in form.columns})
    for row in form.students:
        if any("\n" in row.cells[at] or "\r" in row.cells[at] for at in form.keys):
            raise table.fault("a quotation mark in this row is not closed.", row)
        own_id = form.ids.get(row.line) or None
        # Where the headings are in an unknown language, the platform's id is all that is known.
        person = Person() if own_id and not any(columns.kinds) else columns.person(row.cells)
        if person and not is_remark(row.cells):
            person = replace(person, platform=form.platform, platform_id=own_id)
            person = platform(form.platform).person_on_sheet(person, columns, row.cells)
            if person:
                yield Student(person, tuple(_key(row.cells[at]) for at in form.keys), (row,))


def _key(cell: str) -> str:
    """A cell by which the platform finds a student, unchanged but for the marks that a spreadsheet adds.

    It is not tidied further, since Moodle finds the participant's number by counting the bytes before it.
    """
    return tidy_cell(cell) if cell.startswith(('="', "'")) or not tidy_cell(cell) else cell


def _merged(table: Table, students: Iterator[Student]) -> tuple[Student, ...]:
    """Joins the rows that have the same keys into one student. Rows that then disagree on who that is are refused."""
    merged: dict[tuple[str, ...] | int, Student] = {}
    for student in students:
        first = merged.setdefault(student.keys if any(student.keys) else student.rows[0].line, student)
        if first.person != student.person:
            raise table.fault(f"{student} has the same id as {first} on line {first.rows[0].line}.", student.rows[0])
        if first is not student:
            merged[student.keys] = replace(first, rows=first.rows + student.rows)
    return tuple(merged.values())


def choose_column(sheet: Sheet, wanted: str | None, titles: Sequence[str]) -> Column:
    """The column for the scores.

    It is the one that is `wanted`; or else the only one, or the only one that is named for one of the `titles`.
    """
    table, columns = sheet.table, sheet.form.columns
    if not columns:
        raise InputError(
            f"{table.name} has no column that takes points. Add the assignment to the gradebook, and download it again."
        )
    if wanted is None:
        found = [c for c in columns if len(columns) == 1 or any(_has_words(c.title, title) for title in titles)]
    else:
        wanted = wanted.strip()
        found = (
            [c for c in columns if wanted in (table.headings[c.at], c.title)]
            or [c for c in columns if words(wanted) in (words(table.headings[c.at]), words(c.title), [c.id])]
            or [c for c in columns if _has_words(c.title, wanted)]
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


def _has_words(title: str, part: str) -> bool:
    """Whether the title contains the part as whole words, so that "Lab 1" is not in "Lab 10"."""
    return bool(words(part)) and f" {' '.join(words(part))} " in f" {' '.join(words(title))} "
