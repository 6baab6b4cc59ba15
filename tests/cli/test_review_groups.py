import json
import shlex

import pytest

from grader.base.values.evidence import Doubt, Evidence
from grader.base.values.finding import Finding
from grader.base.values.results import ClassWarning
from grader.classroom.results.journal.file import read_entries
from grader.classroom.results.store import read_results
from tests.grades import contents, evidence, grade_into, invoke, override

NO_BUILD = Evidence(obstacle=Finding("compile-error", "adder.py:1: invalid syntax"))
WAVERS = evidence("small", doubts=(Doubt("unsteady", "Verdicts differ."),))
CLASS = (("brace", NO_BUILD), ("colon", evidence("small")), ("typo", NO_BUILD), ("wavers", WAVERS), ("Zed", NO_BUILD))


@pytest.fixture
def folder(tmp_path):
    grade_into(tmp_path / "week 1", *CLASS)
    return tmp_path / "week 1"


def to_review(folder):
    return [grade.student for grade in read_results(folder).grades if grade.status == "review"]


def test_a_student_with_two_doubts_has_one_entry_before_the_plain_zeros(folder):
    text = invoke("show", folder).stdout
    assert "To review:\n- wavers (0): Verdicts differ. Reached no tier." in text
    assert text.count("- wavers") == 1
    assert text.index("- wavers") < text.index("- 3 students have a program that does not compile: brace (0), typo")


def test_the_printed_command_accepts_its_group_and_nobody_else_through_a_regrade(folder):
    override(folder, "colon", "reviewed")
    command = invoke("show", folder).stdout.partition("To accept: grader ")[2].partition("\n")[0]
    result = invoke(*shlex.split(command), "--author", "assistant")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "Accepted 3 scores.")
    assert to_review(folder) == ["wavers"]
    grade_into(folder, *CLASS)
    assert to_review(folder) == ["wavers"]
    assert {grade.score for grade in read_results(folder).grades} == {0}
    decided = [entry.student for entry in read_entries(folder, None)]
    assert decided == ["colon", "brace", "typo", "Zed"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--accept", "zero-crash", "--reason", "Seen"], "Its groups are: zero-compile-error, zero-wrong-sum."),
        (["--accept", "zero-compile-error"], "--reason"),
        (["typo", "5", "--accept", "zero-compile-error", "--reason", "Seen"], "Give no STUDENT"),
    ],
)
def test_a_wrong_call_to_accept_changes_nothing(folder, words, message):
    before = read_results(folder)
    result = invoke("override", folder, *words, "--author", "assistant")
    assert (result.exit_code, read_results(folder)) == (2, before)
    assert message in result.stderr


def test_a_warning_is_stored_survives_an_override_comes_first_and_reaches_no_student(tmp_path):
    grade_into(tmp_path, *CLASS, warnings=(ClassWarning("odd", "Look here.", "small/1"), ClassWarning("two", "So.")))
    override(tmp_path, "typo", "5")
    assert json.loads((tmp_path / "results.json").read_text())["warnings"] == [
        {"code": "odd", "message": "Look here.", "case": "small/1"},
        {"code": "two", "message": "So."},
    ]
    assert invoke("show", tmp_path).output.startswith("Warning (odd): Look here.")
    assert not any(b"Look here." in text for text in contents(tmp_path / "feedback").values())
