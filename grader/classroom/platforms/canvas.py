"""Canvas: its download, its sheet of grades, its groups and its upload of feedback.

In the download: `name[_LATE]_userId_attachmentId_file`, or `[LATE_]anon_id_...` when marking is anonymous.
A group's hand-in has the group's name, and the id of one member.

In the sheet: the columns of the student up to `Section`, then a column `Title (id)` for each assignment.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.base.text import one_line, plain
from grader.base.values.person import Person
from grader.base.values.submission import Origin
from grader.classroom.platforms.feedback_files import PAGE, Feedback, NamedFile, Undeliverable, tarred, zipped
from grader.classroom.platforms.platform import LearningPlatform
from grader.classroom.platforms.upload import Upload, label
from grader.classroom.sheets.cells import tidy_cell, whole_identifier
from grader.classroom.sheets.columns import Column, SheetForm
from grader.classroom.sheets.name_forms import bare, spellings, without_a_middle_name, words
from grader.classroom.sheets.person_columns import PersonColumns
from grader.classroom.sheets.points import read_points
from grader.classroom.sheets.table import SheetRow, Table
from grader.engine.hand_in.file_names import is_named_for, source_name, stem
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
_ATTACHMENT = re.compile(r"(?:(?:LATE_)?anon_[A-Za-z0-9]+|.*?_\d+)_\d+_(?P<own>.+)")
_TAR = re.compile(r"\.(?:tar|t(?P<short>gz)|tar(?:-\d+)?\.(?P<long>gz|bz2|xz))$", re.I)


class Canvas(LearningPlatform):
    name = "canvas"
    where_times_are = "Canvas's download gives no times. Use Canvas's own late policy."
    sheet_to_download = "Grades > Export, with the columns Student, ID and Section"
    feedback_is_for = 'for Canvas\'s "Re-Upload Submissions"'

    def uploads(self, nodes: list[Node], programs: tuple[str, ...]) -> list[Upload]:
        matches = [(node, found) for node in nodes if (found := _parse(node.name))]
        matches = _with_numbered_groups(matches)
        if not _is_a_canvas_download([found for _, found in matches], programs):
            return []
        return [
            Upload(
                label(found["name"], found["id"]),
                Origin(
                    "canvas", None if found.re is _ANONYMOUS else found["name"], found["id"], late=bool(found["late"])
                ),
                node,
                found["file"] or found["page"],
                rank=int(found["attachment"] or 0),
            )
            for node, found in matches
        ]

    def is_anonymous(self, origin: Origin) -> bool:
        return not origin.name

    def is_a_test_account(self, origin: Origin) -> bool:
        return origin.name in ("studenttest", "teststudent")

    def shown_name(self, origin: Origin, person: Person) -> str | None:
        """Prefers the roster's name, since Canvas squeezes a name into one lower-case word."""
        return person.name or origin.name

    def lasting_signs(self, origin: Origin) -> list[object]:
        """The files' names, also without the user's id, since a group's next download may carry another member's."""
        attachments = [name for name in origin.files if not name.endswith(("_text.html", "_link.html"))]
        signs: list[object] = [*origin.files, *(name.replace(f"_{origin.id}_", "_", 1) for name in attachments)]
        return [*signs, (origin.group, origin.members)] if origin.members else signs

    def row_for(self, person: Person) -> tuple[str, str | None]:
        student, identifier = super().row_for(person)
        if person.platform == self.name:
            student = label(re.sub(r"\W", "", (person.name or "").lower()), identifier)
        return student, identifier

    def group_names(self, origin: Origin) -> tuple[str | None, ...]:
        """The name at the start of the hand-in's files, since the origin may have the roster's name by now."""
        in_the_file = _name_before(origin.id, origin.files[0]) if origin.files and origin.id else None
        return (in_the_file or origin.name,)

    def looks_like_a_groups(self, hand_in: str, origin: Origin, author: Person | None) -> bool:
        if not (author and author.name and origin.name):
            return super().looks_like_a_groups(hand_in, origin, author)
        name = bare(self.group_names(origin)[0] or "")
        return name not in spellings(author.name) | without_a_middle_name(author.name)

    def knows_the_group(self, origin: Origin, members: Sequence[Person]) -> bool:
        return all(self.looks_like_a_groups("", origin, member) for member in members)

    def person_on_sheet(self, person: Person, columns: PersonColumns, row: Sequence[str]) -> Person | None:
        is_a_gradebook = "id" in columns.names and not {"sisuserid", "sisloginid"}.isdisjoint(columns.names)
        heading = "id" if is_a_gradebook else "canvasuserid"
        if heading not in columns.names:
            return person
        # Canvas puts rows about the columns under the heading, and its Test Student at the end.
        if not (person.ids or person.usernames) or sorted(words(person.name or "")) == ["student", "test"]:
            return None
        identifier = whole_identifier(tidy_cell(row[columns.names.index(heading)]))
        return replace(person, platform=self.name, platform_id=identifier or None)

    def recognises(self, headings: Sequence[str]) -> bool:
        names = set(map(bare, headings))
        return {"id", "section"} <= names and ("student" in names or {"lastname", "firstname"} <= names)

    def form_of(self, table: Table) -> SheetForm:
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

    def refuses(self, grade_cell: str) -> str | None:
        return "N/A on the sheet: not assigned to this student, or still anonymous" if grade_cell == "N/A" else None

    def feedback_file(self, origin: Origin, feedback: Feedback) -> NamedFile:
        """The feedback, named as one of the student's own files and of that file's kind.

        Canvas returns it to the student under that name, so it must open as such a file does.
        """
        if origin.share_of:
            raise Undeliverable(f"Canvas returns a file only for {origin.share_of} itself; attach this one by hand")
        names = [path.rpartition("/")[2] for path in origin.files if origin.platform == self.name]
        attached = {name: found["own"] for name in names if (found := _attachment(name, origin.id))}
        entry = stem(feedback.entry.rpartition("/")[2])
        for name in sorted(attached, key=lambda name: (not source_name(name), stem(attached[name]) != entry)):
            returned = _not_a_link(name, attached[name])
            opens_as_text = source_name(name) or name.lower().endswith((".txt", ".md")) or "." not in attached[name]
            if opens_as_text:
                return returned, feedback.text()
            if name.lower().endswith((".zip", ".jar")):
                return returned, zipped([(PAGE, feedback.page())])
            tar = _TAR.search(name)
            if tar:
                return returned, tarred(feedback.page(), (tar["short"] or tar["long"] or "").lower())
        if attached:
            name = min(attached.values())
            raise Undeliverable(f"Canvas would call it {name}, which would not open; attach it by hand")
        raise Undeliverable("Canvas returns feedback only in place of a file, and the download has none of theirs")


