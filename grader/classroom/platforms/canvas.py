"""Canvas: its download, and its sheet of grades.

In the download: `name[_LATE]_userId_attachmentId_file`, or `[LATE_]anon_id_...` when marking is anonymous.
A group's hand-in has the group's name, and the id of one member.

In the sheet: the columns of the student up to `Section`, then a column `Title (id)` for each assignment.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.base.text import one_line, plain
from grader.base.values.submission import Origin
from grader.classroom.platforms.upload import Upload, label
from grader.classroom.sheets.columns import Column, SheetForm
from grader.classroom.sheets.name_forms import bare
from grader.classroom.sheets.points import read_points
from grader.classroom.sheets.rows import tidy_cell, whole_identifier
from grader.classroom.sheets.table import SheetRow, Table
from grader.engine.hand_in.file_names import is_named_for
from grader.engine.hand_in.tree import Node

_FILE = r"_(?:(?P<attachment>\d{1,20})_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+){_FILE}")
_NAMED = re.compile(rf"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>\d{{1,20}}){_FILE}")
_NUMBERED_GROUP = re.compile(rf"(?P<name>.+?_\d{{1,20}})(?P<late>_LATE|_late)?_(?P<id>\d{{1,20}}){_FILE}")
_YEAR = re.compile(r"20[2-9]\d")
_DATE = re.compile(r"20\d\d_?(?:0[1-9]|1[0-2])_?(?:0[1-9]|[12]\d|3[01])")

# Canvas reads these by their place, so the upload has them in this order.
_IDENTITY = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account"),
    "Section",
)
_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*\((?P<id>\d+)\)", re.S)
_TOTAL = re.compile(r"(?:Current|Final|Override) (?:Score|Points|Grade)")


# The download.


def uploads(nodes: list[Node], programs: tuple[str, ...]) -> list[Upload]:
    matches = [(node, found) for node in nodes if (found := _parse(node.name))]
    matches = _with_numbered_groups(matches)
    if not _convincing([found for _, found in matches], programs):
        return []
    return [
        Upload(
            label(found["name"], found["id"]),
            Origin("canvas", None if found.re is _ANONYMOUS else found["name"], found["id"], late=bool(found["late"])),
            node,
            found["file"] or found["page"],
            rank=int(found["attachment"] or 0),
        )
        for node, found in matches
    ]


def _parse(name: str) -> re.Match[str] | None:
    return _ANONYMOUS.fullmatch(name) or _NAMED.fullmatch(name)


def _with_numbered_groups(matches: list[tuple[Node, re.Match[str]]]) -> list[tuple[Node, re.Match[str]]]:
    """Three numbers in a row can be read in two ways: team_1_41001_900101_a.py, but name_41001_900101_1_a.py.

    Canvas numbers attachments in order, so those of one assignment are about equally long, and no two are the same.
    Where that does not decide, a short first number belongs to the name.
    """
    others = {}
    for node, found in matches:
        other = _NUMBERED_GROUP.fullmatch(node.name)
        may_be_read_so = found.re is _NAMED and not found["late"]
        if other and may_be_read_so and other["id"] == found["attachment"]:
            others[node] = other
    certain = [len(found["attachment"]) for node, found in matches if found["attachment"] and node not in others]
    usual = max(set(certain), key=certain.count, default=None)
    third_numbers = Counter(other["attachment"] for other in others.values())
    result = []
    for node, found in matches:
        other = others.get(node)
        is_repeated = other and other["attachment"] and third_numbers[other["attachment"]] > 1
        if other and not is_repeated and _first_is_of_the_name(found["id"], other["id"], other["attachment"], usual):
            result.append((node, other))
        else:
            result.append((node, found))
    return result


def _first_is_of_the_name(first: str, second: str, third: str | None, usual: int | None) -> bool:
    """`usual` is the length of the other attachments' ids. A text or a link has no attachment, and so no `third`."""
    is_short = len(first) <= 3 or _YEAR.fullmatch(first) is not None
    if third is None:
        return is_short and len(first) < len(second)
    if len(third) < 3 or (_DATE.fullmatch(third) and len(first) > 1):
        return False
    if usual and len(second) != len(third):
        return abs(len(third) - usual) < abs(len(second) - usual)
    return is_short and len(first) <= len(second) <= len(third) + 1


def name_before(user: str, path: str) -> str | None:
    """The student's or the group's name in a file of the download."""
    found = re.match(rf"(.+?)(?:_LATE|_late)?_{re.escape(user)}_", path.rpartition("/")[2])
    return found[1] if found else None


def _convincing(matches: list[re.Match[str]], programs: tuple[str, ...]) -> bool:
    """People put numbers and dates in file names too. Canvas's are long, and each belongs to one student."""
    students = {(found["name"], found["id"]) for found in matches}
    attached = {(found["id"], found["attachment"]) for found in matches if found["attachment"]}
    if 2 * len({user for _, user in students}) <= len(students):
        return False
    if len(attached) > 1 and len({attachment for _, attachment in attached}) == 1:
        return any(is_named_for(found["file"] or "", programs) for found in matches)
    return any(_telling(found, programs) for found in matches)


def _telling(found: re.Match[str], programs: tuple[str, ...]) -> bool:
    """Whether this name is one that a person would hardly have made up."""
    if found["page"] or found["late"] in ("_LATE", "LATE_"):
        return True
    if _DATE.fullmatch(found["id"]) or _DATE.fullmatch(found["id"] + found["attachment"]):
        return False
    return len(found["attachment"]) >= 3 or is_named_for(found["file"], programs)


# The sheet of grades.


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
