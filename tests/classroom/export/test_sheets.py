import codecs
import csv
import io
from decimal import Decimal

import pytest

from grader.base.errors import InputError
from tests.classroom.export.classes import (
    BLACKBOARD,
    BRIGHTSPACE,
    CANVAS,
    MOODLE,
    SHEETS,
    exported,
    graded,
    listed,
    rows,
)

UPLOADS = {
    "canvas": """\
Student,ID,SIS User ID,SIS Login ID,Section,Maze (502)
Points Possible,,,,,12.50
"Marks, Full",41001,0900101,fmarks,Mornings,12.5
"Tier, Lówer",41002,0900102,ltier,Mornings,8.75
""",
    "moodle": """\
\ufeffIdentifier,Full name,ID number,Email address,Grade,Last modified (grade)
Participant 52001,Full Marks,0900101,fmarks@example.edu,12.5,-
Participant 52002,Lówer Tier,0900102,ltier@example.edu,8.75,"Tuesday, 3 December 2024, 8:00 AM"
""",
    "blackboard": """\
\ufeff"Last Name","First Name","Username","Student ID","Maze [Total Pts: 12.5 Score] |72"\r
"Marks","Full","fmarks","0900101","12.5"\r
"Tier","Lówer","ltier","0900102","8.75"\r
""",
    "brightspace": """\
OrgDefinedId,Username,Maze Points Grade <Numeric MaxPoints:12.5 Weight:10 Category:Projects>,End-of-Line Indicator\r
#0900101,#fmarks,12.5,#\r
#0900102,#ltier,8.75,#\r
""",
}


def resaved(text, separator, line_end):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(rows(text.encode()))
    return saved.getvalue().replace("\r\n", line_end)


@pytest.mark.parametrize("platform", SHEETS)
def test_the_upload_holds_the_identity_columns_and_one_scaled_grade(tmp_path, platform):
    assert exported(tmp_path, SHEETS[platform]).data.decode() == UPLOADS[platform]


