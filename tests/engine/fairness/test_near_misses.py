"""Real programs that fail only by spelling keep their score, and are listed with the cause and the other score."""

import pytest

from tests.engine.fairness.samples import hand_in
from tests.programs import ROOT, adder_java, grade, write

MEAN = {
    "cases/mean/assignment.yaml": """\
        program: Adder
        cases:
          all: {examples: [{answers: [3, 5]}], generate: {answers: [1..12, 1..3]}}
        """,
    "reference/mean/adder.py": "a, b = int(input()), int(input())\nprint(f'{a / (b + 1):.1f}')\n",
}


def near_miss(result):
    return "".join(doubt.message for doubt in result.review if doubt.code == "output-in-doubt")


@pytest.mark.parametrize(
    ("value", "listed"), [("a / (b + 1.0)", True), ("Math.floor(a * 10 / (b + 1.0)) / 10 + 0.1", False)]
)
def test_javas_rounding_of_a_half_is_listed_and_a_digit_that_is_mostly_off_is_not(value, listed, tmp_path):
    assignment = write(tmp_path / "course", MEAN) / "cases" / "mean"
    result = hand_in(assignment, tmp_path, {"Adder.java": adder_java(f'System.out.printf("%.1f%n", {value});')}, 50)
    assert result.score == 0
    assert ("round a half differently. It scores 0 as judged, 100 if" in near_miss(result)) == listed


@pytest.mark.full
def test_a_knight_that_counts_from_0_is_listed_with_the_score_that_it_would_have():
    result = grade("knight", ROOT / "submissions" / "knight" / "counts-from-zero-python")
    assert near_miss(result) == (
        "A near miss: it counts rows and columns from 0, not from 1. It scores 0 as judged, 100 if that is accepted."
    )


def test_a_swamp_that_prints_columns_first_is_listed_with_the_score_that_it_would_have(tmp_path):
    model = (ROOT / "reference" / "swamp" / "swamp.py").read_text()
    swapping = "import builtins, re\ndef print(text): builtins.print(re.sub(r'(\\d+),(\\d+)', r'\\2,\\1', text))\n"
    result = hand_in("swamp", tmp_path, {"swamp.py": swapping + model}, most=3)
    assert "it prints the column before the row. It scores 0 as judged, 100 if" in near_miss(result)


def test_a_knight_that_asks_again_loses_its_tier_and_is_told_once_to_exit():
    result = grade("knight", ROOT / "submissions" / "knight" / "asks-again-java", most=3)
    (problem,) = result.problems
    (finding,) = problem.findings
    assert (result.score, finding.code) == (90, "wants-input")
    assert finding.message.endswith("asked again. Print a message and exit.")
