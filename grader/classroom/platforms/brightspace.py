"""Brightspace: its download, its sheet of grades and its groups.

In the download: `userId-folderId - Name - Dec 5, 2024 1149 AM`, as a folder or followed by ` - file`. A group's
hand-in has the group's number, and `Group - Sender` for the name.

In the sheet: `OrgDefinedId` or `Username`, `Title Points Grade <Numeric MaxPoints:10>` and a closing `#`.
"""

import re
from collections.abc import Iterator, Sequence

from grader.base.values.person import Person
from grader.base.values.submission import Origin
from grader.base.values.times import read_time
from grader.classroom.platforms.platform import LearningPlatform, Signature
from grader.classroom.platforms.upload import Upload, label
from grader.classroom.sheets.columns import Column, SheetForm
from grader.classroom.sheets.name_forms import bare, handle
from grader.classroom.sheets.table import Table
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


class Brightspace(LearningPlatform):
    name = "brightspace"
    sheet_to_download = "Grades > Export, with OrgDefinedId or Username, and End-of-Line Indicator"

    def uploads(self, nodes: list[Node], programs: tuple[str, ...]) -> list[Upload]:
        matches = [(node, found) for node in nodes if (found := _NAME.fullmatch(node.name))]
        matches = [(node, found) for node, found in matches if found["file"] or isinstance(node, Folder)]
        # One of the two numbers is the assignment's, and is the same for everybody.
        firsts, seconds, names = ({found[part] for _, found in matches} for part in ("first", "second", "name"))
        only_second_varies = len(firsts) == 1 and len(seconds) > 1 and len(names) > 1
        user = "second" if only_second_varies else "first"
        # Any member may send a group's next attempt, so the first sender's name stays on its row.
        by_time = sorted((found for _, found in matches), key=lambda found: read_time(found["when"]) or "")
        first_name = {_author(found, user): found["name"] for found in reversed(by_time)}
        result = []
        for node, found in matches:
            when = read_time(found["when"])
            origin = Origin("brightspace", found["name"], found[user], submitted=when or found["when"])
            student = label(first_name[_author(found, user)], found[user])
            doubt = None if when else _UNORDERED
            result.append(Upload(student, origin, node, found["file"], attempt=when or found["when"], doubt=doubt))
        return result

    def signature(self, origin: Origin) -> Signature:
        before, name = _split_name(origin.name)
        return Signature((name, origin.name), own_id=origin.id, handles=(origin.email,), numbers=(before,))

    def lasting_signs(self, origin: Origin) -> list[object]:
        before, _ = _split_name(origin.name)
        return [(origin.id, before)] if before else []

    def group_names(self, origin: Origin) -> tuple[str | None, ...]:
        return origin.name, _split_name(origin.name)[0]

    def looks_like_a_groups(self, hand_in: str, origin: Origin, author: Person | None) -> bool:
        before, _ = _split_name(origin.name)
        if not before:
            return super().looks_like_a_groups(hand_in, origin, author)
        own = (*author.ids, *author.usernames, author.email or "") if author else ()
        is_theirs = any(handle(before) in (handle(key), handle(key.partition("@")[0])) for key in own)
        return not (is_theirs or _is_student_number(before))

    def recognises(self, headings: Sequence[str]) -> bool:
        names = set(map(bare, headings))
        return bare(_ENDING) in names or (bool(names & set(map(bare, _KEYS))) and any(map(_ITEM.fullmatch, headings)))

    def form_of(self, table: Table) -> SheetForm:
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


def _author(found: re.Match[str], user: str) -> tuple[str, str]:
    """A key that is the same for all the attempts of one student or group."""
    return found[user], _split_name(found["name"])[0] or found["name"]


def _split_name(name: str | None) -> tuple[str | None, str | None]:
    """Splits "Label - Name" into its label, if any, and the name.

    The label is the student's number, which some sites add, or the name of the group on a group's hand-in.
    """
    label, _, own = (name or "").rpartition(" - ")
    if label and _is_student_number(own):
        label, own = own, label
    return label or None, own or None


def _is_student_number(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z]{0,3}\d{4,}[A-Za-z]?", text) is not None


def _columns(table: Table) -> Iterator[Column]:
    for at, heading in enumerate(table.headings):
        item = _ITEM.fullmatch(heading)
        if item:
            maximum = _MAXIMUM.search(item["details"] or "")
            yield Column(at, item["title"], maximum[1] if maximum else "")
