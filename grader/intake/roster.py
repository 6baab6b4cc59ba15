"""The class list, from a spreadsheet or a platform's gradebook."""

import csv
import io
import re
from pathlib import Path

from grader.domain.errors import InputError
from grader.domain.person import Person
from grader.domain.text import byte_size, decode, one_line, plain, unix_lines
from grader.intake.rows import SEPARATORS, is_document, numbered_rows, read_bytes
from grader.intake.size_limits import ROSTER_SIZE
from grader.intake.spelling import bare, words
from grader.intake.work_columns import WorkColumns

# Headings without case, accents, spaces or signs. Moodle translates its own.
_HEADINGS = {
    "name": "name names student students studentname fullname displayname sortablename learner participant nombre"
    " nombrecompleto nomcomplet vollstandigername nomecompleto volledigenaam naam nome lastfirst lastnamefirstname",
    "first": "firstname first givenname givennames forename vorname prenom voornaam",
    "last": "lastname last surname familyname nachname nom nomdefamille apellido apellidos sobrenome cognome"
    " achternaam",
    "email": "email emailaddress mail emailadresse adressedecourriel adresseemail courriel correo correoelectronico"
    " direcciondecorreo emailadres enderecodeemail studentemail schoolemail",
    "username": "username user login loginid sisloginid netid account benutzername anmeldename nomdutilisateur"
    " usuario github githubusername githublogin",
    "id": "id userid sid studentid studentnumber studentno idnumber sisuserid sisid integrationid orgdefinedid"
    " identifier rosteridentifier matrikelnummer idnummer identifiant identificador numerodeid matricula uid"
    " canvasuserid",
    "role": "role roles",
}
_KINDS = {heading: kind for kind, headings in _HEADINGS.items() for heading in headings.split()}
_FILLERS = {"student", "students", "of", "the", "school", "university", "campus", "address", "legal", "number", "no"}
_NOT_PEOPLE = {"pointspossible", "total", "totals", "average"}
_NOTE = re.compile(r"# |//|(?:total|notes?|source|exported|generated|printed)\b.*[:\d]|\d+ \w+s$", re.I)
_STAFF = re.compile(r"\b(?:teacher|instructor|ta|teaching|observer|designer|grader|reader|professor|manager)\b", re.I)
_EMAIL = re.compile(r"[^\s<>,;:]+@[^\s<>,;]+")
_PARTICIPANT = re.compile(r"[^\W\d]{5}[^\d]* (\d+)|(?:Teilnehmer|Participant)\D*(\d+)")
_TITLE_ROWS = 30
_FORM = 'Save it as CSV, with a heading row that has a column such as "Name", "Email", "Username" or "ID".'


def read_roster(path: Path) -> tuple[Person, ...]:
    shown = one_line(str(path))
    text = read_text(path, f"roster {shown}", _FORM)
    try:
        people = _people(text, shown)
    except csv.Error as error:
        raise InputError(f"Cannot read the roster {shown}: {error}. {_FORM}") from error
    # A row that is repeated with its id is one student in two sections; a repeated bare name may be two students.
    seen: set[Person] = set()
    distinct = []
    for person in people:
        if person not in seen or person == Person(person.name):
            distinct.append(person)
        seen.add(person)
    if not distinct:
        raise InputError(f"The roster {shown} lists no students. {_FORM}")
    return tuple(distinct)


def read_text(path: Path, shown: str, form: str) -> str:
    """The text of a file of rows. For messages, `shown` says what it is, and `form` what it should look like."""
    data = read_bytes(path, shown)
    if len(data) > ROSTER_SIZE:
        raise InputError(f"The {shown} is larger than the limit of {byte_size(ROSTER_SIZE)}. {form}")
    text = unix_lines(decode(data)).rstrip("\x1a\x00")
    if is_document(data) or text.lstrip()[:1] in ("<", "{"):
        raise InputError(f"The {shown} is a workbook or a document, not plain rows of text. {form}")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        where = f"{one_line(str(path))}:{line}"
        raise InputError(f"{where}: this line holds a NUL byte, so the file is damaged or not text. {form}")
    return re.sub(r'(?m)\A"?sep=.*|^```.*', "", text)


def _people(text: str, shown: str) -> list[Person]:
    tables = [_rows(text, separator) for separator in SEPARATORS]
    candidates = [(rows, at) for rows in tables for at in range(min(len(rows), _TITLE_ROWS))]
    rows, at = max(candidates, key=lambda place: _likeness(place[0][place[1]][1]), default=([], 0))
    if not rows or not any(kinds := _kinds(rows[at][1])):
        return _without_heading(tables, shown)
    heading = rows[at][1]
    bare_heading = [bare(cell) for cell in heading]
    standing = WorkColumns(heading, _tidy)
    people = []
    for line, row in rows[at + 1 :]:
        if row == heading or _is_remark(row):
            continue
        if any(row[len(heading) :]):
            row = _rejoined(row, kinds, f"{shown}:{line}")
        if any(cell.count("\n") > 1 for cell, kind in zip(row, kinds, strict=False) if kind):
            raise InputError(f"{shown}:{line}: a quotation mark in this row is not closed. Close it or remove it.")
        if person := _person(row, kinds, bare_heading):
            people.append(standing.add_to(person, row))
    return people


Rows = list[tuple[int, list[str]]]


def _rows(text: str, separator: str) -> Rows:
    """The rows that are not empty, each with the line on which it starts."""
    return [(line, cells) for line, cells in numbered_rows(io.StringIO(text), separator) if any(cells)]