@pytest.mark.parametrize("platform", SHEETS)
@pytest.mark.parametrize(
    ("mark", "encoding", "separator", "line_end"),
    [
        (codecs.BOM_UTF16_LE, "utf-16-le", "\t", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", ",", "\n"),
        (b"", "utf-16-le", "\t", "\n"),
        (codecs.BOM_UTF8, "utf-8", ";", "\r\n"),
        (b"", "cp1252", ";", "\r"),
    ],
)
def test_the_upload_is_saved_as_the_sheet_was(tmp_path, platform, mark, encoding, separator, line_end):
    sheet, upload = (mark + resaved(t[platform], separator, line_end).encode(encoding) for t in (SHEETS, UPLOADS))
    assert exported(tmp_path, sheet).data == upload


def test_a_decimal_comma_is_kept(tmp_path):
    sheet = resaved(CANVAS, ";", "\n").replace(".", ",")
    assert [row[-1] for row in rows(exported(tmp_path, sheet).data, ";")[1:]] == ["12,50", "12,5", "8,75"]


@pytest.mark.parametrize(
    ("headings", "participant"),
    [
        (
            "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)",
            "Teilnehmer/in7",
        ),
        (
            "Identifiant,Nom complet,Statut,Note,Note maximale,Modification (travail remis),Modification (note)",
            "Participant\xa07",
        ),
        ("Identificatie,Volledige naam,Status,Cijfer,Hoogste,Gewijzigd (inzending),Gewijzigd (beoordeling)", "Nr 7"),
        ("编号,全名,状态,成绩,最高分,最后修改 (作业),最后修改 (成绩)", "参与者7"),
    ],
)
def test_a_moodle_worksheet_is_read_in_any_language(tmp_path, headings, participant):
    sheet = f'{headings}\n{participant},Lower Tier,,,"15,00",then,-\n'
    heading, row = rows(exported(tmp_path, sheet, graded("x", 70, platform="moodle", id="7", name="Lower Tier")).data)
    names = headings.split(",")
    assert [heading[0], *heading[-2:]] == [names[0], names[3], names[6]]
    assert [row[0], *row[-2:]] == [participant, "10,5", "-"]


def test_canvas_gets_its_identity_columns_in_its_own_order(tmp_path):
    sheet = "section,Maze (5),Integration ID,id,FirstName,LastName,SIS Login ID\nA,,i1,7,Full,Marks,fmarks\n"
    assert rows(exported(tmp_path, sheet, out_of=Decimal(10)).data) == [
        ["LastName", "FirstName", "ID", "SIS Login ID", "Integration ID", "Section", "Maze (5)"],
        ["Marks", "Full", "7", "fmarks", "i1", "A", "10"],
    ]


@pytest.mark.parametrize(
    "sheet",
    [
        f"sep=,\nGrades of the autumn term\n\n{CANVAS}\n,,,,\n5 students\n",
        CANVAS.replace("41002", '"41,002"').replace("41001", "41001.0"),
        CANVAS.replace("41002", '="41002"'),
        CANVAS + CANVAS.splitlines(keepends=True)[3].replace("Mornings", "Evenings"),
        CANVAS.replace("Lab 1 (", "Email ("),
    ],
    ids=["title and footer", "ids as numbers", "id as text", "two sections", "an assignment called Email"],
)
def test_what_a_spreadsheet_does_to_a_sheet_changes_nothing(tmp_path, sheet):
    assert exported(tmp_path, sheet).data.decode() == UPLOADS["canvas"]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("", "not a sheet that a platform takes back"),
        ("Name,Email\nFull Marks,fmarks@example.edu\n", "Download grading worksheet"),
        (b"PK\x03\x04", "workbook"),
        (CANVAS.replace("fmarks", "fm\0rks"), "NUL"),
        (CANVAS.encode("utf-32-le"), "damaged"),
        (CANVAS.replace('"Tier, Lówer"', "Tier, Lówer"), ":5: this row has 11 cells, but the heading has 10"),
        (CANVAS.replace('Lówer"', "Lówer"), ":5: a quotation mark"),
        (CANVAS.replace("41002", "4.1E+04"), ':5: the ID "4.1E[+]04" is not a whole number'),
        (CANVAS.replace("41002", "41001"), ":5: Tier, Lówer .41001. has the same id as Marks, Full .41001. on line 4"),
        (CANVAS.replace("Notes", "ID"), 'two columns are headed "ID"'),
        (CANVAS.replace("(502)", "\uff08502\uff09"), "retyped heading"),
        (CANVAS.splitlines()[0], "lists no students"),
        ("Student,ID,SIS Login ID,Section\nFull Marks,1,fmarks,A\n", "no column that takes points"),
        (MOODLE.replace("Maximum grade", "Scale"), "graded on a scale"),
        (MOODLE.replace("12.50", "20.00", 1), "different maximum grades: 12.50 and 20.00"),
        (MOODLE.replace("Participant 52002", "52002"), ':3: "52002" is not an identifier'),
        (BLACKBOARD.replace("Username", "Nickname"), 'no column "Username"'),
        (BRIGHTSPACE.replace("OrgDefinedId,Username", "A,B"), 'no column "OrgDefinedId" or "Username"'),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_sheet_that_cannot_be_trusted_is_refused_with_the_cause(tmp_path, sheet, message):
    with pytest.raises(InputError, match=message):
        exported(tmp_path, sheet)


@pytest.mark.parametrize("name", ["Lab 1", "lab 1", "Lab 1 (501)", "501"])
def test_a_column_is_named_by_its_title_heading_or_id(tmp_path, name):
    upload = rows(exported(tmp_path, CANVAS, column_name=name).data)
    assert [row[-1] for row in upload] == ["Lab 1 (501)", "5.00", "5", "3.5"]


@pytest.mark.parametrize(
    ("sheet", "name", "message"),
    [
        (CANVAS.replace("Maze", "Project"), None, r"several columns.*--column:\n  Lab 1 .501.\n  Project"),
        (CANVAS.replace("Lab 10", "Maze again"), None, "several columns"),
        (CANVAS, "Lab", r'fit "Lab". Name one with --column:\n  Lab 1 .501.\n  Lab 10 .503.$'),
        (CANVAS.replace("Lab 10", "Maze"), "Maze", "several columns that fit"),
        (CANVAS, "Current Score", "no column for points called"),
        (BLACKBOARD, "Total", "no column for points called"),
        (BRIGHTSPACE, "Maze Scheme Symbol", "no column for points called"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_column_is_never_guessed(tmp_path, sheet, name, message):
    with pytest.raises(InputError, match=message):
        exported(tmp_path, sheet, column_name=name)


@pytest.mark.parametrize(
    "sheet",
    [
        BRIGHTSPACE.replace(" <Numeric MaxPoints:12.5 Weight:10 Category:Projects>", ""),
        BLACKBOARD.replace("12.5 Score", "12.5 Percentage"),
        CANVAS.replace("12.50", "0.00"),
        CANVAS.replace("12.50", "1.000"),
        MOODLE.replace("12.50", ""),
    ],
    ids=["not given", "shown as a percentage", "zero", "one or a thousand", "blank"],
)
def test_a_maximum_in_doubt_must_be_given(tmp_path, sheet):
    with pytest.raises(InputError, match="--out-of"):
        exported(tmp_path, sheet)
    assert "14" in rows(exported(tmp_path, sheet, out_of=Decimal(20)).data)[-1]


def test_a_maximum_that_contradicts_the_sheet_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"out of 12\.5, not 10"):
        exported(tmp_path, CANVAS, out_of=Decimal(10))


@pytest.mark.parametrize(
    ("maximum", "score", "written"),
    [('"1,000.00"', 70, "700"), ("0.15", 70, "0.11"), ("0.125", 100, "0.125"), ("10", 0, "0"), ("10", 110, "11")],
)
def test_scores_are_scaled_and_rounded_half_up_to_hundredths(tmp_path, maximum, score, written):
    assert rows(exported(tmp_path, CANVAS.replace("12.50", maximum), graded("fmarks", score)).data)[-1][-1] == written


def test_whoever_is_left_out_is_listed_and_has_no_row(tmp_path):
    grades = graded("fmarks", None), graded("ltier", 70, review="Two entry points."), graded("wexcused"), graded("zz")
    export = exported(tmp_path, CANVAS, *grades)
    assert (export.count, len(rows(export.data))) == (0, 2)
    assert [(one.remark.name, one.who) for one in export.listed] == [
        ("UNMATCHED", "zz"),
        ("ERROR", "fmarks"),
        ("REVIEW", "ltier"),
        ("EXCUSED", "wexcused"),
        ("ABSENT", "Absent, Stays (41004)"),
    ]
    asked = exported(tmp_path, CANVAS, *grades, include_review=True)
    assert [row[3:] for row in rows(asked.data)[2:]] == [["ltier", "Mornings", "8.75"]]


@pytest.mark.parametrize(
    ("sheet", "score", "remark", "cause"),
    [
        (CANVAS.replace(",2.00,", ",ex,"), 70, "EXCUSED", ""),
        (BLACKBOARD.replace('"2.00"', '"Exempt"'), 70, "EXCUSED", ""),
        (CANVAS.replace(",2.00,", ",N/A,"), 70, "REFUSED", "not assigned"),
        (CANVAS.replace("41004", ""), 70, "REFUSED", "line 7 has no ID"),
        (MOODLE.replace("2.00,12.50,Yes", "2.00,12.50,No"), 70, "REFUSED", "locked"),
        (MOODLE, 105, "REFUSED", "above the maximum"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_row_that_takes_no_grade_is_left_alone(tmp_path, sheet, score, remark, cause):
    export = exported(tmp_path, sheet, graded("sabsent", score))
    assert cause in listed(export, remark)["sabsent"]
    assert b"sabsent" not in export.data


def test_a_grade_that_is_replaced_is_shown(tmp_path):
    assert listed(exported(tmp_path, CANVAS, graded("sabsent", 70)), "REPLACED") == {"sabsent": "2 becomes 8.75"}


def test_no_text_becomes_a_formula_and_the_keys_still_match(tmp_path):
    sheet = CANVAS.replace("Marks, Full", "=SUM(A1;=A2)").replace("Mornings", "@cmd").replace("Maze", "+Maze")
    heading, _, row, _ = rows(exported(tmp_path, sheet).data)
    assert (heading[-1], row) == ("'+Maze (502)", ["'=SUM(A1;'=A2)", "41001", "0900101", "fmarks", "'@cmd", "12.5"])


def test_a_key_is_never_changed_so_one_that_is_a_formula_is_left_out(tmp_path):
    sheet = BLACKBOARD.replace("fmarks", "-dash").replace("ltier", "=SUM(A1)")
    export = exported(tmp_path, sheet, graded("Full Marks"), graded("Lower Tier"))
    assert [row[2] for row in rows(export.data)] == ["Username", "-dash"]
    assert "formula" in listed(export, "REFUSED")["Lower Tier"]
