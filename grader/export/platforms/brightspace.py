"""Brightspace: `OrgDefinedId` or `Username`, `Title Points Grade <Numeric MaxPoints:10>` and a closing `#`."""

import re
from collections.abc import Iterator, Sequence

from grader.export.columns import Column, SheetForm
from grader.export.table import Table
from grader.intake.name_forms import bare

_KEYS = ("OrgDefinedId", "Username")
_ENDING = "End-of-Line Indicator"
_ITEM = re.compile(r"(?P<title>.+?)\s+Points\s+Grade\s*(?:<\s*Numeric\b(?P<details>.*)>)?", re.I | re.S)
_MAXIMUM = re.compile(r"MaxPoints:\s*(\S+)", re.I)


def recognises(headings: Sequence[str]) -> bool:
    names = set(map(bare, headings))
    return bare(_ENDING) in names or (bool(names & set(map(bare, _KEYS))) and any(map(_ITEM.fullmatch, headings)))


def form_of(table: Table) -> SheetForm:
    keys = {at: table.headings[at] for at in map(table.find, _KEYS) if at is not None}
    if not keys:
        raise table.fault('there is no column "OrgDefinedId" or "Username", by which Brightspace finds a student.')
    # Brightspace asks that names and emails be left out of an import.
    return SheetForm(
        platform="brightspace",
        columns=tuple(_columns(table)),
        students=table.rows,
        keys=tuple(keys),
        before=keys,
        ending=(_ENDING, "#"),
    )


def _columns(table: Table) -> Iterator[Column]:
    for at, heading in enumerate(table.headings):
        item = _ITEM.fullmatch(heading)
        if item:
            maximum = _MAXIMUM.search(item["details"] or "")
            yield Column(at, item["title"], maximum[1] if maximum else "")
