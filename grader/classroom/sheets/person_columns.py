"""Which columns of a sheet say who a row is about, which group they are in, and whether they handed in.

A column's *kind* is one of the keys of `_HEADINGS`, or "" for a column that holds something else.
"""

import re
from collections.abc import Collection, Sequence

from grader.base.values.person import Person
from grader.classroom.sheets.cells import tidy_cell, whole_identifier
from grader.classroom.sheets.name_forms import bare, words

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
GROUP_WORD = r"group|groupe|gruppe|gruppo|grupp|grupo|grupa|grup|groep|team|equipe|equipo|pair|skupina|группа|小组"
# A group's name is preferred to its id, which is all that some platforms' own files have.
_GROUP_HEADINGS = (
    re.compile(rf"(?:project|lab|submission|assignment)?(?:{GROUP_WORD})(?:n?name|number|no|nr)?"),
    re.compile(rf"(?:canvas)?(?:{GROUP_WORD})(?:id|code)"),
)
_STATUS = re.compile(r"(?:submission|abgabe)?status|statut|estado|estatus|stato")
_SUBMITTED = re.compile(r"submitted|draft|zurbewertung|entwurf|remis|enviado|entregado|submetido|consegnato")


def column_kind(heading: str) -> str:
    parts = words(re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", heading[:80]))
    return _KINDS.get("".join(parts)) or _KINDS.get("".join(part for part in parts if part not in _FILLERS), "")


def column_kinds(row: Sequence[str]) -> list[str]:
    """The kind of each column, if this row is the heading. All are "" if it is not."""
    if any(EMAIL.fullmatch(cell[:300]) for cell in row):
        return [""] * len(row)
    kinds = [column_kind(cell) for cell in row]
    if "name" in kinds and ("first" in kinds) != ("last" in kinds):
        # "Name" beside "Vorname" is the last name, and "Nombre" beside "Apellido" the first.
        kinds[kinds.index("name")] = "last" if "first" in kinds else "first"
    return kinds if set(kinds) - {"", "role"} else [""] * len(row)


def is_remark(row: Sequence[str]) -> bool:
    """Whether a row is a footer, a note or a second heading, and so is no student's."""
    filled = [cell for cell in row if cell]
    return len(filled) == 1 and bool(_NOTE.match(filled[0]) or not words(filled[0]) or bare(filled[0]) == "name")


class PersonColumns:
    """Which of the columns under these `headings` describe a person.

    Those in `graded` hold points, whatever their name.
    """

    def __init__(self, headings: Sequence[str], graded: Collection[int] = ()) -> None:
        self.headings = tuple(headings)
        others = ["" if at in graded else heading for at, heading in enumerate(headings)]
        self.kinds = column_kinds(others)
        self.names = [bare(heading) for heading in others]
        self.groups = [at for pattern in _GROUP_HEADINGS for at in self._under(pattern)]
        self.status = self._under(_STATUS)

    def _under(self, pattern: re.Pattern[str]) -> list[int]:
        return [at for at, name in enumerate(self.names) if pattern.fullmatch(name)]

    def person(self, row: Sequence[str]) -> Person | None:
        """The person in a row, or None for staff or a row of totals."""

        def cells(kind: str) -> list[str]:
            tidy = (tidy_cell(cell) for cell, column in zip(row, self.kinds, strict=False) if column == kind)
            return [cell for cell in tidy if cell]

        if any(_STAFF.search(role) and "student" not in role.lower() for role in cells("role")):
            return None
        name = next(iter(cells("name")), None) or ", ".join(cells("last")[:1] + cells("first")[:1]) or None
        email = next(filter(None, map(email_in, cells("email"))), None)
        usernames = tuple(cell.lstrip("#@") for cell in cells("username"))
        ids = tuple(whole_identifier(cell) for cell in cells("id"))
        called = name or next(iter((*usernames, *ids)), "")
        if not email and (not called or is_a_total(called)):
            return None
        submitted = bool(_SUBMITTED.match(bare(first_filled(row, self.status))))
        return Person(name, email, usernames, ids, group=first_filled(row, self.groups) or None, submitted=submitted)


def first_filled(row: Sequence[str], columns: Sequence[int]) -> str:
    return next(filter(None, (tidy_cell(row[at]) for at in columns)), "")


def email_in(cell: str) -> str | None:
    found = EMAIL.search(cell)
    return found[0] if found else None


def is_a_total(name: str) -> bool:
    """Whether this, where a student's name belongs, heads a row about the whole class."""
    return bare(name) in _NOT_PEOPLE
