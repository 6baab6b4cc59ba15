"""What feedback says of the cases, the replay and an override, in the text and on the page alike."""

import html
import re
from dataclasses import replace

import pytest

from grader.base.values.case import Input
from grader.base.values.change import Change
from grader.base.values.evidence import Breach, Tally
from grader.base.values.finding import Finding
from grader.base.values.grade import RunSettings
from grader.base.values.scheme import Requirement, Rule, Tier
from grader.base.values.submission import Origin
from grader.base.values.transcript import Event, Transcript
from grader.classroom.pages.pages import class_page, student_page
from grader.classroom.results.overrides.applying import apply
from grader.classroom.results.overrides.decisions import Decision
from grader.engine.feedback.text import feedback, self_check
from grader.engine.scoring.scoring import score
from tests.grades import TIERS, evidence, failure, grade_into, graded, group, invoke, results, submission

HANG = Finding("time-limit", "The program was stopped.")


def visible(page):
    return html.unescape(re.sub(r"(?s)<style.*?</style>|<[^>]*>", "", page))


@pytest.fixture(params=["text", "page"])
def read(request):
    """A function from a grade to what its student reads."""

    def as_student(grade, **run):
        whole = results(grade, **run)
        return feedback(whole, grade) if request.param == "text" else visible(student_page(whole, grade))

    return as_student


def judged(*groups, scheme=TIERS, **more):
    return score(scheme, submission("one"), evidence(groups=groups, **more))


def failing_with(**changes):
    """A group whose one kept failure has these changes."""
    return replace(group("small", 3), failures=(replace(failure("small/1"), **changes),))


def test_a_group_that_stopped_early_says_how_many_of_how_many_were_tried(read):
    said = read(judged(replace(group("small", 3), total=41)))
    assert "on 3 of the 10 pairs tried (out of 41); the simplest of those is 1 and 2." in said


def test_a_group_that_ran_in_full_names_its_simplest_case(read):
    assert "on 3 of 10 pairs; the simplest is 1 and 2." in read(judged(group("small", 3)))


def test_checks_that_share_their_smallest_failure_are_counted_together():
    tallies = (Tally(("sums", "ends"), (), True, 1), Tally(("ends",), (), False, 5), Tally((), (), False, 4))
    both = replace(failing_with(findings={"sums": (HANG,), "ends": (HANG,)}), tallies=tallies)
    scheme = replace(TIERS, tiers=(Tier(100, "All", (Requirement("small", ("sums", "ends")),)),))
    (problem,) = judged(both, scheme=scheme).problems
    assert problem.example.wrong == 6


def test_a_student_gets_the_bundles_command_and_not_the_instructors_path(read):
    said = read(graded("one", "large"))
    assert "sh check.sh --replay large/1" in said
    assert "class/one" not in said


@pytest.mark.parametrize(
    ("hidden", "seed", "earlier"),
    [(True, 1, None), (False, 80417, None), (False, 1, RunSettings(80417, 30, "bubblewrap", "0.1.0"))],
    ids=["a hidden group", "another seed", "kept from another seed"],
)
def test_a_case_that_the_bundle_lacks_is_given_as_its_whole_input(read, hidden, seed, earlier):
    rows = "".join(f"row {number}\n" for number in range(200))
    given = Input(answers=("1", "never read"), args=("my data.txt",), files={"my data.txt": rows}, ends=True)
    said = read(replace(judged(replace(failing_with(input=given), hidden=hidden)), run=earlier), seed=seed)
    for part in ("arguments: 'my data.txt'", "never read", "Ctrl-D", "row 100\n"):
        assert part in said
    for part in ("--replay", "class/one", "80417"):
        assert part not in said


def test_a_file_that_is_already_shown_whole_is_not_given_twice(read):
    said = read(judged(failing_with(input=Input(args=("a.txt",), files={"a.txt": "one row\n"}))), seed=2)
    assert (said.count("one row"), "Save the file above as a.txt." in said) == (1, True)


def test_the_instructor_keeps_the_command_with_their_own_path(tmp_path):
    grade_into(tmp_path, ("one", evidence("large")))
    command = "grader replay adder class/one large/1"
    shown = invoke("show", tmp_path, "one")
    assert shown.stdout.strip() == (tmp_path / "feedback/one.txt").read_text().strip()
    assert (command in shown.stdout, command in shown.stderr) == (False, True)
    assert all(command in (tmp_path / name).read_text("utf-8") for name in ("results.json", "index.html"))
    grade = graded("one", "large")
    assert command in self_check(results(grade), grade)


def test_the_end_of_the_input_stands_in_the_dialogue(read):
    events = (Event("out", "Next: "), Event("typed", "1"), Event("out", "Next: "), Event("end", ""), Event("out", "4"))
    said = read(judged(failing_with(transcript=Transcript(events))))
    assert re.search(r"Next: (<<)?end of input(>>)?\n\W*4", said)


