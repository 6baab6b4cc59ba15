import json
from dataclasses import replace

import pytest

from grader.base.errors import InputError
from grader.base.values.evidence import Breach, Evidence
from grader.base.values.finding import Finding
from grader.base.values.scheme import Rule
from grader.base.values.submission import Origin, Submission
from grader.classroom.results.store import read_results
from tests.grades import BROKEN, CLASS, contents, evidence, grade_into, invoke, override, scheme, submission
from tests.programs import stored

FULL, MIDDLING, ZERO = CLASS
MENDED = (submission("middling", "print(3)"), evidence())
NOTHING = Finding("no-submission", "Nothing was handed in.")


@pytest.fixture
def out(tmp_path):
    grade_into(tmp_path, *CLASS)
    return tmp_path


def absent(student, **origin):
    return Submission(student, origin=Origin(attempts=0, **origin), refusal=NOTHING), Evidence(obstacle=NOTHING)


def said(outcome):
    return " ".join(outcome.account.split())


def standing(out, student):
    grade = read_results(out).grade_of(student)
    return grade.score, [doubt.code for doubt in grade.review]


def test_the_same_run_again_changes_no_file(out):
    before = contents(out)
    assert said(grade_into(out, *CLASS)) == "Nobody moved since the last run."
    assert contents(out) == before


def test_every_replaced_result_is_kept_with_the_account_of_what_replaced_it(out):
    first = (out / "results.json").read_bytes()
    outcome = grade_into(out, FULL, MENDED, ZERO)
    assert "middling 80 100 The submission changed. Gains 100. The previous results are in" in said(outcome)
    grade_into(out, *CLASS)
    assert (out / "history/001-results.json").read_bytes() == first
    assert "Loses 100. The sum for large/1 is 3." in (out / "history/002-changes.txt").read_text()


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"seed": 7}, "The seed changed from 1 to 7."),
        ({"suite": "other"}, "The assignment's cases, checks, rules or limits changed."),
        ({"scheme": scheme(70, 85, 100)}, "The assignment's scoring changed."),
        ({"grader": "9.9"}, "to 9.9."),
        ({}, "The same program got other verdicts this time."),
    ],
)
def test_a_move_names_its_cause(out, change, why):
    assert f"{why} Loses" in said(grade_into(out, ("full", evidence("large")), MIDDLING, ZERO, **change))


def test_regrading_one_student_leaves_the_rest_even_if_they_changed(out):
    before, files = stored(out), contents(out / "feedback")
    outcome = grade_into(out, FULL, MENDED, (submission("zero", "print(3)"), evidence()), only={"middling"})
    assert stored(out) == before | {"middling": stored(out)["middling"]}
    assert standing(out, "middling") == (100, [])
    assert contents(out / "feedback")["zero.html"] == files["zero.html"]
    assert "zero" not in said(outcome)


def test_a_kept_grade_remembers_the_run_that_reached_it(out):
    grade_into(out, *CLASS, only={"full"}, seed=7)
    assert [grade.run and grade.run.seed for grade in read_results(out).grades] == [None, 1, 1]
    grade_into(out, *CLASS, only={"middling"})
    assert [grade.run and grade.run.seed for grade in read_results(out).grades] == [7, None, None]


def test_a_failed_run_leaves_scores_and_feedback_and_does_not_pass_for_a_success(out):
    before = contents(out)
    outcome = grade_into(out, *((student, BROKEN) for student, _ in CLASS))
    assert contents(out) == before
    assert not outcome.complete
    assert "This run failed for 3 students. The earlier scores stand: - full, middling, zero:" in said(outcome)
    assert "the checker raised KeyError" in said(outcome)


def test_a_score_that_stands_in_for_a_newer_submission_is_on_review_until_that_is_graded(out):
    override(out, "middling", "85")
    for _ in range(2):
        grade_into(out, FULL, (MENDED[0], BROKEN), ZERO)
        assert standing(out, "middling") == (85, ["not-regraded"])
    grade_into(out, FULL, MENDED, ZERO)
    assert standing(out, "middling") == (85, ["override-stale"])


def test_an_error_gives_way_to_a_score(tmp_path):
    assert not grade_into(tmp_path, ("full", BROKEN)).complete
    outcome = grade_into(tmp_path, FULL)
    assert outcome.complete
    assert "full error 100 The grader no longer fails on it." in said(outcome)


def test_a_student_who_is_not_in_the_new_hand_ins_is_kept_and_named(out):
    before = read_results(out)
    outcome = grade_into(out, FULL, absent("middling"), ("newcomer", evidence()))
    assert [grade for grade in read_results(out).grades if grade.student != "newcomer"] == list(before.grades)
    assert "newcomer - 100 New in this run." in said(outcome)
    assert "kept as before (--drop-missing drops them): middling, zero" in said(outcome)


