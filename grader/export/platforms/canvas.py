"""Canvas: the columns of the student up to `Section`, then a column `Title (id)` for each assignment."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.domain.text import one_line, plain
from grader.export.columns import Column, SheetForm
from grader.export.points import read_points
from grader.export.table import SheetRow, Table
from grader.intake.name_forms import bare
from grader.intake.rows import tidy_cell, whole_identifier

# Canvas reads these by their place, so the upload has them in this order.
_IDENTITY = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account"),
    "Section",
)
_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*\((?P<id>\d+)\)", re.S)
_TOTAL = re.compile(r"(?:Current|Final|Override) (?:Score|Points|Grade)")


def recognises(headings: Sequence[str]) -> bool:
    names = set(map(bare, headings))
    return {"id", "section"} <= names and ("student" in names or {"lastname", "firstname"} <= names)


def form_of(table: Table) -> SheetForm:
    places = {name: table.find(name) for name in _IDENTITY}
    identity = {at: name for name, at in places.items() if at is not None}
    name, key = next(iter(identity)), next(at for at in identity if identity[at] == "ID")
    preamble = [
        row for row in table.rows if bare(row.cells[name]) == "pointspossible" and not tidy_cell(row.cells[key])
    ]
    students = tuple(_with_whole_id(table, row, key) for row in table.rows if row not in preamble)
    maxima = preamble[0].cells if preamble else ("",) * len(table.headings)
    return SheetForm(
        platform="canvas",
        columns=tuple(column for column in _columns(table, maxima) if column.at not in identity),
        students=students,
        keys=(key,),
        before=identity,
        preamble=tuple(preamble[:1]),
        ids={row.line: row.cells[key] for row in students},
    )


def _with_whole_id(table: Table, row: SheetRow, key: int) -> SheetRow:
    """Canvas would take an id that a spreadsheet has turned into 41,001 for that of user 41."""
    number = whole_identifier(tidy_cell(row.cells[key]))
    if not re.fullmatch(r"[0-9]*", number):
        raise table.fault(f'the ID "{one_line(row.cells[key])}" is not a whole number.', row)
    return replace(row, cells=(*row.cells[:key], number.lstrip("0"), *row.cells[key + 1 :]))


def _columns(table: Table, maxima: Sequence[str]) -> Iterator[Column]:
    for at, (heading, maximum) in enumerate(zip(table.headings, maxima, strict=True)):
        if _TOTAL.search(heading) or maximum.startswith("("):
            continue
        found = _ASSIGNMENT.fullmatch(heading)
        if found:
            yield Column(at, found["title"], maximum, found["id"])
        elif _ASSIGNMENT.fullmatch(plain(heading)):
            raise table.fault(f'Canvas would not find the id in the retyped heading "{one_line(heading)}".')
        elif read_points(maximum) is not None:
            yield Column(at, heading, maximum)
