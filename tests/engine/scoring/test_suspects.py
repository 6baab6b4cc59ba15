import json

import pytest

from grader.base.values.results import SUSPECT_CASE
from tests.grades import invoke
from tests.programs import adder, write

LETTERS = {
    "assignment.yaml": """\
        format: 1
        title: Pass or fail
        program: Mark
        languages: [python]
        cases:
          marks:
            examples:
              - {answers: [10], output: fail}
              - {answers: [50], output: fail}
              - {answers: [90], output: pass}
        tiers:
          - {points: 100, title: Right, require: {marks: [correct]}}
        """
}


def marker(on_fifty, prompt="Mark: "):
    return f"mark = int(input({prompt!r}))\nprint({on_fifty} if mark == 50 else 'pass' if mark > 50 else 'fail')\n"


PASSES, FAILS, CRASHES = marker("'pass'"), marker("'fail'"), marker("1 / 0")
ALWAYS = "input()\nprint('pass')\n"


def grade(assignment, tmp_path, programs, *options, name="mark.py"):
    """The suspect-case warnings that are stored, and all that was printed."""
    folder = write(tmp_path / "in", {f"s{number}/{name}": text for number, text in enumerate(programs)})
    result = invoke("grade", assignment, folder, "--out", tmp_path / "out", "--jobs", 1, *options)
    warnings = json.loads((tmp_path / "out" / "results.json").read_text())["warnings"]
    return [warning for warning in warnings if warning["code"] == SUSPECT_CASE], result.output


@pytest.fixture(scope="module")
def letters(tmp_path_factory):
    return write(tmp_path_factory.mktemp("letters"), LETTERS)


def test_a_class_that_agrees_against_the_model_is_warned_of_first_and_through_regrades(letters, tmp_path):
    programs = [PASSES] * 3 + [marker("'pass'", "Your mark? ")] * 2 + [FAILS] * 2 + ["def ("] * 4 + ["1 / 0"] * 4
    (warning,), printed = grade(letters, tmp_path, programs)
    assert warning["case"] == "marks/2"
    for words in ("(answers 50)", "5 of the 7", "5 give the same", 'model\'s answer: "fail"', 'printed "pass"'):
        assert words in warning["message"]
    assert printed.index(warning["message"]) < printed.index("first problem")
    assert "--accept case-marks/2" in printed
    assert "disagrees with the model" in (tmp_path / "out" / "index.html").read_text()
    assert grade(letters, tmp_path, programs)[0] == [warning]
    assert grade(letters, tmp_path, programs, "--only", "s5")[0] == [warning]
    mended = write(
        tmp_path / "mended", {k: v.replace("[50], output: fail", "[50], output: pass") for k, v in LETTERS.items()}
    )
    assert grade(mended, tmp_path, programs, "--only", "s5")[0] == []


@pytest.mark.parametrize(
    ("programs", "warned"),
    [
        pytest.param([PASSES] * 4 + [FAILS] * 4, False, id="half make one mistake"),
        pytest.param([PASSES] * 2 + [CRASHES] * 5 + [FAILS] * 3, False, id="most go wrong in their own ways"),
        pytest.param([PASSES] * 4 + [FAILS] * 3, True, id="a bare majority is otherwise right"),
        pytest.param([PASSES] * 2 + [ALWAYS] * 2 + [FAILS] * 3, False, id="a bare majority has faults of its own"),
        pytest.param([PASSES] * 3, False, id="too few to tell", marks=pytest.mark.full),
        pytest.param([PASSES] * 2 + [CRASHES] * 7 + [FAILS], True, id="nearly all go wrong"),
        pytest.param(["input(); print('TODO')"] * 6 + [FAILS] * 3, False, id="most do nothing", marks=pytest.mark.full),
        pytest.param(["input(); print('Failed')"] * 5, True, id="all differ everywhere", marks=pytest.mark.full),
    ],
)
def test_an_ordinary_hard_case_is_not_suspect(letters, tmp_path, programs, warned):
    assert bool(grade(letters, tmp_path, programs)[0]) == warned


@pytest.mark.parametrize(("answers", "warned"), [((9, 9, 9, 9), True), ((6, 7, 8, 9), False)])
def test_where_a_check_does_not_quote_the_output_agreement_is_read_from_the_output(tmp_path, answers, warned):
    program = "a, b = int(input()), int(input())\nprint({!r}, {} if (a, b) == (2, 2) else a + b)\n"
    programs = [program.format(*pair) for pair in zip(("Sum:", "Total", "=", "Sum:"), answers, strict=True)]
    programs += [program.format("Sum:", 4)] * 2
    warnings, _ = grade(adder(tmp_path / "adder"), tmp_path, programs, name="adder.py")
    assert ['ends with "Sum: 9"' in warning["message"] for warning in warnings] == [True] * warned
