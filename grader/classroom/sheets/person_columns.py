"""Which columns of a sheet say who a row is about, and the person whom a row names.

A column's *kind* is one of the keys of `_HEADINGS`, or "" for a column that holds something else.
"""

import re
from collections.abc import Sequence

from grader.base.values.person import Person
from grader.classroom.sheets.name_forms import bare, words
from grader.classroom.sheets.rows import tidy_cell, whole_identifier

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
EMAIL = re.compile(r"[^\s<>,;:]+@[^\s<>,;]+")
_PARTICIPANT = re.compile(r"[^\W\d]{5}[^\d]* (\d+)|(?:Teilnehmer|Participant)\D*(\d+)")


def column_kind(heading: str) -> str:
    parts = words(re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", heading[:80]))
    return _KINDS.get("".join(parts)) or _KINDS.get("".join(part for part in parts if part not in _FILLERS), "")


def column_kinds(row: Sequence[str]) -> list[str]:
    """What each column holds, if this is the heading row."""
    if any(EMAIL.fullmatch(cell[:300]) for cell in row):
        return [""] * len(row)
    kinds = [column_kind(cell) for cell in row]
    if "name" in kinds and ("first" in kinds) != ("last" in kinds):
        # "Name" beside "Vorname" is the last name, and "Nombre" beside "Apellido" the first.
        kinds[kinds.index("name")] = "last" if "first" in kinds else "first"
    return kinds if set(kinds) - {"", "role"} else [""] * len(row)


def is_remark(row: Sequence[str]) -> bool:
    """A footer, or a second heading under a title."""
    filled = [cell for cell in row if cell]
    return len(filled) == 1 and bool(_NOTE.match(filled[0]) or not words(filled[0]) or bare(filled[0]) == "name")


def person_in(row: Sequence[str], kinds: Sequence[str], headings: Sequence[str]) -> Person | None:
    """None for staff, a test account or a row of totals. The `headings` are as `bare` gives them."""

    def cells(kind: str) -> list[str]:
        tidy = (tidy_cell(cell) for cell, column in zip(row, kinds, strict=False) if column == kind)
        return [cell for cell in tidy if cell]

    def identifier_under(heading: str) -> str:
        return whole_identifier(tidy_cell(dict(zip(headings, row, strict=False)).get(heading, "")))

    if any(_STAFF.search(role) and "student" not in role.lower() for role in cells("role")):
        return None
    name = next(iter(cells("name")), None) or ", ".join(cells("last")[:1] + cells("first")[:1]) or None
    email = next(filter(None, map(email_in, cells("email"))), None)
    usernames = tuple(cell.lstrip("#@") for cell in cells("username"))
    ids = tuple(whole_identifier(cell) for cell in cells("id"))
    participant = next(filter(None, map(_PARTICIPANT.fullmatch, ids)), None)
    platform = platform_id = None
    if "id" in headings and {"sisuserid", "sisloginid"} & set(headings):
        platform, platform_id = "canvas", identifier_under("id")
        # Canvas puts rows about the columns under the heading, and its Test Student at the end.
        if not (ids or usernames) or sorted(words(name or "")) == ["student", "test"]:
            return None
    elif "canvasuserid" in headings:
        platform, platform_id = "canvas", identifier_under("canvasuserid")
    elif participant:
        platform, platform_id = "moodle", participant[1] or participant[2]
        ids = (platform_id, *ids)
    if not email and is_a_total(name or next(iter((*usernames, *ids)), "")):
        return None
    is_preview_account = any(username.endswith("_previewuser") for username in usernames)
    names_somebody = name or email or usernames or ids
    if is_preview_account or not names_somebody:
        return None
    return Person(name, email, usernames, ids, platform, platform_id or None)


def email_in(cell: str) -> str | None:
    found = EMAIL.search(cell)
    return found[0] if found else None


def is_a_total(name: str) -> bool:
    """Whether this, where a student's name belongs, heads a row about the whole class."""
    return bare(name) in _NOT_PEOPLE
