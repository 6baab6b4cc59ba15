"""Every model and sample in cases/ and examples/: it gets its claimed grade, and all that it is told is true."""

import re
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from grader.authoring.assignment.loading import load
from grader.authoring.verification import claims
from grader.base.values.results import count_cases
from grader.engine.feedback.drawing import picture_of
from grader.engine.feedback.text import feedback
from grader.engine.grading import Grader
from grader.engine.grids.cells import read_cells, with_chess_names_as_cells
from grader.engine.sandbox.probing import choose
from grader.engine.workers.protocol import ThisProcess
from tests.grades import results
from tests.programs import ROOT, compiled_parts, thinned

# Of the 4,032 pairs of squares, for a sample. A model program gets them all.
KNIGHT_CASES = 800
ILLEGAL_PATHS = {"wrong-start", "wrong-end", "illegal-step", "repeated-path", "extra-path"}


def all_claims():
    """The quick run keeps to the first model program of each bundled assignment."""
    for path in (*sorted(ROOT.glob("cases/*/assignment.yaml")), *sorted(ROOT.glob("examples/cases/*/assignment.yaml"))):
        for number, claim in enumerate(claims(load(path))):
            is_quick = number == 0 and path.is_relative_to(ROOT / "cases")
            name = f"{path.parent.name}/{claim.submission.student}"
            yield pytest.param(path.parent, claim, id=name, marks=() if is_quick else pytest.mark.full)


@cache
def grader_of(folder):
    assignment, suites = compiled_parts(folder.name if folder.is_relative_to(ROOT / "cases") else folder)
    return Grader(suites, assignment.scheme, ThisProcess(choose()))


@pytest.mark.parametrize(("folder", "claim"), list(all_claims()))
def test_a_sample_gets_its_grade_and_true_feedback(folder, claim):
    grader = claim.grader(grader_of(folder))
    if folder.name == "knight" and not claim.spotless:
        grader = replace(grader, suites=tuple(thinned(suite, KNIGHT_CASES) for suite in grader.suites))
    (grade,) = grader.grade([claim.submission])
    assert claim.disagreement(grade) is None
    shown = [problem for problem in (*grade.problems, *grade.advisories) if problem.example]
    for problem in shown:
        for finding in problem.findings:
            what_is_quoted_was_printed(finding, problem.example.transcript)
            a_drawn_path_was_printed(finding, problem.example.transcript)
        picture = picture_of(problem.findings)
        if picture and folder.name in DRAWN_AS_NAMED:
            text = " ".join(finding.message for finding in problem.findings)
            for route in picture.routes:
                DRAWN_AS_NAMED[folder.name](route, text, problem.example)
    one_cause_gives_one_finding(shown)
    the_figures_add_up(grade, shown, count_cases(grader.suites))


def what_is_quoted_was_printed(finding, transcript):
    """A line is quoted whole, but for a prompt before it."""
    screen = "".join(f"{one.text}\n" if one.stream == "typed" else one.text for one in transcript.events)
    lines = "\n".join([transcript.output, transcript.errors, screen]).split("\n")
    quotes = re.findall(r'^The program printed "(.*?)"(?: where|, which)', finding.message)
    listing = re.search(r"(?ms)^Printed[^\n]*:\n(.*)", finding.message)
    for line in re.findall(r"(?m)^  [ >] (.*)\u21b5$", listing[1]) if listing else ():
        quotes.append(line.replace("\u00b7", " ").replace("\u2192", "\t"))
    for quote in quotes:
        assert any(line.endswith(quote) for line in lines), quote


def a_drawn_path_was_printed(finding, transcript):
    for route in finding.picture.routes if finding.picture else ():
        if route.role == "printed" and transcript.output:
            printed = read_cells(with_chess_names_as_cells(transcript.output))
            assert set(pairwise(route.cells)) <= set(pairwise(printed)) and route.cells[0] in printed


def a_swamp_path_is_spelled_in_the_text(route, text, example):
    assert "".join(f"[{row},{column}]" for row, column in route.cells) in re.findall(r"(?:\[-?\d+,-?\d+\])+", text)


def a_tour_leads_to_a_piece_that_the_text_says_is_in_reach(route, text, example):
    start, *_, end = ("ABCDEFGH"[column - 1] + str(row) for row, column in route.cells)
    assert route.title == f"A way to {end}"
    assert end in re.search(rf"From {start} the knight can reach (.*?)(?:, but|$)", text)[1]


def a_knights_path_goes_wrong_where_the_text_says(route, text, example):
    if route.role == "expected":
        assert [str(number) for number in (*route.cells[0], *route.cells[-1])] == list(example.input.answers)
    elif route.fault is not None:
        assert "({},{})".format(*route.cells[route.fault]) in text
    else:
        assert f"has {len(route.cells) - 1} move" in text


DRAWN_AS_NAMED = {
    "swamp": a_swamp_path_is_spelled_in_the_text,
    "tour": a_tour_leads_to_a_piece_that_the_text_says_is_in_reach,
    "knight": a_knights_path_goes_wrong_where_the_text_says,
}


def one_cause_gives_one_finding(problems):
    by_case = {}
    for problem in problems:
        assert len(set(problem.findings)) == len(problem.findings)
        by_case.setdefault(problem.example.case, []).append(problem)
    for same_case in by_case.values():
        codes = {finding.code for problem in same_case for finding in problem.findings}
        assert len({problem.findings[0].message for problem in same_case}) == len(same_case)
        assert not ("wrong-count" in codes and codes & ILLEGAL_PATHS)
        example = same_case[0].example
        if example.input.player and example.transcript.met_end:
            assert "crash" not in codes or codes == {"crash"}


def the_figures_add_up(grade, problems, cases):
    for example in (problem.example for problem in problems):
        assert 0 < example.wrong <= example.judged <= example.total - example.stopped_early
    for note in grade.notes:
        if note.startswith("Stopped early") and len(grade.parts) == 1:
            unjudged = [int(number.replace(",", "")) for number in re.findall(r": ([\d,]+) (?:case|more)", note)]
            assert grade.cases_run + sum(unjudged) == cases
    earned = [tier.earned for tier in grade.tiers]
    if not any(problem.rule for problem in grade.problems):
        assert grade.score == pytest.approx(max(earned) if grade.gated else sum(earned))
    said = feedback(results(grade, cases=cases), grade)
    for section in said.split("\n---"):
        others = re.findall(r"(?m)^Another fault, on .*?: (.*(?:\n  .*)*)", section)
        assert len(set(others)) == len(others)
    assert not re.search(r"\.\d{3,} of |\b1 of the 1 |(?<![\d,])1 cases", said)
