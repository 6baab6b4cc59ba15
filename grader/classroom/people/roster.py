"""The class list, from a spreadsheet or a platform's gradebook."""

import csv
import re
from pathlib import Path

from grader.base.errors import InputError
from grader.base.text import one_line
from grader.base.values.person import Person
from grader.classroom.sheets.name_forms import bare
from grader.classroom.sheets.person_columns import EMAIL, column_kinds, email_in, is_remark, person_in
from grader.classroom.sheets.rows import SEPARATORS, TITLE_ROWS, Rows, filled_rows, read_text, tidy_cell
from grader.classroom.sheets.work_columns import WorkColumns

_FORM = 'Save it as CSV, with a heading row that has a column such as "Name", "Email", "Username" or "ID".'


def read_roster(path: Path) -> tuple[Person, ...]:
    shown = one_line(str(path))
    text = read_text(path, f"roster {shown}", _FORM)
    try:
        people = _people(text, shown)
    except csv.Error as error:
        raise InputError(f"Cannot read the roster {shown}: {error}. {_FORM}") from error
    # A row that is repeated with its id is one student in two sections; a repeated bare name may be two students.
    seen: set[Person] = set()
    distinct = []
    for person in people:
        if person not in seen or person == Person(person.name):
            distinct.append(person)
        seen.add(person)
    if not distinct:
        raise InputError(f"The roster {shown} lists no students. {_FORM}")
    return tuple(distinct)


def _people(text: str, shown: str) -> list[Person]:
    """The text is split at each separator in turn, and the row that looks most like a heading decides between them."""
    tables = [filled_rows(text, separator) for separator in SEPARATORS]
    candidates = [(rows, at) for rows in tables for at in range(min(len(rows), TITLE_ROWS))]
    rows, at = max(candidates, key=lambda place: _likeness(place[0][place[1]][1]), default=([], 0))
    heading = rows[at][1] if rows else []
    kinds = column_kinds(heading)
    if not any(kinds):
        return _without_heading(tables, shown)
    bare_heading = [bare(cell) for cell in heading]
    work_columns = WorkColumns(heading)
    people = []
    for line, row in rows[at + 1 :]:
        if row == heading or is_remark(row):
            continue
        if any(row[len(heading) :]):
            row = _rejoined(row, kinds, f"{shown}:{line}")
        if any(cell.count("\n") > 1 for cell, kind in zip(row, kinds, strict=False) if kind):
            raise InputError(f"{shown}:{line}: a quotation mark in this row is not closed. Close it or remove it.")
        person = person_in(row, kinds, bare_heading)
        if person:
            people.append(work_columns.add_to(person, row))
    return people


def _likeness(row: list[str]) -> tuple[int, int]:
    """How much a row looks like the heading."""
    known = len(set(column_kinds(row)) - {""})
    return known, len(row) if known else 0


def _rejoined(row: list[str], kinds: list[str], where: str) -> list[str]:
    """A row with too many cells. In a list of names alone, that is just "Last, First" without quotation marks."""
    if kinds == ["name"]:
        return [", ".join(cell for cell in row if cell)]
    raise InputError(
        f"{where}: this row has {len(row)} cells, but the heading has {len(kinds)}."
        ' Put a value that holds the separator in quotation marks, as in "Last, First".'
    )


def _without_heading(tables: list[Rows], shown: str) -> list[Person]:
    """A bare list has one student on a line. With more columns, an email must show that the first row is a student."""
    rows = max(tables, key=lambda rows: sum(len(row) for _, row in rows))
    people = []
    for line, row in rows:
        cells = [cell for cell in map(tidy_cell, row) if cell]
        emails = list(filter(None, map(email_in, cells)))
        texts = list(filter(None, (EMAIL.sub("", cell).strip("<> ") for cell in cells)))
        ids = tuple(text for text in texts if re.search(r"\d", text) and " " not in text)
        names = [text for text in texts if text not in ids]
        has_unknown_columns = len(names) > 2 or (len(cells) > 2 and not (emails or ids))
        if has_unknown_columns or _is_an_unknown_heading(row, rows, line):
            raise InputError(f"{shown}:{line}: cannot tell which columns name the students. {_FORM}")
        if cells:
            people.append(Person(", ".join(names) or None, next(iter(emails), None), ids=ids))
    return people


def _is_an_unknown_heading(row: list[str], rows: Rows, line: int) -> bool:
    """Whether this first row is a heading in unknown words: it alone of several columns has no email or number."""
    if line != rows[0][0] or len(row) < 2 or len(rows) < 2:
        return False
    return [bool(re.search(r"[@\d]", "".join(cells))) for _, cells in rows[:2]] == [False, True]
