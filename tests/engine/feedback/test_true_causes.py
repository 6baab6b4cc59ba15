"""Feedback names the real cause of a failure, and quotes the program as it printed."""

import pytest

from grader.base.errors import InputError
from grader.base.text import singular
from grader.base.values.case import Input
from grader.base.values.suite import Comparison
from grader.base.values.transcript import Event, Transcript
from grader.engine.checks.checker import Checker
from grader.engine.comparing.written_files import compare_files
from tests.programs import compiled, grade, write


def findings_on(assignment, label, checks, output):
    _, suite = compiled(assignment)
    case = next(case for group in suite.groups for case in group.cases if label(case))
    typed = (Event("typed", answer) for answer in case.input.answers)
    verdict = Checker(suite).judge(checks, case, Transcript((*typed, Event("out", output(case))), status=0))
    return case, [finding for findings in verdict.values() for finding in findings]


def test_a_line_that_might_begin_with_a_prompt_is_quoted_whole(tmp_path):
    files = {"assignment.yaml": "program: total\nmodel: model.py\ncases: [{stdin: 3 4}]", "model.py": "print(7)"}
    result = grade(write(tmp_path / "task", files), write(tmp_path / "own", {"total.py": 'print("count = 2\\n7")'}))
    message = result.problems[0].findings[0].message
    assert 'printed "count = 2" where' in message and "count\u00b7=\u00b72\u21b5" in message


@pytest.mark.parametrize("path", ["(4,2) (3,4) (2,2)", "(2,1) (4,2) (3,4) (2,2) (3,4) (4,2) (2,1)"])
def test_a_knight_with_an_illegal_path_is_not_also_told_that_its_count_is_wrong(path):
    _, found = findings_on(
        "knight",
        lambda case: case.input.answers == ("2", "1", "2", "2"),
        ["legal", "counted"],
        lambda _: f"{path}\n3 moves.",
    )
    assert len({finding.message for finding in found}) == 1 and found[0].code in ("wrong-start", "wrong-end")


@pytest.mark.parametrize("group", ["corridor", "branches", "cycles"])
@pytest.mark.parametrize("number", range(1, 9))
def test_a_swamp_counted_from_1_is_drawn_as_it_was_printed(group, number):
    def from_1(case):
        return [tuple((row + 1, column + 1) for row, column in path) for path in case.expected["paths"]]

    def output(case):
        return "".join("".join(f"[{row},{column}]" for row, column in path) + "\n" for path in from_1(case))

    case, found = findings_on("swamp", lambda case: case.id == f"{group}/{number}", ["all_paths"], output)
    assert found[0].picture.routes[0].cells in from_1(case)


@pytest.mark.parametrize(("left", "is_told"), [("old\n", False), ("old\nnew\n", False), ("", True)])
def test_only_a_file_that_looks_unsaved_is_said_to_need_closing(left, is_told):
    given = Input(files={"log.txt": "old\n"}, writes=["log.txt"])
    (finding,) = compare_files(given, {"log.txt": "old\nnew\nmore\n"}, {"log.txt": left}, Comparison())
    assert ("close the file" in finding.message) == is_told


def test_a_model_that_opens_a_window_is_told_so(tmp_path):
    files = {
        "assignment.yaml": "program: hello\nmodel: model.py\ncases: [{answers: [1]}]",
        "model.py": "import tkinter\ntkinter.Tk()",
    }
    with pytest.raises(InputError, match="opens a window"):
        compiled(write(tmp_path / "task", files))


@pytest.mark.parametrize(
    ("many", "one"),
    [
        ("swamps", "swamp"),
        ("games", "game"),
        ("pairs of squares", "pair of squares"),
        ("matrices", "case"),
        ("queries", "case"),
    ],
)
def test_one_case_has_a_singular_noun_only_where_that_is_plain(many, one):
    assert singular(many) == one
