"""Reading the class list, from a spreadsheet or a platform's gradebook."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.base.errors import InputError
from grader.base.values.person import Person
from grader.classroom.platforms.registry import person_on_any_sheet
from grader.classroom.sheets.cells import tidy_cell
from grader.classroom.sheets.person_columns import EMAIL, PersonColumns, column_kinds, email_in, is_remark
from grader.classroom.sheets.table import SheetRow, Table
from grader.classroom.sheets.table_file import Say, read_table, unheard

_FORM = 'Give a CSV or .xlsx file, with a heading row that has a column such as "Name", "Email", "Username" or "ID".'


def read_roster(path: Path, say: Say = unheard) -> tuple[Person, ...]:
    table = read_table(path, "roster", _FORM, _likeness, say)
    people = _under_heading(table) if table.headings else _without_heading(table)
    # A row that is repeated with its id is one student in two sections; a repeated bare name may be two students.
    seen: set[Person] = set()
    distinct = []
    for person in people:
        if person not in seen or person == Person(person.name):
            distinct.append(person)
        seen.add(person)
    if not distinct:
        raise InputError(f"The roster {table.name} lists no students. {_FORM}")
    return tuple(distinct)


def _likeness(row: Sequence[str]) -> float:
    """How much a row looks like the heading: by the kinds of column that it names, and then by its width.

    The width lets a heading win over a title such as "Students".
    """
    known = len(set(column_kinds(row)) - {""})
    return known and known + len(row) / (len(row) + 1)


def _under_heading(table: Table) -> list[Person]:
    columns, people = PersonColumns(table.headings), []
    for row in table.rows:
        cells = row.cells
        if is_remark(cells):
            continue
        if table.overflows(row):
            if columns.kinds != ["name"]:
                raise InputError(f"{table.name}:{row.line}: {table.too_long(row)}")
            # In a list of names alone, that is just "Last, First" without quotation marks.
            cells = (", ".join(filter(None, cells)),)
        people.append(person_on_any_sheet(columns, cells))
    return list(filter(None, people))


def _without_heading(table: Table) -> list[Person]:
    """Reads a list with no heading, telling each cell by its form: an email, an id or a name.

    It is refused if the first row may be a heading in unknown words, or a row has too many cells to tell apart.
    """
    if _has_an_unknown_heading(table.rows):
        raise table.fault("cannot tell which columns name the students.", table.rows[0])
    people = []
    for row in table.rows:
        cells = [cell for cell in map(tidy_cell, row.cells) if cell]
        emails = list(filter(None, map(email_in, cells)))
        texts = list(filter(None, (EMAIL.sub("", cell).strip("<> ") for cell in cells)))
        ids = tuple(text for text in texts if re.search(r"\d", text) and " " not in text)
        names = [text for text in texts if text not in ids]
        has_unknown_columns = len(names) > 2 or (len(cells) > 2 and not (emails or ids))
        if has_unknown_columns:
            raise table.fault("cannot tell which columns name the students.", row)
        if cells:
            people.append(Person(", ".join(names) or None, next(iter(emails), None), ids=ids))
    return people


def _has_an_unknown_heading(rows: Sequence[SheetRow]) -> bool:
    """Whether the first row is a heading in unknown words: it alone of several columns has no email or number."""
    if len(rows) < 2 or len(rows[0].cells) < 2:
        return False
    return [bool(re.search(r"[@\d]", "".join(row.cells))) for row in rows[:2]] == [False, True]