def _likeness(row: list[str]) -> tuple[int, int]:
    """How much a row looks like the heading."""
    known = len(set(_kinds(row)) - {""})
    return known, len(row) if known else 0


def _kind(heading: str) -> str:
    parts = words(re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", heading[:80]))
    return _KINDS.get("".join(parts)) or _KINDS.get("".join(part for part in parts if part not in _FILLERS), "")


def _kinds(row: list[str]) -> list[str]:
    """What each column holds, if this is the heading row."""
    if any(_EMAIL.fullmatch(cell[:300]) for cell in row):
        return [""] * len(row)
    kinds = [_kind(cell) for cell in row]
    if "name" in kinds and ("first" in kinds) != ("last" in kinds):
        # "Name" beside "Vorname" is the last name, and "Nombre" beside "Apellido" the first.
        kinds[kinds.index("name")] = "last" if "first" in kinds else "first"
    return kinds if set(kinds) - {"", "role"} else [""] * len(row)


def _is_remark(row: list[str]) -> bool:
    """A footer, or a second heading under a title."""
    filled = [cell for cell in row if cell]
    return len(filled) == 1 and bool(_NOTE.match(filled[0]) or not words(filled[0]) or bare(filled[0]) == "name")


def _rejoined(row: list[str], kinds: list[str], where: str) -> list[str]:
    if kinds == ["name"]:
        return [", ".join(cell for cell in row if cell)]
    raise InputError(
        f"{where}: this row has {len(row)} cells, but the heading has {len(kinds)}."
        ' Put a value that holds the separator in quotation marks, as in "Last, First".'
    )


def _person(row: list[str], kinds: list[str], headings: list[str]) -> Person | None:
    def cells(kind: str) -> list[str]:
        tidy = (_tidy(cell) for cell, column in zip(row, kinds, strict=False) if column == kind)
        return [cell for cell in tidy if cell]

    if any(_STAFF.search(role) and "student" not in role.lower() for role in cells("role")):
        return None
    name = next(iter(cells("name")), None) or ", ".join(cells("last")[:1] + cells("first")[:1]) or None
    email = next((found[0] for cell in cells("email") if (found := _EMAIL.search(cell))), None)
    usernames = tuple(cell.lstrip("#@") for cell in cells("username"))
    ids = tuple(_identifier(cell) for cell in cells("id"))
    platform = platform_id = None
    if "id" in headings and {"sisuserid", "sisloginid"} & set(headings):
        platform, platform_id = "canvas", _identifier(_tidy(dict(zip(headings, row, strict=False)).get("id", "")))
        # Canvas puts rows about the columns under the heading, and its Test Student at the end.
        if not (ids or usernames) or sorted(words(name or "")) == ["student", "test"]:
            return None
    elif "canvasuserid" in headings:
        platform = "canvas"
        platform_id = _identifier(_tidy(dict(zip(headings, row, strict=False)).get("canvasuserid", "")))
    elif participant := next(filter(None, map(_PARTICIPANT.fullmatch, ids)), None):
        platform, platform_id = "moodle", participant[1] or participant[2]
        ids = (platform_id, *ids)
    if not email and bare(name or next(iter((*usernames, *ids)), "")) in _NOT_PEOPLE:
        return None
    is_preview_account = any(username.endswith("_previewuser") for username in usernames)
    names_somebody = name or email or usernames or ids
    if is_preview_account or not names_somebody:
        return None
    return Person(name, email, usernames, ids, platform, platform_id or None)


def _tidy(cell: str) -> str:
    """A cell without the marks with which spreadsheets keep text as text, and nothing for a placeholder."""
    cell = re.sub(r"""^="(.*)"$|^'(.*?)'?$""", r"\1\2", " ".join(re.sub("[\u200b\ufeff]", "", plain(cell)).split()))
    return "" if cell in ("-", "#", "N/A", "n/a", "NA", "#N/A", "NULL", "null", "NaN") else one_line(cell[:200])


def _identifier(cell: str) -> str:
    """An id as it was before a spreadsheet showed it as a number."""
    cell = re.sub(r"^(\d[\d,.' ]*?)[.,]00?$", r"\1", cell.lstrip("#"))
    return re.sub(r"\D", "", cell) if re.fullmatch(r"\d{1,3}(?:[,.' ]\d{3})+", cell) else cell


def _without_heading(tables: list[Rows], shown: str) -> list[Person]:
    """A bare list has one student on a line. With more columns, an email must show that the first row is a student."""
    rows = max(tables, key=lambda rows: sum(len(row) for _, row in rows))
    people = []
    for line, row in rows:
        cells = [cell for cell in map(_tidy, row) if cell]
        emails = [found[0] for cell in cells if (found := _EMAIL.search(cell))]
        texts = [text for cell in cells if (text := _EMAIL.sub("", cell).strip("<> "))]
        ids = tuple(text for text in texts if re.search(r"\d", text) and " " not in text)
        names = [text for text in texts if text not in ids]
        has_unknown_columns = len(names) > 2 or (len(cells) > 2 and not (emails or ids))
        if has_unknown_columns or _differs(row, rows, line):
            raise InputError(f"{shown}:{line}: cannot tell which columns name the students. {_FORM}")
        if cells:
            people.append(Person(", ".join(names) or None, next(iter(emails), None), ids=ids))
    return people


def _differs(row: list[str], rows: Rows, line: int) -> bool:
    """Whether this first row is a heading in unknown words: it alone of several columns has no email or number."""
    if line != rows[0][0] or len(row) < 2 or len(rows) < 2:
        return False
    return [bool(re.search(r"[@\d]", "".join(cells))) for _, cells in rows[:2]] == [False, True]
