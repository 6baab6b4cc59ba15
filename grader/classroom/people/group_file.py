"""The file of `--groups`: Canvas's export of a group set, or one that was typed.

It has a row for each student, or a row for each group. The last form needs neither a heading nor names for the groups:

    Group,Email            Group,Member 1,Member 2        login1,login2
    A,one@example.edu      A,login1,login2                login3,login4
    A,two@example.edu      B,login3,login4
"""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from grader.base.errors import InputError
from grader.base.text import one_line
from grader.base.values.person import Person
from grader.classroom.sheets.name_forms import bare, words
from grader.classroom.sheets.person_columns import column_kinds, email_in, is_remark, person_in
from grader.classroom.sheets.rows import (
    SEPARATORS,
    TITLE_ROWS,
    Rows,
    filled_rows,
    read_text,
    tidy_cell,
    whole_identifier,
)
from grader.classroom.sheets.work_columns import WorkColumns

_FORM = 'Save it as CSV, with a column "Group" and one such as "Name", "Email", "Username" or "ID".'
_TOTALS = ("total", "totals")
_MEMBER = re.compile(r"(?:group|team)?(?:members?|partners?|mitglied(?:er)?|students)\d*|(?:student|name|email)\d+")


@dataclass(frozen=True)
class StatedGroup:
    """A group as a groups file lists it.

    Where the file has no headings, `name` is just the first cell of the row, which `may_be_a_member` instead.
    """

    name: str
    members: tuple[Person, ...]
    may_be_a_member: bool = False


def read_groups(path: Path) -> tuple[StatedGroup, ...]:
    shown = one_line(str(path))
    text = read_text(path, f"list of groups {shown}", _FORM)
    try:
        tables = [filled_rows(text, separator) for separator in SEPARATORS]
    except csv.Error as error:
        raise InputError(f"Cannot read the list of groups {shown}: {error}. {_FORM}") from error
    starts = [rows[at:] for rows in tables for at in range(min(len(rows), TITLE_ROWS))]
    headed = max(starts, key=lambda rows: _known_headings(rows[0][1]), default=[])
    if headed and _known_headings(headed[0][1]):
        groups = _under_heading(headed, shown)
    else:
        groups = _without_heading(max(tables, key=lambda rows: sum(len(row) > 1 for _, row in rows)), shown)
    if not groups:
        raise InputError(f"{shown} lists no groups. {_FORM}")
    return groups


def person_called(text: str) -> Person:
    """The person meant by a cell that may hold a name, a login, an id or an email."""
    email = email_in(text)
    if email:
        return Person(email=email)
    if re.fullmatch(r"#?[\d,.' ]+|Participant \d+", text):
        return Person(ids=(whole_identifier(text.removeprefix("Participant ")),))
    return Person(text)


def _member_columns(heading: list[str]) -> list[int]:
    return [at for at, cell in enumerate(heading) if _MEMBER.fullmatch(bare(cell))]


def _known_headings(row: list[str]) -> int:
    """One alone, such as "Groups" or "Students", is a title."""
    named = {at for at, kind in enumerate(column_kinds(row)) if kind}
    known = len({*named, *_member_columns(row), *WorkColumns(row).groups})
    return known if known > 1 else 0


def _under_heading(rows: Rows, shown: str) -> tuple[StatedGroup, ...]:
    heading_line, heading = rows[0]
    work_columns, columns = WorkColumns(heading), _member_columns(heading)
    kinds, names = column_kinds(heading), [bare(cell) for cell in heading]
    if not work_columns.groups and len(columns) < 2:
        raise InputError(f"{shown}:{heading_line}: no column names the groups. {_FORM}")
    in_one_cell = len(columns) == 1 and names[columns[0]].endswith(("s", "mitglieder"))
    members: dict[str, list[Person]] = defaultdict(list)
    ungrouped = []
    for line, row in rows[1:]:
        is_a_footer = (is_remark(row) and not any(row[1:])) or bare(row[0]) in _TOTALS
        if row == heading or is_a_footer:
            continue
        _refuse_open_quote(row, f"{shown}:{line}")
        if columns:
            cells = [cell for at, cell in enumerate(row) if at in columns or at >= len(heading)]
            people = list(_people_in(cells, several=in_one_cell))
        elif any(row[len(heading) :]):
            raise InputError(
                f"{shown}:{line}: this row has {len(row)} cells, but the heading has {len(heading)}."
                ' Put a value that holds the separator in quotation marks, as in "Last, First".'
            )
        else:
            people = list(filter(None, [person_in(row, kinds, names)]))
        name = work_columns.add_to(Person(), row).group
        if not name and len(people) > 1:
            name = f"line {line}"
        if name:
            members[name] += people
        elif people:
            ungrouped.append(line)
    has_only_groups_of_one = max(map(len, members.values()), default=0) == 1
    is_canvas_export = "canvasuserid" in names
    if ungrouped and has_only_groups_of_one and not is_canvas_export:
        # Merged cells are saved so, and so is a class in which most work alone.
        raise InputError(f"{shown}:{ungrouped[0]}: this row has no group. Give the group's name in each member's row.")
    return _merged(members)


def _without_heading(rows: Rows, shown: str) -> tuple[StatedGroup, ...]:
    members: dict[str, list[Person]] = defaultdict(list)
    for line, row in rows:
        _refuse_open_quote(row, f"{shown}:{line}")
        first, *others = [cell for cell in map(tidy_cell, row) if cell] or [""]
        if others and bare(first) not in _TOTALS:
            members[first] += _people_in(others, several=False)
    return tuple(replace(group, may_be_a_member=True) for group in _merged(members))


def _people_in(cells: list[str], *, several: bool) -> Iterator[Person]:
    """The people that the cells name.

    In a cell for `several`, a comma parts them only if nothing else does, since it may stand inside a name.
    """
    for cell in cells:
        parts = re.split(r"[;\n]| & | \+ | and ", cell)
        if several and len(parts) == 1:
            parts = re.split(r"(?<!\d),|,(?!\d{3}\b)", cell)
        yield from (person_called(text) for text in map(tidy_cell, parts) if text)


def _refuse_open_quote(row: list[str], where: str) -> None:
    if any(re.search(r"\n.*[,;\t].*(?:\n|$)", cell) for cell in row):
        raise InputError(f"{where}: a quotation mark in this row is not closed. Close it or remove it.")


def _merged(members: dict[str, list[Person]]) -> tuple[StatedGroup, ...]:
    """Someone who types "Team 1" in one row types "team1" in the next."""
    spelt: dict[str, str] = {}
    merged: dict[str, list[Person]] = defaultdict(list)
    for name, people in members.items():
        merged[spelt.setdefault(group_key(name), name)] += people
    return tuple(StatedGroup(name, tuple(dict.fromkeys(people))) for name, people in merged.items() if people)


def group_key(name: str) -> str:
    """A group's name for comparing: without case, spaces or signs, but for those that keep 1.11 apart from 11.1."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words(name))) or name
