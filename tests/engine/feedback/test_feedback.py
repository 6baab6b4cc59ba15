from dataclasses import replace

from grader.base.values.change import Change
from grader.base.values.evidence import Doubt, Evidence, Tally
from grader.base.values.finding import Finding
from grader.base.values.grade import RunSettings
from grader.base.values.scheme import Requirement, Tier
from grader.base.values.submission import Origin
from grader.classroom.results.overrides.applying import apply
from grader.classroom.results.overrides.decisions import Decision
from grader.engine.feedback.text import feedback, self_check
from grader.engine.scoring.scoring import score
from tests.grades import BROKEN, PARTS, TIERS, evidence, failure, graded, group, results, submission


def text(grade):
    return feedback(results(grade), grade)


def twice_wrong(name):
    tallies = (Tally(("sums",), (), True, 3), Tally(("ends",), (), False, 2), Tally((), (), False, 5))
    failures = (failure(f"{name}/1"), failure(f"{name}/4", "ends", "It never ends."))
    return replace(group(name), tallies=tallies, failures=failures)


def test_each_failed_tier_shows_one_failure_with_its_picture_dialogue_and_replay():
    said = text(graded("one", "medium", "large"))
    assert said.index("Fix this next, for 80\n") < said.index("For 100\n")
    assert "wrong on 3 of 10 pairs; the simplest is 1 and 2.\nThe sum for medium/1 is 3." in said
    assert said.count("First: <<1>>") == said.count("1!") == 2
    assert "sh check.sh --replay large/1" in said


def test_further_faults_of_a_tier_get_a_line_each_and_a_shared_fault_is_shown_once():
    need = (Requirement("small", ("sums", "ends")),)
    scheme = replace(TIERS, tiers=(Tier(70, "Most", need), Tier(100, "All", need)))
    said = text(score(scheme, submission("one"), evidence(groups=[twice_wrong("small")])))
    assert said.count("--replay") == 1
    assert "Also wrong on 2 of 10 pairs, such as small/4, 1 and 2: It never ends." in said
    assert "For 100\n-------\nA failure that is shown above fails this too." in said


def test_advice_is_drawn_only_for_those_with_nothing_else_to_fix():
    scheme = replace(TIERS, tiers=TIERS.tiers[:2], advisory=(Requirement("large", ("sums",)),))
    assert "--replay large/1" in text(graded("one", "large", scheme=scheme))
    said = text(graded("one", "medium", "large", scheme=scheme))
    assert "--replay large/1" not in said
    assert "Wrong on 3 of 10 pairs, such as large/1" in said


def test_feedback_holds_nothing_of_a_classmate():
    grade = graded("one", "large", doubts=("The roster cannot be matched to one and classmate.",))
    whole = results(grade, graded("classmate", "small"), unassigned=(("classmate.txt", "no student"),))
    assert grade.status == "review"
    assert "classmate" not in feedback(whole, grade)


def test_a_doubt_about_the_program_is_told_to_the_student():
    grade = score(TIERS, submission("one"), evidence(doubts=(Doubt("unsteady", "Verdicts differ."),)))
    assert "Notes\n-----\n- Verdicts differ." in text(grade)


def test_an_override_and_a_late_mark_stand_beside_the_automatic_score():
    entry = Decision(
        id="first",
        student="one",
        change=Change("set", 90),
        reason="Only a typo",
        author="assistant",
        date="2024-12-06 09:00:00",
    )
    said = text(apply(graded("one", "large", origin=Origin(late=True)), [entry]))
    assert "Handed in late. No penalty for that is in the automatic score." in said
    assert "Score: 90 of 100\nSet to 90 (automatic: 80). assistant, 2024-12-06: Only a typo" in said


def test_parts_are_named_by_title_with_what_each_earned():
    grade = graded("one", "small", "large", scheme=PARTS)
    for said in (text(grade), self_check(results(grade), grade)):
        assert "tier" not in said.lower()
        assert "10 of 10  Medium sums  passed" in said
        assert 'Fix this next, for "Small sums" (10 points)' in said
    assert 'For "Large sums" (5 points)' in text(grade)


def test_a_program_that_cannot_run_is_told_so_once():
    said = text(score(PARTS, submission("one"), Evidence(obstacle=Finding("compile-error", "Missing bracket."))))
    assert said.endswith("Score: 0 of 25\n\nFix this first\n--------------\nMissing bracket.\n")


def test_an_error_is_never_shown_as_a_score_or_a_tier():
    said = text(score(TIERS, submission("one"), BROKEN))
    assert "Score: none yet" in said
    assert "Tier reached" not in said


def test_a_kept_grade_speaks_of_the_cases_of_its_own_run():
    grade = replace(graded("one"), run=RunSettings(1, 30, "bubblewrap", "0.1.0"))
    assert "on all 30 cases" in feedback(results(grade, cases=500), grade)
