"""The file of `--groups`: a platform's own list of members, or one that was typed.

It has a row for each student, or a row for each group. The last form needs neither a heading nor names for the groups:

    Group,Email            Group,Member 1,Member 2        login1,login2
    A,one@example.edu      A,login1,login2                login3,login4
    A,two@example.edu      B,login3,login4
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.base.errors import InputError
from grader.base.values.person import Person
from grader.classroom.platforms.registry import PLATFORMS, person_on_any_sheet
from grader.classroom.sheets.cells import tidy_cell, whole_identifier
from grader.classroom.sheets.name_forms import bare, words
from grader.classroom.sheets.person_columns import PersonColumns, email_in, first_filled, is_remark
from grader.classroom.sheets.table import Table
from grader.classroom.sheets.table_file import Say, read_table, unheard

_FORM = 'Give a CSV or .xlsx file, with a column "Group" and one such as "Name", "Email", "Username" or "ID".'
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


def read_groups(path: Path, say: Say = unheard) -> tuple[StatedGroup, ...]:
    table = read_table(path, "list of groups", _FORM, _known_headings, say)
    groups = _under_heading(table) if table.headings else _without_heading(table)
    if not groups:
        raise InputError(f"{table.name} lists no groups. {_FORM}")
    return groups


def person_called(text: str) -> Person:
    """The person meant by a cell that may hold a name, a login, an id or an email."""
    email = email_in(text)
    if email:
        return Person(email=email)
    if re.fullmatch(r"#?[\d,.' ]+|Participant \d+", text):
        return Person(ids=(whole_identifier(text.removeprefix("Participant ")),))
    return Person(text)


def _member_columns(heading: Sequence[str]) -> list[int]:
    """The columns that list a group's members, such as "Member 1" or "Students"."""
    return [at for at, cell in enumerate(heading) if _MEMBER.fullmatch(bare(cell))]


def _known_headings(row: Sequence[str]) -> int:
    """How many cells of a row are known headings. One alone, such as "Groups", is a title and counts as 0."""
    columns = PersonColumns(row)
    known = len({*(at for at, kind in enumerate(columns.kinds) if kind), *_member_columns(row), *columns.groups})
    return known if known > 1 else 0


def _under_heading(table: Table) -> tuple[StatedGroup, ...]:
    columns, listing = PersonColumns(table.headings), _member_columns(table.headings)
    if not columns.groups and len(listing) < 2:
        raise InputError(f"{table.name}:{table.heading_line}: no column names the groups. {_FORM}")
    in_one_cell = len(listing) == 1 and columns.names[listing[0]].endswith(("s", "mitglieder"))
    members: dict[str, list[Person]] = defaultdict(list)
    ungrouped = []
    for row in table.rows:
        cells = row.cells
        is_a_footer = (is_remark(cells) and not any(cells[1:])) or bare(cells[0]) in _TOTALS
        if is_a_footer:
            continue
        if listing:
            listed = [cell for at, cell in enumerate(cells) if at in listing or at >= len(table.headings)]
            people = list(_people_in(listed, several=in_one_cell))
        elif table.overflows(row):
            raise InputError(f"{table.name}:{row.line}: {table.too_long(row)}")
        else:
            people = list(filter(None, [person_on_any_sheet(columns, cells)]))
        name = first_filled(cells, columns.groups) or (f"line {row.line}" if len(people) > 1 else "")
        if name:
            members[name] += people
        elif people and not people[0].platform:
            ungrouped.append(row.line)
    if ungrouped and max(map(len, members.values()), default=0) == 1:
        # Merged cells are saved so, and so is a class in which most work alone. A platform's own list has neither.
        cause = "this row has no group. Give the group's name in each member's row."
        raise InputError(f"{table.name}:{ungrouped[0]}: {cause}")
    return _merged(members)


def _without_heading(table: Table) -> tuple[StatedGroup, ...]:
    members: dict[str, list[Person]] = defaultdict(list)
    for row in table.rows:
        first, *others = [cell for cell in map(tidy_cell, row.cells) if cell] or [""]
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


def _merged(members: dict[str, list[Person]]) -> tuple[StatedGroup, ...]:
    """The groups, with those joined whose names differ only in spelling, as "Team 1" and "team1" do."""
    spelt: dict[str, str] = {}
    merged: dict[str, list[Person]] = defaultdict(list)
    for name, people in members.items():
        for platform in PLATFORMS:
            name = platform.group_title(name)
        merged[spelt.setdefault(group_key(name), name)] += people
    return tuple(StatedGroup(name, tuple(dict.fromkeys(people))) for name, people in merged.items() if people)


def group_key(name: str) -> str:
    """A group's name for comparing: without case, spaces or signs, but for those that keep 1.11 apart from 11.1."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words(name))) or name