def _parse(name: str) -> re.Match[str] | None:
    return _ANONYMOUS.fullmatch(name) or _NAMED.fullmatch(name)


def _with_numbered_groups(matches: list[tuple[Node, re.Match[str]]]) -> list[tuple[Node, re.Match[str]]]:
    """Parses again the file names in which the first number belongs to a group's name, as in team_1.

    Three numbers in a row can be read in two ways: team_1_41001_900101_a.py, but name_41001_900101_1_a.py.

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
    """Whether the first of the numbers in a file's name ends the group's name, and is not the user's id.

    `usual` is the length of the other attachments' ids. A text or a link has no attachment, and so no `third`.
    """
    is_short = len(first) <= 3 or _YEAR.fullmatch(first) is not None
    if third is None:
        return is_short and len(first) < len(second)
    if len(third) < 3 or (_DATE.fullmatch(third) and len(first) > 1):
        return False
    if usual and len(second) != len(third):
        return abs(len(third) - usual) < abs(len(second) - usual)
    return is_short and len(first) <= len(second) <= len(third) + 1


def _name_before(user: str, path: str) -> str | None:
    """The student's or the group's name in a file of the download."""
    found = re.match(rf"(.+?)(?:_LATE|_late)?_{re.escape(user)}_", path.rpartition("/")[2])
    return found[1] if found else None


def _is_a_canvas_download(matches: list[re.Match[str]], programs: tuple[str, ...]) -> bool:
    """Whether these names really are Canvas's.

    People put numbers and dates in file names too. Canvas's numbers are long, and each belongs to one student.
    """
    students = {(found["name"], found["id"]) for found in matches}
    attached = {(found["id"], found["attachment"]) for found in matches if found["attachment"]}
    if 2 * len({user for _, user in students}) <= len(students):
        return False
    if len(attached) > 1 and len({attachment for _, attachment in attached}) == 1:
        return any(is_named_for(found["file"] or "", programs) for found in matches)
    return any(_is_surely_canvas(found, programs) for found in matches)


def _is_surely_canvas(found: re.Match[str], programs: tuple[str, ...]) -> bool:
    """Whether this name is one that a person would hardly have made up."""
    if found["page"] or found["late"] in ("_LATE", "LATE_"):
        return True
    if _DATE.fullmatch(found["id"]) or _DATE.fullmatch(found["id"] + found["attachment"]):
        return False
    return len(found["attachment"]) >= 3 or is_named_for(found["file"], programs)


def _with_whole_id(table: Table, row: SheetRow, key: int) -> SheetRow:
    """The row with its ID as plain digits. Canvas would take a spreadsheet's 41,001 for user 41."""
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


def _attachment(name: str, user: str | None) -> re.Match[str] | None:
    """Parses the name of an attached file. It looks for the user's id first: a group's name may end in a number."""
    by_id = re.fullmatch(rf".*?_{re.escape(user or '')}_\d+_(?P<own>.+)", name)
    return by_id or _ATTACHMENT.fullmatch(name)


def _not_a_link(name: str, own: str) -> str:
    """The name under which to return a file, changed if Canvas would take it for a link.

    Canvas ignores a file whose last part, after an underscore, starts with "link". It finds the student by the two ids
    alone, so the rest of the name is free.
    """
    if not name.rpartition("_")[2].startswith("link"):
        return name
    return f"{name.removesuffix(own)}feedback-{own.replace('_', '-')}"
