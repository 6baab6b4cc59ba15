from dataclasses import replace

from grader.base.values.evidence import Breach, Doubt, Evidence
from grader.base.values.finding import Finding
from grader.base.values.misses import Miss, Misses
from grader.base.values.results import ClassWarning
from grader.base.values.scheme import Rule
from grader.classroom.reports.review_list import review_list
from grader.engine.scoring.scoring import score
from tests.grades import TIERS, evidence, graded, group, results, submission

RULES = replace(TIERS, rules=(Rule("Use a loop."), Rule("Import nothing.", penalty=5)))
NO_BUILD = Evidence(obstacle=Finding("compile-error", "adder.py:1: invalid syntax"))
UNSTEADY = Doubt("unsteady", "Verdicts differ.")


def judged(student, found):
    return score(RULES, submission(student), found)


def breaking(student, rule, *failing):
    return judged(student, evidence(*failing, breaches=(Breach(rule, (Finding("rule-call", "It calls sum."),)),)))


def names(entries):
    return [entry.grade.student for entry in entries]


def groups(*grades, **changes):
    return {one.key: names(one.entries) for one in review_list(results(*grades, **changes)).groups}


def test_true_doubts_come_once_for_each_student_with_the_likeliest_unfair_score_first():
    wavers = judged("wavers", evidence("small", doubts=(UNSTEADY,)))
    near = judged("near", evidence(groups=[group("small", 3, doubtful=True)]))
    found = review_list(results(graded("full"), graded("zero", "small"), breaking("fined", 1), wavers, near))
    assert names(found.doubts) == ["near", "wavers", "fined"]
    assert [doubt.code for doubt in found.doubts[1].doubts] == ["unsteady", "no-tier"]
    assert [entry.offer for entry in found.doubts] == [100, None, None]
    assert names(found.entries) == ["near", "wavers", "fined", "zero"]


def test_plain_zeros_are_grouped_by_mistake_with_the_largest_group_first():
    found = review_list(results(graded("wrong", "small"), judged("typo", NO_BUILD), judged("brace", NO_BUILD)))
    assert not found.doubts
    assert [(one.key, one.sentence) for one in found.groups] == [
        ("zero-compile-error", "2 students have a program that does not compile"),
        ("zero-wrong-sum", "1 student gives the wrong sum"),
    ]


def test_passing_the_examples_makes_a_doubt_of_a_score_but_only_a_group_of_a_zero():
    zero = judged("zero", evidence(groups=[group("small", 3, example_fails=False)]))
    some = judged("some", evidence(groups=[group("large", 3, example_fails=False)]))
    assert names(review_list(results(zero, some)).doubts) == ["some"]
    assert groups(zero, some) == {"past-examples-wrong-sum": ["zero"]}


def test_accepting_a_rule_that_costs_nothing_would_not_accept_a_zero_too():
    found = groups(breaking("one", 0), breaking("two", 0, "large"), breaking("zero", 0, "small"))
    assert list(found.values()) == [["zero"], ["one", "two"]]


def test_zeros_on_a_suspect_case_stand_apart_and_first():
    warning = ClassWarning("suspect-case", "Most fail it.", "small/1")
    misses = Misses((Miss("small/1", "The sum is 3."),), {"small": 10}, passes_some=True)
    fails_it = replace(graded("c", "small"), misses=misses)
    found = groups(judged("a", NO_BUILD), judged("b", NO_BUILD), fails_it, warnings=(warning,))
    assert list(found.items()) == [("case-small/1", ["c"]), ("zero-compile-error", ["a", "b"])]


def test_a_code_that_a_shell_would_misread_is_not_put_in_a_key():
    (key,) = groups(judged("s", Evidence(obstacle=Finding("odd; $(code)", "Odd."))))
    assert key.replace("-", "").isalnum()
