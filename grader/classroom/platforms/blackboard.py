"""Blackboard: its download, its sheet of grades and its groups.

In the download: `Assignment_user_attempt_YYYY-MM-DD-HH-MM-SS_file`, with a `.txt` receipt for each attempt.

In the sheet: `Username`, and a column `Title [Total Pts: 10 Score] |id` for each item.

In its list of members: `Group Code`, which is the group's title with `_gc_` for each space, and `User Name`.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from grader.base.text import decode, one_line
from grader.base.values.person import Person
from grader.base.values.submission import Origin
from grader.classroom.platforms.platform import LearningPlatform, Platform, Signature
from grader.classroom.platforms.upload import Upload, label
from grader.classroom.sheets.cells import tidy_cell
from grader.classroom.sheets.columns import Column, SheetForm
from grader.classroom.sheets.name_forms import shared_start
from grader.classroom.sheets.person_columns import PersonColumns, column_kinds
from grader.classroom.sheets.points import read_points
from grader.classroom.sheets.table import Table
from grader.engine.hand_in.size_limits import Refused
from grader.engine.hand_in.tree import File, Node

_NAME = re.compile(
    r"(?P<head>.+?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)(?:_(?P<file>.+)|(?P<receipt>\.txt))?"
)
_RECEIPT = re.compile(r"[^:\n]{1,20}:\s*(?P<name>[^\n]*?)\s*\((?P<user>[^()\n]+)\)[ \t\r]*(?:\n|$)")

_ITEM = re.compile(r"(?P<title>.*?)\s*(?:\[[^\[\]:]*:\s*(?P<points>[^\[\]]*)\])?\s*(?:\|\s*(?P<id>\d+))?", re.S)
_POINTS = re.compile(r"(?P<maximum>\d(?:[\d.,]|\s\d)*)\s*(?P<display>.*)")
_PERCENTAGE = re.compile("p[eo]u?rcent|prozent", re.I)
_USERNAME = ("Username", "Nombre de usuario", "Nom d'utilisateur", "Benutzername", "Gebruikersnaam", "Nome do usuário")


class Blackboard(LearningPlatform):
    name = "blackboard"
    sheet_to_download = 'the gradebook, with Username and a column such as "Quiz 3 [Total Pts: 10] |664617"'

    def uploads(self, nodes: list[Node], programs: tuple[str, ...]) -> list[Upload]:
        matches = [(node, found) for node in nodes if (found := _NAME.fullmatch(node.name))]
        people: dict[str, tuple[str, str]] = {}
        for node, found in sorted(matches, key=lambda pair: pair[0].position):
            if not found["receipt"]:
                continue
            person = _person(node)
            if person and found["head"].endswith(f"_{person[1]}"):
                people[found["head"]] = person
        heads = sorted({found["head"] for _, found in matches})
        # Both the assignment and a username may hold underscores, so the receipts or the other names must tell the cut.
        titles = {head.removesuffix(user) for head, (_, user) in people.items()}
        title = min(titles) if titles else shared_start(heads, "_")
        result = []
        for node, found in matches:
            head = found["head"]
            name, user = people.get(head) or (None, head.removeprefix(title))
            when = f"{found['day']}T{found['time'].replace('-', ':')}"
            origin = Origin("blackboard", name, user, submitted=when)
            result.append(Upload(label(user, None), origin, node, found["file"], attempt=when))
        return result

    def signature(self, origin: Origin) -> Signature:
        return Signature((origin.name,), own_id=origin.id, handles=(origin.id, origin.email))

    def row_for(self, person: Person) -> tuple[str, str | None]:
        student, identifier = Platform().row_for(person)
        return student, next(iter(person.usernames), identifier)

    def group_names(self, origin: Origin) -> tuple[str | None, ...]:
        return origin.name, origin.id

    def group_title(self, cell: str) -> str:
        return cell.replace("_gc_", " ")

    def person_on_sheet(self, person: Person, columns: PersonColumns, row: Sequence[str]) -> Person | None:
        return None if any(username.endswith("_previewuser") for username in person.usernames) else person

    def recognises(self, headings: Sequence[str]) -> bool:
        return len(headings) > 1 and any(re.search(r"\|\s*\d+$|\[Total Pts:.*\]$", text, re.I) for text in headings)

    def form_of(self, table: Table) -> SheetForm:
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

    def says_handed_in(self, grade_cell: str) -> bool:
        """Whether the cell holds words, as it does with "Needs Grading" in the instructor's language."""
        return any(map(str.isalpha, grade_cell))


def _person(receipt: Node) -> tuple[str, str] | None:
    """The name and username on a receipt's first line. None if it is unreadable: the file names then have to do."""
    if not isinstance(receipt, File):
        return None
    with suppress(Refused, OSError):
        found = _RECEIPT.match(decode(receipt.read(2000).partition(b"\n")[0]))
        if found:
            return one_line(found["name"]), found["user"]
    return None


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
