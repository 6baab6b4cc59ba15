import pytest

from grader.base.errors import InputError
from grader.classroom.download.hand_ins import read_class
from grader.classroom.people.roster import read_roster
from tests.classroom.download.exports import EXPORTS, write_files

SHEET = 'Name,Email,ID\n"Présent, Always",in@example.edu,0101\nNever Here,out@example.edu,1202\n'
PEOPLE = [("Présent, Always", "in@example.edu", ("0101",)), ("Never Here", "out@example.edu", ("1202",))]


def roster(tmp_path, sheet):
    return write_files(tmp_path, {"roster.csv": sheet if isinstance(sheet, bytes) else sheet.encode()}) / "roster.csv"


def read(tmp_path, names, sheet):
    return read_class(write_files(tmp_path / "class", dict.fromkeys(names, b"")), ("Maze",), roster(tmp_path, sheet))


def absent(hand_ins):
    return [one.student for one in hand_ins.submissions if one.refusal and one.refusal.code == "no-submission"]


def separated(separator):
    return SHEET.replace(",", separator).replace(f"{separator} ", ", ")


SAVED = {
    "bom": SHEET.encode("utf-8-sig"),
    "windows": SHEET.replace("\n", "\r\n").encode("cp1252"),
    "utf-16-tabs": separated("\t").encode("utf-16"),
    "semicolons": "sep=;\n" + separated(";").replace('"', ""),
    "title-and-footer": f"Students\n\n{SHEET},,\nTotal,,2\nExported on 2024-12-05\n",
    "other-headings": SHEET.replace("Name,Email,ID", "Student's Name,E-mail (school),Student ID Number"),
    "numbers": SHEET.replace("0101", '"=""0101"""').replace("1202", '"1,202.00"'),
    "two-sections": SHEET + SHEET,
    "fenced": f"```csv\n{SHEET}```\n",
    "no-heading": SHEET.partition("\n")[2],
}


@pytest.mark.parametrize("form", SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(form, tmp_path):
    assert [(one.name, one.email, one.ids) for one in read_roster(roster(tmp_path, SAVED[form]))] == PEOPLE


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("", "lists no students"),
        ("Name,Email\n", "lists no students"),
        (b"PK\x03\x04 a workbook", "workbook"),
        ("Name,ID\nHere, Never,5\n", r"csv:2: this row has 3 cells"),
        ('Name,ID\n"Open Quote,1\nNext Row,2\nLast Row,3\n', "csv:2: a quotation mark"),
        ("Who,Number\nNever Here,5\n", "cannot tell which columns"),
        ("Name,Section\nNever\0 Here,A\n", "csv:2: .* NUL"),
        ("Имя,ID\nNever Here,1202\n".encode("utf-32-le"), "holds a NUL byte"),
    ],
)
def test_a_roster_that_cannot_be_read_says_why(sheet, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read_roster(roster(tmp_path, sheet))


def test_a_missing_roster_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match="roster"):
        read_class(write_files(tmp_path, {"a.py": b""}), ("Maze",), tmp_path / "missing.csv")


GRADEBOOKS = {
    "canvas": "ID,Student,SIS User ID,SIS Login ID,Section,Maze (9)\n,,,,,Manual Posting\n,    Points Possible,,,,100\n"
    '41001,"Changed, Name",7,in,A,\n41002,"Never, Here",8,out,A,\n41999,"Student, Test",,f00,A,\n',
    "moodle": "Identifier,Full name,Grade\nParticipant 52001,Always Changed,\nParticipant 52002,Never Here,\n",
    "blackboard": '"Last Name"\t"First Name"\t"Username"\t"Maze [Total Pts: 100] |66"\n'
    "Name\tChanged\talways_présent\t\nHere\tNever\tNever_Here\t\nPreview\tTeacher\tt_previewuser\t\n",
    "brightspace": "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
    "#63002,#in,Present,Always,#\n#63001,#out,Here,Never,#\n",
    "gradescope": "Name,SID,Email,Role\nChanged Name,1,,Student\nNever Here,0002,,Student\nThe Teacher,,t@x.edu,TA\n",
}