def test_dropping_is_on_request_and_never_takes_an_override_along(out):
    assert "zero 0 (review) - Dropped" in said(grade_into(out, FULL, MIDDLING, drop_missing=True))
    assert list(stored(out)) == ["full", "middling"]
    assert not list(out.glob("feedback/zero.*"))
    override(out, "middling", "85")
    with pytest.raises(InputError, match="middling has an override, and would be dropped"):
        grade_into(out, FULL, drop_missing=True)


def test_a_roster_makes_no_second_row_for_someone_whom_the_platform_names_otherwise(tmp_path):
    def handed_in(student, name):
        return submission(student, origin=Origin(name=name)), evidence()

    grade_into(tmp_path, handed_in("early-1", "Early Bird"), absent("night-owl", name="Owl, Night"))
    grade_into(tmp_path, handed_in("night-2", "Night Owl"), absent("early-bird", name="Bird, Early"))
    assert {name: entry["score"] for name, entry in stored(tmp_path).items()} == {"early-1": 100, "night-2": 100}


def test_ids_from_a_roster_outlast_a_regrade_without_it(tmp_path):
    grade_into(tmp_path, (submission("full", origin=Origin(id="0123")), evidence()))
    grade_into(tmp_path, FULL)
    assert stored(tmp_path)["full"]["origin"]["id"] == "0123"


def test_names_that_differ_only_in_case_across_runs_keep_a_file_each(out):
    grade_into(out, ("FULL", evidence("large")))
    assert len({entry["feedback"].lower() for entry in stored(out).values()}) == 4
    assert "Score: 100" in (out / stored(out)["full"]["feedback"]).read_text()


def test_the_results_of_another_assignment_are_not_overwritten(out):
    with pytest.raises(InputError, match='holds the results of "adder", not of "divider"'):
        grade_into(out, *CLASS, assignment="divider", title="Divide")


def test_someone_elses_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("My course")
    with pytest.raises(InputError, match=r"index\.html is not the grader's"):
        grade_into(tmp_path, *CLASS)


def test_damaged_results_are_kept_and_only_a_whole_run_replaces_them(out):
    override(out, "zero", "50")
    (out / "results.json").write_text("{")
    with pytest.raises(InputError, match="is damaged"):
        grade_into(out, *CLASS, only={"full"})
    grade_into(out, *CLASS)
    assert (out / "history/001-results.json").read_text() == "{"
    assert standing(out, "zero") == (50, [])


def test_overrides_survive_and_an_adjustment_follows_the_automatic_score(out):
    override(out, "middling", "+5")
    override(out, "zero", "reviewed")
    outcome = grade_into(out, *CLASS, scheme=scheme(70, 90, 100))
    assert (standing(out, "middling"), standing(out, "zero")) == ((95, []), (0, []))
    assert "middling 85 (automatic 80) 95 (automatic 90)" in said(outcome)


@pytest.mark.parametrize("by_hand", [False, True])
def test_an_override_goes_back_on_review_when_the_submission_changes_until_someone_looks(out, by_hand):
    if by_hand:
        entry = {"student": "middling", "score": 85, "reason": "A typo", "author": "lecturer"}
        (out / "overrides.yaml").write_text(json.dumps({"format": 1, "overrides": [entry]}))
    else:
        override(out, "middling", "85")
    for _ in range(2):
        grade_into(out, FULL, MENDED, ZERO)
        invoke("override", out)
        assert standing(out, "middling") == (85, ["override-stale"])
    override(out, "middling", "reviewed")
    grade_into(out, FULL, MENDED, ZERO)
    assert standing(out, "middling") == (85, [])


def test_a_raise_that_the_automatic_score_overtakes_goes_to_review(out):
    override(out, "middling", "85")
    grade_into(out, FULL, ("middling", evidence()), ZERO, suite="mended")
    assert standing(out, "middling") == (85, ["override-overtaken"])


def test_a_closed_review_does_not_cover_a_rule_that_is_found_broken_later(tmp_path):
    rules = scheme(rules=(Rule("No eval."), Rule("No exec.")))
    first = evidence(breaches=(Breach(0, (Finding("rule-call", "It calls eval."),)),))
    grade_into(tmp_path, ("full", first), scheme=rules)
    override(tmp_path, "full", "reviewed")
    second = replace(first, breaches=(*first.breaches, Breach(1, (Finding("rule-call", "It calls exec."),))))
    grade_into(tmp_path, ("full", second), scheme=rules)
    assert standing(tmp_path, "full") == (100, ["broken-rule", "broken-rule"])
