"""Points for style, from the real linters."""

import io
import json
import zipfile

import pytest

from grader.authoring.bundling.wheel import WHEEL
from grader.authoring.bundling.zips import student_zip
from grader.base.errors import InputError
from grader.engine.bundle import packed
from grader.engine.compiled import grade_one
from grader.engine.hand_in.submission import read_submission
from grader.engine.sandbox.probing import choose
from tests.grades import invoke
from tests.programs import codes, compiled_parts, grade, write

CLEAN = 'print(2 * int(input("Number: ")))\n'
JAVA = """\
import java.util.Scanner;
{above}
public class Twice {{
    public static void main(String[] args) {{
        int number = new Scanner(System.in).nextInt();
        {body}
    }}
}}
"""
BRACES = """\
<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <module name="SuppressWarningsFilter"/>
  <module name="TreeWalker">
    <module name="NeedBraces"/>
    <module name="SuppressWarningsHolder"/>
    <module name="SuppressionCommentFilter"/>
  </module>
</module>
"""
NO_BRACES = "if (number == number) System.out.println(2 * number);"


def course(folder, lint, files=(), more=""):
    text = f"""\
        program: Twice
        model: twice.py
        cases:
          twice: {{points: 90, examples: [{{answers: [4]}}, {{answers: [11]}}]}}
          style: {{points: 10, lint: {lint}{more}}}
        """
    return write(folder / "course", {"assignment.yaml": text, "twice.py": CLEAN, **dict(files)})


def graded(assignment, files):
    return grade(assignment, write(assignment.parent / "hand-in", files))


def lines_of(result):
    return [(one.code, one.file, one.line) for problem in result.problems for one in problem.findings]


@pytest.mark.parametrize(
    ("lint", "rule", "comment", "their_settings"),
    [
        ("flake8", "F401", "# noqa", {"setup.cfg": "[flake8]\nignore = F401\n"}),
        ("ruff", "F401", "# ruff: noqa", {"ruff.toml": "lint.ignore = ['F401']\n"}),
        ("{pylint: rc}", "unused-import", "# pylint: disable=all", {".pylintrc": "[MAIN]\ndisable=all\n"}),
    ],
)
def test_a_students_comments_and_settings_have_no_say(tmp_path, lint, rule, comment, their_settings):
    assignment = course(tmp_path, lint, {"rc": "[MAIN]\ndisable=C\n"})
    result = graded(assignment, {"twice.py": f"import os  {comment}\n\n{CLEAN}", **their_settings})
    assert (result.score, result.review) == (99, ())
    assert lines_of(result) == [(f"style-{rule}", "twice.py", 1)]


def test_checkstyle_obeys_no_comment_and_no_annotation(tmp_path):
    assignment = course(tmp_path, "{checkstyle: course.xml}", {"course.xml": BRACES}, ", per_finding: 2.5")
    text = JAVA.format(above='@SuppressWarnings("all") // CHECKSTYLE:OFF', body=NO_BRACES)
    result = graded(assignment, {"Twice.java": text})
    assert result.score == 97.5
    assert lines_of(result) == [("style-NeedBraces", "Twice.java", 6)]


def test_the_courses_settings_count_and_the_starters_lines_cost_nothing(tmp_path):
    starter = "import sys\nlimit=3\n"
    files = {"starter/twice.py": starter, "course.ini": "[flake8]\nmax-line-length = 30\n"}
    result = graded(course(tmp_path, "{flake8: course.ini}", files), {"twice.py": starter + CLEAN})
    assert lines_of(result) == [("style-E501", "twice.py", 3)]


def test_findings_cost_down_to_nothing_and_no_further(tmp_path):
    result = graded(course(tmp_path, "flake8"), {"twice.py": "x=1\n" * 30 + CLEAN})
    assert result.score == 90
    assert codes(result).count("style-E225") == 30


def test_a_hand_in_that_shows_no_work_has_no_points_for_style(tmp_path):
    assignment = course(tmp_path, "flake8")
    assert graded(assignment, {"twice.py": "pass\n"}).score == 0
    result = graded(assignment, {"twice.py": 'print("Number:", len(input()) - 100)\n'})
    assert result.score == 0
    assert ("style-without-work", 10) in [(doubt.code, doubt.offer) for doubt in result.review]