@pytest.mark.parametrize("platform", GRADEBOOKS)
def test_each_platforms_gradebook_adds_just_the_absent_student(platform, tmp_path):
    download = EXPORTS[platform]({"Always Présent": {"a.py": b""}}, tmp_path)
    hand_ins = read_class(download, ("Maze",), roster(tmp_path, GRADEBOOKS[platform]))
    assert (len(hand_ins.submissions), hand_ins.warnings) == (2, ())
    assert ["never" in name.lower() for name in absent(hand_ins)] == [True]


@pytest.mark.parametrize("platform", ["canvas", "moodle", "blackboard", "gradescope"])
def test_an_absent_student_keeps_their_key_when_they_hand_in(platform, tmp_path):
    first = {"Always Présent": {"a.py": b""}}
    sheet = roster(tmp_path, GRADEBOOKS[platform])
    before = read_class(EXPORTS[platform](first, tmp_path), ("Maze",), sheet)
    after = read_class(EXPORTS[platform](first | {"Never Here": {"a.py": b""}}, tmp_path), ("Maze",), sheet)
    assert [one.student for one in before.submissions] == [one.student for one in after.submissions]
    assert absent(after) == []


@pytest.mark.parametrize(
    "name",
    ["101.py", "IN@example.edu/a.py", "in.py", "maze-in/a.py", "always_present.py", "presentalways_7_5001_a.py"],
)
def test_a_hand_in_is_matched_by_id_email_username_or_name(name, tmp_path):
    hand_ins = read(tmp_path, [name], SHEET)
    assert (len(hand_ins.submissions), len(absent(hand_ins)), hand_ins.warnings) == (2, 1, ())
    assert [one.origin.email for one in hand_ins.submissions if one.sources] == ["in@example.edu"]


def test_clones_are_matched_without_their_shared_prefix(tmp_path):
    assert absent(read(tmp_path, ["hw3-ab/a.py", "hw3-ac/a.py"], "username\nab\nac\nad\n")) == ["ad"]


def test_a_missing_middle_name_matches_with_a_warning(tmp_path):
    hand_ins = read(tmp_path, ["First Last/a.py"], 'Name\n"Last, First Middle"\n')
    assert absent(hand_ins) == []
    assert "part of the name" in hand_ins.warnings[0]


def test_a_tie_is_never_guessed(tmp_path):
    hand_ins = read(tmp_path, ["Same Name/a.py"], "Name,Email\nSame Name,a@example.edu\nSame Name,b@example.edu\n")
    present, missing = hand_ins.submissions
    assert (present.student, present.origin.email, missing.origin.email) == ("Same Name", None, None)
    assert present.doubts and missing.refusal and "more than one student" in hand_ins.warnings[0]


def test_the_platforms_id_tells_namesakes_apart(tmp_path):
    sheet = 'Student,ID,SIS Login ID\n"Name, Same",71,a\n"Name, Same",72,b\n'
    hand_ins = read(tmp_path, ["namesame_72_5001_a.py", "namesame_73_5002_a.py"], sheet)
    assert absent(hand_ins) == ["namesame_71"]
    assert hand_ins.warnings == ("Graded, but not found on the roster: namesame_73.",)


def test_an_anonymous_download_makes_nobody_absent(tmp_path):
    hand_ins = read(tmp_path, ["anon_aB3xZ_5001_a.py"], SHEET)
    assert absent(hand_ins) == []
    assert "anonymous" in hand_ins.warnings[0]


def test_the_roster_among_the_submissions_is_not_unassigned(tmp_path):
    assert read_class(write_files(tmp_path, {"in.py": b""}), ("Maze",), roster(tmp_path, SHEET)).unassigned == ()
