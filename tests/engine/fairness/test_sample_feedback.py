"""On every bundled sample, a drawn path is the one that the text beside it speaks of."""

import re

import pytest
import yaml

from grader.engine.feedback.drawing import picture_of
from tests.programs import ROOT, grade

# These are stopped, or never start, and so have no path to draw.
UNDRAWN = ("time-limit", "output-limit", "memory-limit", "compile-error", "no-program")


def failing_samples(assignment):
    expected = yaml.safe_load((ROOT / "submissions" / assignment / "expected.yaml").read_text("utf-8"))["submissions"]
    return [name for name, claim in expected.items() if claim["score"] < 100 and claim.get("finding") not in UNDRAWN]


def drawn(assignment, sample):
    """Each path that the feedback draws, with the text of its failure and that failure's example."""
    result = grade(assignment, ROOT / "submissions" / assignment / sample, most=4)
    for problem in (*result.problems, *result.advisories):
        picture = picture_of(problem.findings)
        for route in picture.routes if picture else ():
            yield route, " ".join(finding.message for finding in problem.findings), problem.example


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("sample", failing_samples("swamp"))
def test_each_drawn_swamp_path_is_spelled_in_the_text(sample):
    routes = list(drawn("swamp", sample))
    assert routes
    for route, text, _ in routes:
        assert "".join(f"[{row},{column}]" for row, column in route.cells) in re.findall(r"(?:\[-?\d+,-?\d+\])+", text)


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("sample", failing_samples("tour"))
def test_a_drawn_tour_leads_from_the_start_to_a_piece_that_the_text_says_is_in_reach(sample):
    for route, text, _ in drawn("tour", sample):
        start, *_, end = ("ABCDEFGH"[column - 1] + str(row) for row, column in route.cells)
        assert route.title == f"A way to {end}"
        assert end in re.search(rf"From {start} the knight can reach (.*?)(?:, but|$)", text)[1]


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("sample", failing_samples("knight"))
def test_a_drawn_knight_path_is_of_the_case_and_goes_wrong_where_the_text_says(sample):
    for route, text, example in drawn("knight", sample):
        if route.role == "expected":
            assert [str(number) for number in (*route.cells[0], *route.cells[-1])] == list(example.input.answers)
        elif route.fault is not None:
            assert "({},{})".format(*route.cells[route.fault]) in text
        else:
            assert f"has {len(route.cells) - 1} move" in text