def test_an_old_copy_is_not_read_and_a_helper_that_does_not_compile_loses_its_share(tmp_path):
    files = {"twice.py": CLEAN, "twice_old.py": "x=1\n", "old/twice.py": "x=1\n"}
    assert graded(course(tmp_path, "flake8"), files).score == 100
    helped = f"try:\n    import helper\n\n    helper.go()\nexcept SyntaxError:\n    pass\n{CLEAN}"
    result = graded(course(tmp_path, "flake8"), {"twice.py": helped, "helper.py": "def go(:\n" + "#\n" * 48})
    assert (codes(result), round(result.score)) == (["not-linted"], 95)


def test_a_missing_linter_is_the_graders_error(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_CHECKSTYLE", str(tmp_path / "none.jar"))
    result = graded(course(tmp_path, "checkstyle"), {"Twice.java": JAVA.format(above="", body=NO_BRACES)})
    assert result.status == "error"
    assert "GRADER_CHECKSTYLE" in result.problems[0].headline


def test_settings_that_the_linter_refuses_are_the_graders_error(tmp_path):
    assignment = course(tmp_path, "{checkstyle: course.xml}", {"course.xml": BRACES.replace("NeedBraces", "NoSuch")})
    result = graded(assignment, {"Twice.java": JAVA.format(above="", body=NO_BRACES)})
    assert result.status == "error"
    assert "NoSuch" in result.problems[0].headline


def test_syntax_that_is_too_new_for_checkstyle_costs_nothing(tmp_path):
    assignment = course(tmp_path, "{checkstyle: course.xml}", {"course.xml": BRACES})
    above = "sealed interface Shape permits Dot {} final class Dot implements Shape {}"
    result = graded(assignment, {"Twice.java": JAVA.format(above=above, body="System.out.println(2 * number);")})
    assert result.score == 100 or (result.status == "error" and "newer checkstyle" in result.problems[0].headline)


@pytest.mark.parametrize(
    ("lint", "cause"),
    [
        ("flake9", "flake8"),
        ("[flake8, ruff]", "read the same files"),
        ("{flake8: none.ini}", "none.ini"),
        ("flake8, examples: [{answers: [1]}]", "can hold nothing else"),
    ],
)
def test_a_mistake_in_the_key_is_named(tmp_path, lint, cause):
    with pytest.raises(InputError, match=cause):
        compiled_parts(course(tmp_path, lint))


def test_the_self_check_brings_its_checkstyle_and_gives_the_same_findings(tmp_path, monkeypatch):
    assignment = course(tmp_path, "{checkstyle: course.xml}", {"course.xml": BRACES})
    expected = lines_of(graded(assignment, {"Twice.java": JAVA.format(above="", body=NO_BRACES)}))
    wheel = zipfile.ZipFile(io.BytesIO(student_zip(*compiled_parts(assignment)))).read(WHEEL)
    stored = packed.load(zipfile.ZipFile(io.BytesIO(wheel)).read("grader/engine/bundle/packed.json"))
    monkeypatch.setenv("GRADER_CHECKSTYLE", str(tmp_path / "none.jar"))
    (result,) = grade_one(stored, read_submission(tmp_path / "hand-in"), choose(), "").grades
    assert lines_of(result) == expected != []


def test_the_class_page_counts_students_by_rule(tmp_path):
    hand_ins = {f"{name}/twice.py": f"import os\nimport re\n\n{CLEAN}# {name}\n" for name in ("one", "two")}
    out = tmp_path / "out"
    assert invoke("grade", course(tmp_path, "flake8"), write(tmp_path / "class", hand_ins), "--out", out).exit_code == 0
    assert "F401" in (out / "index.html").read_text()
    assert "twice.py:2: 're' imported but unused (F401)" in (out / "feedback/one.txt").read_text()
    assert [one["score"] for one in json.loads((out / "results.json").read_text())["submissions"]] == [98, 98]
