from dataclasses import replace

import pytest

from grader.base.values.rubric import RubricItem
from grader.base.values.submission import Origin
from tests.grades import BROKEN, evidence, grade_into, invoke, scheme, submission

HEAD = "Student,ID,SIS Login ID,Section,Adder (11),Swamp (12)"
SHEET = f"{HEAD},Quiz (13)\nPoints Possible,,,,10,50,5\nOne,1,s1,A,,,4\nTwo,2,s2,A,,33,4\nThree,3,s3,A,,,4\n"


@pytest.fixture(autouse=True)
def in_a_course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sheet.csv").write_text(SHEET)


def export(tmp_path, *words):
    result = invoke("export", *words, "sheet.csv", "--to", "upload.csv")
    upload = tmp_path / "upload.csv"
    return result, upload.read_text().splitlines() if upload.exists() else None


def absent(student):
    return replace(submission(student, origin=Origin(attempts=0)), sources=()), evidence("small")


def test_each_assignment_has_its_column_and_no_grade_is_blanked(tmp_path):
    grade_into(tmp_path / "a", ("s1", evidence()), ("s2", evidence("large")))
    grade_into(tmp_path / "b", ("s1", evidence("large")), ("s2", BROKEN), assignment="swamp", title="Swamp")
    result, rows = export(tmp_path, "a", "b")
    assert rows == [HEAD, "Points Possible,,,,10,50", "One,1,s1,A,10,40", "Two,2,s2,A,8,33"]
    assert "s2, in b" in result.output
    _, rows = export(tmp_path, "a", "b", "--column", "Swamp", "--column", "Adder")
    assert rows[2] == "One,1,s1,A,50,8"
    result, _ = export(tmp_path, "a", "b", "--column", "Swamp")
    assert result.exit_code == 2
    assert "would both go in the column" in result.output


def test_folders_of_one_assignment_share_a_column_and_work_outweighs_absence(tmp_path):
    grade_into(tmp_path / "a", absent("s1"), absent("s2"), ("s3", evidence()))
    grade_into(tmp_path / "b", ("s1", evidence()), ("s2", BROKEN), ("s3", evidence("large")))
    result, rows = export(tmp_path, "--zero-absent", "a", "b")
    assert rows[2:] == ["One,1,s1,A,10"]
    assert "Three (3): a and b" in result.output


def test_the_unmarked_are_held_back_and_listed_even_with_those_to_review(tmp_path):
    rubric = scheme(rubric=(RubricItem("Style", 25),))
    grade_into(tmp_path / "a", ("s1", evidence()), ("s2", evidence()), absent("s3"), scheme=rubric)
    invoke("mark", "a", "s1", "Style", "0", "--author", "assistant")
    result, rows = export(tmp_path, "--include-review", "--zero-absent", "a")
    assert rows[2:] == ["One,1,s1,A,8", "Three,3,s3,A,0"]
    for output in (result.output, invoke("export", "a", "--to", "feedback.zip").output):
        assert "still to mark" in output
        assert "- s2: Style" in output
