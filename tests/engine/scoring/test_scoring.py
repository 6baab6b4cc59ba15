from dataclasses import replace
from fractions import Fraction

import pytest

from grader.base.values.evidence import Breach, Doubt, Evidence
from grader.base.values.finding import Finding
from grader.base.values.scheme import Rule
from grader.base.values.submission import Origin, Submission
from grader.engine.scoring.scoring import score
from tests.grades import BROKEN, PARTS, TIERS, evidence, graded, group, scheme, submission

ONE = submission("one")


def doubts(grade):
    return [doubt.code for doubt in grade.review]


def breaking(*rules):
    return tuple(Breach(rule, (Finding("rule-call", "adder.py:1 calls eval."),)) for rule in rules)


@pytest.mark.parametrize(
    ("failing", "points"), [((), 100), (("large",), 80), (("medium",), 70), (("small",), 0), (("medium", "large"), 70)]
)
def test_the_score_is_the_last_tier_before_the_first_failure(failing, points):
    grade = graded("one", *failing)
    assert (grade.score, grade.automatic_score, grade.max_score) == (points, points, 100)
    assert doubts(grade) == ["no-tier"] * (not points)


def test_a_tier_above_a_failure_passes_but_does_not_count():
    tiers = graded("one", "medium").tiers
    assert [(tier.passed, tier.counts) for tier in tiers] == [(True, True), (False, False), (True, False)]


@pytest.mark.parametrize(("failing", "points"), [((), 25), (("small",), 15), (("medium", "large"), 10)])
def test_parts_add_up_whatever_fails_before_them(failing, points):
    grade = graded("one", *failing, scheme=PARTS)
    assert (grade.score, grade.max_score, grade.gated, grade.tier_reached) == (points, 25, False, None)


def test_a_problem_knows_its_part_among_those_of_equal_worth():
    assert [problem.tier_index for problem in graded("one", "medium", scheme=PARTS).problems] == [1]


@pytest.mark.parametrize(("wrong", "points"), [(2, 100), (3, 100), (4, 0)])
def test_a_share_is_met_exactly_at_its_boundary(wrong, points):
    lenient = replace(TIERS, tiers=(replace(TIERS.tiers[0], share=Fraction(7, 10)), *TIERS.tiers[1:]))
    assert score(lenient, ONE, evidence(groups=[group("small", wrong)])).score == points


@pytest.mark.parametrize(
    ("rules", "failing", "points"),
    [
        ([Rule("No eval.")], (), 100),
        ([Rule("No eval.", penalty=7.5)], (), 92.5),
        ([Rule("No eval.", penalty=0.1), Rule("No exec.", penalty=0.2)], ("large",), 79.7),
        ([Rule("No eval.", penalty=90)], ("medium",), 0),
        ([Rule("No eval.", cap=75)], (), 75),
        ([Rule("No eval.", cap=75)], ("medium",), 70),
        ([Rule("No eval.", cap=0)], (), 0),
        ([Rule("No eval.", cap=90), Rule("No exec.", penalty=5)], (), 90),
    ],
)
def test_penalties_come_off_before_the_lowest_cap_and_stop_at_zero(rules, failing, points):
    found = evidence(*failing, breaches=breaking(*range(len(rules))))
    grade = score(scheme(rules=tuple(rules)), ONE, found)
    assert (grade.score, grade.status, doubts(grade)) == (points, "review", ["broken-rule"] * len(rules))


def test_attempt_points_go_to_any_code_are_explained_and_leave_it_on_review():
    grade = score(scheme(attempt_points=10), ONE, Evidence(obstacle=Finding("compile-error", "Missing bracket.")))
    assert (grade.score, doubts(grade)) == (10, ["no-tier"])
    assert grade.notes == ("An attempt is worth 10 of the 100 points.",)


def test_a_blank_file_is_no_attempt():
    assert score(scheme(attempt_points=10), submission("one", " \n"), evidence("small")).score == 0


def test_passing_a_small_part_never_scores_less_than_passing_none():
    assert graded("one", "small", "medium", scheme=replace(PARTS, attempt_points=8)).score == 8


def test_a_fault_of_the_grader_gives_no_score_even_with_attempt_points():
    grade = score(scheme(attempt_points=10), ONE, BROKEN)
    assert (grade.status, grade.score, grade.review, grade.notes) == ("error", None, (), ())


def test_passing_only_the_examples_goes_to_review_with_both_scores():
    grade = score(TIERS, ONE, evidence(groups=[group("medium", 3, example_fails=False)]))
    assert doubts(grade) == ["examples-only"]
    assert "100 on the examples, 70 on all cases" in grade.review[0].message


def test_output_in_doubt_goes_to_review_only_when_the_score_rests_on_it():
    doubtful = [group("large", 3, doubtful=True)]
    assert doubts(score(TIERS, ONE, evidence(groups=doubtful))) == ["output-in-doubt"]
    assert doubts(score(TIERS, ONE, evidence("medium", groups=doubtful))) == []


def test_doubts_of_intake_and_judging_reach_the_review_list():
    found = evidence(doubts=(Doubt("unsteady", "Verdicts differ."),))
    assert doubts(score(TIERS, submission("one", doubts=("Two uploads.",)), found)) == ["hand-in", "unsteady"]


def test_handing_in_nothing_scores_zero_without_review_and_hashes_unlike_any_hand_in():
    nothing, unusable = Finding("no-submission", "Nothing."), Finding("no-program", "No source.")
    hand_ins = [
        Submission("one", origin=Origin(attempts=0), refusal=nothing),
        Submission("one", refusal=unusable),
        Submission("one", others=("essay.pdf",), refusal=unusable),
    ]
    grades = [score(TIERS, one, Evidence(obstacle=one.refusal)) for one in hand_ins]
    assert [(grade.score, grade.status) for grade in grades] == [(0, "graded"), (0, "review"), (0, "review")]
    assert len({grade.digest for grade in grades}) == 3


def test_the_review_list_names_a_syntax_error_and_not_only_its_place():
    error = Finding("compile-error", 'File "adder.py", line 1\n    def (\nSyntaxError: invalid syntax')
    (doubt,) = score(TIERS, ONE, Evidence(obstacle=error)).review
    assert doubt.message == 'Reached no tier. File "adder.py", line 1: SyntaxError: invalid syntax'
