"""Blackboard: `Username`, and a column `Title [Total Pts: 10 Score] |id` for each item."""

import re
from collections.abc import Iterator, Sequence

from grader.export.columns import Column, SheetForm
from grader.export.points import read_points
from grader.export.table import Table
from grader.intake.person_columns import column_kinds
from grader.intake.rows import tidy_cell

_ITEM = re.compile(r"(?P<title>.*?)\s*(?:\[[^\[\]:]*:\s*(?P<points>[^\[\]]*)\])?\s*(?:\|\s*(?P<id>\d+))?", re.S)
_POINTS = re.compile(r"(?P<maximum>\d(?:[\d.,]|\s\d)*)\s*(?P<display>.*)")
_PERCENTAGE = re.compile("p[eo]u?rcent|prozent", re.I)
_USERNAME = ("Username", "Nombre de usuario", "Nom d'utilisateur", "Benutzername", "Gebruikersnaam", "Nome do usuário")


def recognises(headings: Sequence[str]) -> bool:
    return len(headings) > 1 and any(re.search(r"\|\s*\d+$|\[Total Pts:.*\]$", text, re.I) for text in headings)


def form_of(table: Table) -> SheetForm:
    key = table.find(*_USERNAME)
    if key is None:
        raise table.fault('there is no column "Username", by which Blackboard finds a student.')
    kinds = column_kinds(["" if re.search(r"[\[|]", heading) else heading for heading in table.headings])
    return SheetForm(
        platform="blackboard",
        columns=tuple(_columns(table)),
        students=table.rows,
        keys=(key,),
        before={at: table.headings[at] for at, kind in enumerate(kinds) if kind or at == key},
        ids={row.line: tidy_cell(row.cells[key]) for row in table.rows},
    )


def _columns(table: Table) -> Iterator[Column]:
    for at, heading in enumerate(table.headings):
        item = _ITEM.fullmatch(heading)
        assert item
        # A calculated column has words before its number, as in "up to 100", and so does not match.
        points = _POINTS.fullmatch(item["points"] or "")
        if item["points"] is None and item["id"]:
            yield Column(at, item["title"], id=item["id"])
        elif points:
            # In a column that shows percentages, a number may be taken for points or for a percentage.
            unsure = _PERCENTAGE.match(points["display"]) and read_points(points["maximum"]) != 100
            yield Column(at, item["title"], "" if unsure else points["maximum"], item["id"] or "")
