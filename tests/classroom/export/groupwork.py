"""A class of five, of whom the last hands in nothing, graded without running any program."""

from dataclasses import replace

from grader.base.values.evidence import Doubt
from grader.classroom.download.hand_ins import read_class
from grader.classroom.export.column_scores import column_scores
from grader.classroom.export.gradebook_upload import joined
from grader.classroom.export.sheet import read_sheet
from tests.classroom.download.exports import write_files
from tests.classroom.export.classes import graded, results, rows

NAMES = ("First Partner", "Second Partner", "Third Helper", "Fourth Helper", "Stays Absent")
LOGINS = ("first1", "second2", "third3", "fourth4", "absent5")
RIGHT, HALF = b"score = 100", b"score = 50"
EVERYONE = {"first1": "10", "second2": "10", "third3": "5", "fourth4": "5", "absent5": "0"}
PAIRS = "Group,Login\nOwls,first1\nOwls,second2\nLarks,third3\nLarks,fourth4\nWrens,absent5\n"


def _sheet(heading, row):
    people = [(at, *name.split(), login) for at, (name, login) in enumerate(zip(NAMES, LOGINS, strict=True), 1)]
    lines = (row.format(at=at, first=first, last=last, login=login) for at, first, last, login in people)
    return heading + "".join(lines)


CANVAS = _sheet(
    "Student,ID,SIS User ID,SIS Login ID,Section,Maze (9)\n    Points Possible,,,,,10\n",
    '"{last}, {first}",7000{at},,{login},A,\n',
)
BLACKBOARD = _sheet("Last Name,First Name,Username,Maze [Total Pts: 10 Score] |7\n", "{last},{first},{login},\n")
BRIGHTSPACE = _sheet(
    "OrgDefinedId,Username,Last Name,First Name,Maze Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n",
    "#X0080{at},#{login},{last},{first},,#\n",
)
WORKSHEETS = {
    "English": (
        "Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,"
        "Last modified (submission),Last modified (grade)",
        "Participant ",
        ("Submitted for grading", "No submission"),
    ),
    "German": (
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,"
        "Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)",
        "Teilnehmer/in",
        ("Zur Bewertung abgegeben", "Keine Abgabe"),
    ),
    "unknown words": (
        "ID,Name,Email,Tila,Ryhmä,Arvosana,Enimmäisarvosana,Muokattu (palautus),Muokattu (arvosana)",
        "Osallistuja ",
        ("Palautettu", "Ei palautusta"),
    ),
}


def worksheet(language="English", groups=("Owls", "Owls", "Larks", "Larks", "Wrens")):
    heading, participant, (submitted, nothing) = WORKSHEETS[language]
    lines = [heading]
    for at, (name, login, group) in enumerate(zip(NAMES, LOGINS, groups, strict=True), 1):
        status, date = (nothing, "-") if login == "absent5" else (submitted, "7.12.2026 09:15")
        lines.append(f"{participant}{at},{name},{login}@example.edu,{status},{group},,10,{date},-")
    return "\n".join(lines)


def class_results(folder, files, roster=None, groups=None):
    """Each program's text holds its score."""
    write_files(folder, {"roster.csv": (roster or "").encode(), "groups.csv": (groups or "").encode()})
    download = write_files(folder / "download", files)
    hand_ins = read_class(download, ("Maze",), roster and folder / "roster.csv", groups and folder / "groups.csv")
    grades = []
    for one in hand_ins.submissions:
        grade = graded(one.student, int(one.sources[0].text.split()[-1]) if one.sources else 0)
        review = tuple(Doubt("hand-in", doubt) for doubt in one.doubts)
        status = "review" if review else "graded"
        grades.append(replace(grade, origin=one.origin, sources=one.sources, review=review, status=status))
    return replace(results(*grades), unassigned=hand_ins.unassigned, platform=hand_ins.platform)


def uploaded(folder, graded_class, sheet, **options):
    """Each login in the upload with its points, and the export itself."""
    write_files(folder, {"sheet.csv": sheet.encode()})
    table = read_sheet(folder / "sheet.csv")
    export = joined(table, [column_scores(graded_class, table, **options)])
    return points(export.data), export


def points(data):
    found = ((row, login) for row in rows(data) for login in LOGINS if login in "".join(row))
    return {login: next(cell for cell in reversed(row) if cell.isdigit()) for row, login in found}
