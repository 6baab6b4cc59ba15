"""Brightspace: its download, and its sheet of grades.

In the download: `userId-folderId - Name - Dec 5, 2024 1149 AM`, as a folder or followed by ` - file`.

In the sheet: `OrgDefinedId` or `Username`, `Title Points Grade <Numeric MaxPoints:10>` and a closing `#`.
"""

import re
from collections.abc import Iterator, Sequence

from grader.base.values.submission import Origin
from grader.classroom.platforms.upload import Upload, label
from grader.classroom.sheets.columns import Column, SheetForm
from grader.classroom.sheets.name_forms import bare
from grader.classroom.sheets.table import Table
from grader.classroom.sheets.times import read_time
from grader.engine.hand_in.tree import Folder, Node

_NAME = re.compile(
    r"(?P<first>\d+)-(?P<second>\d+) - (?P<name>.+?) ?- "
    r"(?P<when>(?:(?! - ).){0,20}\b20\d\d\b(?:(?! - ).){3,24})(?: - (?P<file>.+))?"
)
_UNORDERED = "The times of the attempts could not be read, so the one that was graded may not be the latest."

_KEYS = ("OrgDefinedId", "Username")
_ENDING = "End-of-Line Indicator"
_ITEM = re.compile(r"(?P<title>.+?)\s+Points\s+Grade\s*(?:<\s*Numeric\b(?P<details>.*)>)?", re.I | re.S)
_MAXIMUM = re.compile(r"MaxPoints:\s*(\S+)", re.I)


# The download.


def uploads(nodes: list[Node]) -> list[Upload]:
    matches = [(node, found) for node in nodes if (found := _NAME.fullmatch(node.name))]
    matches = [(node, found) for node, found in matches if found["file"] or isinstance(node, Folder)]
    # One of the two numbers is the assignment's, and is the same for everybody.
    firsts, seconds, names = ({found[part] for _, found in matches} for part in ("first", "second", "name"))
    only_second_varies = len(firsts) == 1 and len(seconds) > 1 and len(names) > 1
    user = "second" if only_second_varies else "first"
    result = []
    for node, found in matches:
        when = read_time(found["when"])
        origin = Origin("brightspace", found["name"], found[user], submitted=when or found["when"])
        student = label(found["name"], found[user])
        doubt = None if when else _UNORDERED
        result.append(Upload(student, origin, node, found["file"], attempt=when or found["when"], doubt=doubt))
    return result


def split_name(name: str | None) -> tuple[str | None, str | None]:
    """Some sites put the student's number before the name, and a group's hand-in has the group's name there."""
    label, _, own = (name or "").rpartition(" - ")
    if label and is_student_number(own):
        label, own = own, label
    return label or None, own or None


def is_student_number(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z]{0,3}\d{4,}[A-Za-z]?", text) is not None


# The sheet of grades.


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
