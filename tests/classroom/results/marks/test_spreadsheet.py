import pytest

from grader.base.values.person import Member, Person
from grader.base.values.rubric import RubricItem
from grader.base.values.submission import Origin
from grader.classroom.results.marks.requests import AddComment, Wording
from grader.classroom.results.store import read_results
from grader.classroom.results.transactions import record_marking
from tests.grades import contents, evidence, grade_into, invoke, scheme, submission

RUBRIC = scheme(rubric=(RubricItem("Style", 15), RubricItem("Clarté", 5)))
MEMBERS = tuple(Member(name, Person(name)) for name in ("first", "second"))


@pytest.fixture
def out(tmp_path):
    named = submission("s1", origin=Origin(name="Given Family", id="41001", email="s1@example.org"))
    hand_ins = (named, "s2", submission("team", origin=Origin(members=MEMBERS)))
    grade_into(tmp_path / "out", *((one, evidence()) for one in hand_ins), scheme=RUBRIC)
    return tmp_path / "out"


def mark_from(out, text, encoding="utf-8"):
    (out.parent / "marks.csv").write_bytes(text.encode(encoding))
    return invoke("mark", out, "--from", out.parent / "marks.csv", "--author", "assistant")


def marks(out):
    grades = read_results(out).grades
    return {(g.student, item.title): item.mark.points for g in grades for item in g.rubric if item.mark}


@pytest.mark.full(quick=4)
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("student,Style,Clarté\ns1,12.5,0\ns2,7,\n", "utf-8-sig"),
        (
            "sep=;\r\nMarks;;\r\n\r\nName;STYLE (15);clarté /5\r\nS1;12,5;0,0\r\n;;\r\ns2;7;-\r\nTotal;19,5;0\r\n",
            "cp1252",
        ),
        ("Clarté\tID\tStyle\n0\t41,001\t12.5/15\n\ts2\t7\n", "utf-16"),
        ('Last name,First name,Email,Style,Clarté\nFamily,Given,,"12,5",0\n,,s2,7\nNot,Here,,,\n', "utf-8"),
        ("student,Style,Clarté\ns1,12.5,,\ns2,7,,\ns1@example.org,1.25E+01,0,\n", "utf-8"),
    ],
)
def test_a_sheet_gives_the_same_marks_however_it_is_saved(out, text, encoding):
    result = mark_from(out, text, encoding)
    assert result.exit_code == 0, result.output
    assert marks(out) == {("s1", "Style"): 12.5, ("s1", "Clarté"): 0, ("s2", "Style"): 7}


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("s1,16,1", "from 0 to 15"),
        ("s1,-1,1", "from 0 to 15"),
        ("s1,80%,1", "not a number"),
        ("s1,#N/A,1", "not a number"),
        ("s1,8/10,1", "not out of 15"),
        ("s1,12,5,", "4 cells"),
        ("s9,1,1", 'no student "s9"'),
        (",1,1", "names no student"),
        ("s2,8,1", "line 2 gives"),
        ('s1,"1,1', "quotation mark"),
    ],
)
def test_a_bad_row_is_named_and_changes_nothing(out, rows, said):
    before = contents(out)
    result = mark_from(out, f"student,Style,Clarté\ns2,7,1\n{rows}\n")
    assert (result.exit_code, contents(out)) == (2, before)
    assert "marks.csv:3" in result.output
    assert said in result.output


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("student,Stlye,Clarté\ns1,1,1", 'Did you mean "Style"'),
        ("student,Style (10)\ns1,1", "out of 10"),
        ("student,Style,style\ns1,1,2", "two columns"),
        ("who,Style\ns1,1", "no column names the students"),
        ("s1,1,1", "no column is headed"),
        ("student,Style\ns1,", "no marks"),
        ("student,id,Style\ns2,41001,1", "names both"),
        ("student,Style\nfirst,1\nsecond,2", "A group is marked once"),
    ],
)
def test_a_sheet_that_could_be_misread_is_refused(out, text, said):
    result = mark_from(out, text)
    assert result.exit_code == 2
    assert said in result.output


def test_comments_are_read_and_other_columns_are_named(out):
    result = mark_from(out, 'student,Style,Style comment,Sum\nfirst,9,"Two\nlines",9\nsecond,9,,9\n')
    assert "were not read: Sum" in result.output
    assert read_results(out).grade_of("team").rubric[0].mark.comment == "Two\nlines"


def test_reading_an_old_sheet_again_renews_no_stale_mark(out):
    mark_from(out, "student,Style,Clarté\ns1,1,1\ns2,7,1\n")
    grade_into(out, (submission("s2", "print(2)\n"), evidence()), scheme=RUBRIC)
    result = mark_from(out, "student,Style,Clarté\ns1,1,1\ns2,7,2\n")
    assert "Recorded 1 mark. Unchanged: 3." in result.output
    assert "s2: Style (the submission has changed" in invoke("mark", out).output
    assert "s2: 109 of 120" in invoke("mark", out, "s2", "style", "7", "--author", "assistant").output
    assert "s2" not in invoke("mark", out).output


def test_an_older_row_never_undoes_a_later_decision(out):
    sheet = "student,Style,Style comment\ns1,9,Long\ns2,7,\nteam,5,\n"
    mark_from(out, sheet)
    invoke("mark", out, "s1", "Style", "14", "--comment", "Raised on appeal", "--author", "lecturer")
    invoke("mark", out, "s2", "Style", "remove", "--author", "lecturer")
    said = mark_from(out, sheet.replace("team,5", "team,6")).output
    assert marks(out) == {("s1", "Style"): 14, ("team", "Style"): 6}
    assert "s1 keeps 14 by lecturer" in said and "s2 stays unmarked" in said
    # The file's own author may change their mind, and change it back.
    mark_from(out, sheet.replace("s1,9", "s1,10"))
    assert marks(out) == {("s1", "Style"): 10, ("team", "Style"): 5}


def test_a_file_that_was_saved_before_a_mark_was_given_by_hand_leaves_it(out):
    (out.parent / "early.csv").write_text("student,Style\ns1,9\ns2,7\n")
    invoke("mark", out, "s1", "Style", "14", "--author", "lecturer")
    invoke("mark", out, "--from", out.parent / "early.csv", "--author", "assistant")
    assert marks(out) == {("s1", "Style"): 14, ("s2", "Style"): 7}


def test_the_folders_own_scores_take_no_comments_points_off_twice(out):
    record_marking(out, AddComment("s1", "adder.py", 1, Wording("Name it", "Style", 2)), author="staff")
    mark_from(out, "student,Style\ns1,15\n")
    mark_from(out, (out / "scores.csv").read_text("utf-8"))
    assert marks(out) == {("s1", "Style"): 13}


@pytest.mark.parametrize(("page", "text"), [("cp1250", "Podziel długą metodę"), ("cp1251", "Разбейте длинный метод")])
def test_a_code_page_is_read_and_named_with_a_cell(out, page, text):
    said = mark_from(out, f"student;Style;Style comment\r\ns1;12,5;{text}\r\n", page).stderr
    assert read_results(out).grade_of("s1").rubric[0].mark.comment == text
    assert page[2:] in said and text in said