def test_a_cause_that_leads_the_findings_is_not_repeated_as_a_note(read):
    cause = Finding("nothing-to-run", "adder.py only defines things.")
    findings = {"sums": (cause, Finding("wrong-sum", "The sum is 3."))}
    grade = judged(failing_with(findings=findings), notes=(cause.message, "extra.py was left out."))
    said = read(grade)
    assert (said.count(cause.message), said.count("extra.py was left out.")) == (1, 1)
    assert grade.review[0].message == f"Reached no tier. {cause.message}"


def test_the_review_of_a_program_that_passes_only_the_examples_gives_its_fault():
    (doubt,) = judged(group("large", 3, example_fails=False)).review
    assert doubt.message.startswith("The sum for large/1 is 3.")
    assert "wrong on 3 of 10 pairs" in doubt.message
    assert "hard-coding" not in doubt.message


def breaking(rule, change=None):
    found = evidence(breaches=(Breach(0, (Finding("rule-construct", "adder.py:1 uses lambdas."),)),))
    grade = score(replace(TIERS, rules=(rule,)), submission("one", origin=Origin(late=True)), found)
    return apply(
        grade,
        [Decision(id="first", student="one", change=Change.parse(change), reason="As agreed", author="assistant")]
        if change
        else [],
    )


@pytest.mark.parametrize(
    ("change", "true", "untrue"),
    [
        (None, "takes no points off for it; an instructor will look", "has looked"),
        ("reviewed", "An instructor has looked, and let the score stand.", "will look"),
        ("-10", "No lambdas. An instructor has set the score to 90: As agreed", "no points off"),
        ("-10", "No penalty for that is in the automatic score.", "in this score"),
    ],
)
def test_what_is_said_of_a_rule_and_of_lateness_agrees_with_the_override(read, change, true, untrue):
    said = read(breaking(Rule("No lambdas."), change))
    assert (true in said, untrue in said) == (True, False)


def test_a_cap_that_an_override_lifts_is_said_to_hold_for_the_automatic_score(read):
    said = read(breaking(Rule("No lambdas.", cap=60), "100"))
    assert "caps the score at 60. That holds for the automatic score. An instructor has set the score to 100" in said


def test_the_class_page_does_not_call_a_rule_free_beside_a_deduction():
    assert "no points off" not in class_page(results(breaking(Rule("No lambdas."), "-10")), {})


def test_a_page_with_a_deduction_does_not_say_that_there_is_nothing_to_fix():
    grade = apply(
        graded("one"),
        [Decision(id="first", student="one", change=Change("take off", 10), reason="Style", author="assistant")],
    )
    assert "Nothing to fix" not in student_page(results(grade), grade)


def test_an_endless_loop_in_a_failed_tier_stands_under_it_and_is_not_called_advice(read):
    hang = {"sums": (HANG,), "no_crash": (HANG,)}
    tallies = (Tally(("sums",), (), True, 3), Tally(tuple(hang), (), False, 2), Tally((), (), False, 5))
    failures = (failure("small/1"), replace(failure("small/7"), label="7 and 8", findings=hang))
    small = replace(group("small"), tallies=tallies, failures=failures)
    large = replace(group("large", 3), failures=(replace(failure("large/1"), findings=hang),))
    advisory = (Requirement("small", ("no_crash",)), Requirement("large", ("sums",)))
    grade = judged(small, large, scheme=replace(TIERS, tiers=TIERS.tiers[:2], advisory=advisory))
    assert [(problem.tier, problem.findings[0].code) for problem in grade.problems] == [
        (70, "wrong-sum"),
        (70, "time-limit"),
    ]
    said = read(grade)
    assert re.search(r"(?s)Another fault.*7 and 8.*The program was stopped", said)
    assert "Advice" not in said


def test_a_crash_on_one_line_is_one_fault_whatever_it_quotes():
    def crashing(name, line):
        crash = Finding("crash", f"Cannot add {name}.", file="adder.py", line=line)
        return replace(group(name, 3), failures=(replace(failure(f"{name}/1"), findings={"sums": (crash,)}),))

    advisory = (Requirement("medium", ("sums",)), Requirement("large", ("sums",)))
    scheme = replace(TIERS, tiers=TIERS.tiers[:1], advisory=advisory)
    grade = judged(crashing("small", 4), crashing("medium", 4), crashing("large", 9), scheme=scheme)
    assert [problem.headline for problem in grade.advisories] == ["Cannot add large."]


def test_a_failed_tier_is_explained_even_where_no_run_was_kept(read):
    said = read(judged(replace(group("large", 3), failures=())))
    assert "The program is wrong on 3 of the 10 pairs tried." in said
    assert "could not be run" not in said


def test_an_unfinished_tier_above_a_failed_one_is_not_said_to_pass(read):
    grade = judged(group("small", 3), replace(group("medium"), total=41), replace(group("large", 3), total=41))
    assert [(tier.passed, tier.judged) for tier in grade.tiers] == [(False, True), (False, False), (False, True)]
    assert "not judged" in read(grade).lower()
    assert judged(replace(group("medium"), total=41)).score == 100


def test_a_program_is_not_said_to_pass_every_example_when_one_was_not_judged():
    assert judged(replace(group("large", 3, example_fails=False), examples_unjudged=1)).review == ()
