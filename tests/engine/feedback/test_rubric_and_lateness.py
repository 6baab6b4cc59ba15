import csv
import io

import pytest

from grader.base.values.lateness import LatePolicy
from grader.base.values.rubric import RubricItem
from grader.base.values.submission import Origin
from grader.classroom.results.marks.requests import AddComment, SetMark, Wording
from grader.classroom.results.transactions import record_marking
from grader.engine.bundle.gradescope_results import gradescope_results
from grader.engine.commands.checking import report
from tests.grades import evidence, grade_into, graded, invoke, override, results, scheme, submission

POLICY = LatePolicy(due="2026-11-20 23:59", zone="UTC", per_day=0.1, at_most=0.15)
SCHEME = scheme(rubric=(RubricItem("Style", 15), RubricItem("Tests", 5)), late=POLICY)
MARKUP = "<img src=x>\x1b[2J"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("out")
    late = submission("s1", "x = 1\nprint(x)\n", origin=Origin(submitted="2026-11-22T08:00:00"))
    grade_into(folder, (late, evidence("large")), ("s2", evidence()), scheme=SCHEME)
    given = (
        SetMark("s1", "Style", 12, f"Short names {MARKUP}"),
        AddComment("s1", "adder.py", 2, Wording(f"Say why {MARKUP}")),
    )
    record_marking(folder, *given, author="assistant")
    override(folder, "s1", "+3")
    return folder


def test_the_feedback_has_a_line_for_each_term_of_the_score(out):
    text = (out / "feedback/s1.txt").read_text("utf-8")
    for line in (
        "Handed in late: 2026-11-22 08:00, and due 2026-11-20 23:59 (UTC).\n",
        "Score: 77 of 120\n  Program: 80 of 100\n  Style: 12 of 15. Marked by assistant, ",
        "\n    Short names <img src=x>\\x1b[2J\n  Tests: - of 5. Not marked.\n",
        "  Late penalty: -18. 2 days begun, at 10% of 120 each, and 15% at most.\n  Adjustment: +3\n",
        "adder.py, line 2: print(x)\n  assistant: Say why",
    ):
        assert line in text
    assert "nothing is deducted for lateness" in (out / "feedback/s2.txt").read_text("utf-8")


def test_the_page_has_the_marks_and_each_comment_on_its_line_as_text(out):
    page = (out / "feedback/s1.html").read_text("utf-8")
    assert "Late penalty" in page
    assert "Short names &lt;img src=x&gt;" in page
    assert "Say why &lt;img" in page.partition('id="file-1-2"')[2]
    assert "<img" not in page
    assert "\x1b" not in page


def test_the_class_reports_tell_who_is_to_mark_and_who_was_late(out):
    row, _ = csv.DictReader(io.StringIO((out / "scores.csv").read_text("utf-8-sig")))
    wanted = {"score": "77", "automatic_score": "80", "rubric_Style": "12", "to_mark": "Tests", "late_penalty": "18"}
    assert wanted.items() <= row.items()
    shown = invoke("show", out).output
    assert "- s2: Style; Tests" in shown
    assert "Penalty: 18." in shown
    assert 'id="to-mark"' in (out / "index.html").read_text("utf-8")


def test_a_check_passes_a_perfect_program_and_names_the_points_that_it_cannot_give(capsys):
    perfect, unsaid = graded("s1", scheme=SCHEME), "20 more points, which cannot be given here: Style (15), Tests (5)."
    assert report(results(perfect), as_json=False)
    assert not report(results(graded("s1", "large", scheme=SCHEME)), as_json=False)
    for said in (capsys.readouterr().out, gradescope_results(SCHEME, perfect)["output"]):
        assert "Score: 100 of 100" in said
        assert unsaid in said
        assert "late" not in said
