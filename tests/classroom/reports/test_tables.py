import csv
import io

import pytest
from tabulate import tabulate_formats

from grader.base.values.change import Change
from grader.base.values.submission import Origin
from grader.classroom.reports.tables import class_table, markdown_report, scores_csv, terminal_summary
from grader.classroom.results.overrides.applying import apply
from grader.classroom.results.overrides.decisions import Decision
from grader.engine.scoring.scoring import score
from tests.grades import BROKEN, PARTS, TIERS, graded, results, scheme, submission

RAISED = apply(
    graded("raised", "large"),
    [Decision(id="1", student="raised", change=Change("add", 5), reason="Neat", author="assistant")],
)
LATE = graded("tardy", "medium", origin=Origin(late=True, submitted="2024-12-05 11:49"))
CLASS = results(graded("full"), RAISED, LATE, graded("zero", "small"), score(TIERS, submission("unlucky"), BROKEN))


def words(text):
    return [line.split() for line in text.splitlines()]


def sheet(whole):
    return list(csv.DictReader(io.StringIO(scores_csv(whole).removeprefix("\ufeff"))))


def test_the_class_table_shows_tiers_late_marks_and_the_automatic_score_beside_an_override():
    head, _, full, raised, tardy, _, unlucky = words(class_table(CLASS, "simple"))
    assert head == ["student", "language", "70", "80", "100", "score", "automatic", "first", "problem"]
    assert full == ["full", "python", "pass", "pass", "pass", "100"]
    assert raised[:7] == ["raised", "python", "pass", "pass", "FAIL", "85", "80"]
    assert tardy[:7] == ["tardy", "(late)", "python", "pass", "FAIL", "(pass)", "70"]
    assert unlucky[:6] == ["unlucky", "-", "-", "-", "-", "error"]


def test_the_summary_counts_tiers_and_lists_errors_reviews_and_overrides():
    text = terminal_summary(CLASS)
    assert words(text)[4:9] == [["100", "1"], ["80", "1"], ["70", "1"], ["none", "1"], ["error", "1"]]
    assert "Not graded:\n- unlucky: Not graded, through no fault of the student" in text
    assert "plain cause:\n- 1 student gives the wrong sum: zero (0)\n  To accept: grader override . --accept" in text
    assert "Overrides:\n- raised: Adjusted by +5 (automatic: 80). assistant: Neat" in text


def test_the_sheet_holds_final_and_automatic_scores_and_leaves_an_error_blank():
    _, raised, tardy, zero, unlucky = sheet(CLASS)
    assert (raised["score"], raised["automatic_score"], raised["override_reason"]) == ("85", "80", "Neat")
    assert (tardy["late"], tardy["submitted"], tardy["tier_80"]) == ("late", "2024-12-05 11:49", "FAIL")
    assert zero["review"].startswith("Reached no tier.")
    assert (unlucky["status"], unlucky["score"], unlucky["tier_70"]) == ("error", "", "")


def test_parts_go_by_their_titles_even_when_their_points_are_equal():
    whole = results(graded("one", "medium", scheme=PARTS), graded("two", scheme=PARTS))
    row = sheet(whole)[0]
    assert (row["part_Small sums"], row["part_Medium sums"], row["part_Large sums"]) == ("pass", "FAIL", "pass")
    assert "tier" not in markdown_report(whole)
    assert ["Medium", "sums", "10", "1"] in words(terminal_summary(whole))


def test_a_grade_kept_from_other_points_stays_under_its_own_tiers():
    old, new = sheet(results(graded("old", "large"), graded("new", "large", scheme=scheme(70, 90, 100))))
    assert [old[f"tier_{points}"] for points in (70, 80, 90, 100)] == ["pass", "pass", "", "FAIL"]
    assert [new[f"tier_{points}"] for points in (70, 80, 90, 100)] == ["pass", "", "pass", "FAIL"]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\uff1d1", '"=1'])
def test_no_name_becomes_a_formula(name):
    whole = results(graded(name), graded(f"a;{name}"))
    assert [row["student"] for row in sheet(whole)] == [f"'{name}", f"a;'{name}"]
    assert class_table(whole, "tsv").splitlines()[1].startswith("'")


@pytest.mark.parametrize("style", tabulate_formats)
def test_every_format_has_a_row_for_a_student_and_no_control_code(style):
    odd, plain = (class_table(results(graded(name), graded("007")), style) for name in ("a\x1b[2J\nb\u202e", "ab"))
    assert "007" in odd
    assert odd.count("\n") == plain.count("\n")
    assert not set(odd) & set("\x1b\u202e")


@pytest.mark.parametrize("style", ["html", "unsafehtml", "github", "pipe", "mediawiki", "textile", "jira", "latex_raw"])
def test_markup_in_a_name_stays_text(style):
    text = class_table(results(graded(r"<script>\input{x}")), style)
    assert (r"\input" if style == "latex_raw" else "<script>") not in text


@pytest.mark.parametrize("style", ["github", "mediawiki", "moinmoin", "jira", "youtrack", "orgtbl", "asciidoc"])
def test_a_bar_in_a_name_starts_no_cell(style):
    odd, plain = (class_table(results(graded(name)), style) for name in ("a||b", "ab"))
    assert odd.replace(r"\|", "").count("|") == plain.count("|")
