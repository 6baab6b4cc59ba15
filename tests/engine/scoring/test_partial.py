"""A group with `partial: true`, from the assignment file to every place that shows its points."""

import json
from xml.etree.ElementTree import fromstring

import pytest

from grader.authoring.assignment.loading import load
from grader.authoring.bundling.hiding import visible_part
from grader.authoring.suites import build_suites
from grader.base.errors import InputError
from grader.engine.bundle.gradescope_results import gradescope_results
from grader.engine.bundle.packed import Packed, dump
from grader.engine.bundle.packed import load as unpack
from grader.engine.compiled import grade_one
from grader.engine.hand_in.submission import read_submission
from grader.engine.sandbox.probing import choose
from tests.grades import invoke
from tests.programs import stored, write

ASSIGNMENT = """\
program: Twice
model: twice.py
cases:
  small: {points: 40, partial: true, generate: {answers: [1..8]}}
  large: {points: 60, partial: true, hidden: true, generate: {answers: [101..104]}}
"""
# Wrong on 3 of the small cases, and on 1 of the large.
MOSTLY = "n = int(input())\nprint(0 if n in (2, 5, 7, 103) else 2 * n)\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {"course/assignment.yaml": ASSIGNMENT, "course/twice.py": "print(2 * int(input()))\n"}
    return write(tmp_path_factory.mktemp("partial"), {**files, "class/mostly/twice.py": MOSTLY})


def test_every_report_shows_the_points_that_were_earned(folder):
    out = folder / "out"
    invoke("grade", folder / "course", folder / "class", "--out", out, "--jobs", 1)
    record = stored(out)["mostly"]
    assert (record["score"], record["status"]) == (70, "graded")
    assert [tier["partly"] for tier in record["tiers"]] == [{"passed": 5, "judged": 8}, {"passed": 3, "judged": 4}]
    assert "25 of 40  small  5 of 8 cases passed" in (out / "feedback/mostly.txt").read_text()
    assert '>25<span class="aside">/40' in (out / "feedback/mostly.html").read_text()
    assert 'title="3 of 4 cases passed">45<' in (out / "index.html").read_text()
    assert "45 of 60" in (out / "summary.md").read_text()
    invoke("export", out, "--to", folder / "junit.xml")
    failure = fromstring((folder / "junit.xml").read_text()).find(".//failure")
    assert failure.get("message").startswith("25 of 40 points: 5 of 8 cases passed. ")


def test_a_bundle_gives_the_visible_part_and_gradescope_the_hidden_one_too(folder):
    assignment, submission = load(folder / "course/assignment.yaml"), read_submission(folder / "class/mostly")
    packed = unpack(dump(Packed("twice", "Twice", build_suites(assignment, 1), assignment.scheme)))
    visible, final = (grade_one(one, submission, choose(), "").grades[0] for one in (visible_part(packed), packed))
    assert (visible.score, visible.max_score) == (25, 40)
    results = gradescope_results(packed.scheme, final)
    assert [(test["score"], test["max_score"]) for test in results["tests"]] == [(25, 40), (45, 60)]
    assert (results["score"], "103" in json.dumps(results["tests"])) == (70, False)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("points: 40,", "points: 40, share: 90%,", "Delete one of the two"),
        ("cases:\n  small: {points: 40,", "tiers: [{points: 9, require: small}]\ncases:\n  small: {", "as a whole"),
    ],
)
def test_partial_credit_goes_with_neither_a_share_nor_tiers(tmp_path, old, new, message):
    write(tmp_path, {"assignment.yaml": ASSIGNMENT.replace(old, new), "twice.py": ""})
    with pytest.raises(InputError, match=message):
        load(tmp_path / "assignment.yaml")
