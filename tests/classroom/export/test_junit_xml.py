from dataclasses import replace
from xml.etree import ElementTree

from grader.base.values.finding import Finding
from grader.base.values.grade import Problem, TierResult
from grader.classroom.export.junit_xml import junit
from tests.classroom.export.classes import graded, results


def parsed(*grades):
    return ElementTree.fromstring(junit(results(*grades)).data)


def outcomes(suite):
    return [next((child.tag for child in test), "passed") for test in suite.iter("testcase")]


def test_each_student_is_a_suite_and_each_tier_a_test():
    root = parsed(graded("full"), graded("lower", 70), graded("broken", None))
    assert [outcomes(suite) for suite in root] == [["passed"] * 2, ["passed", "failure"], ["error"] * 2]
    assert [root.get(count) for count in ("tests", "failures", "errors", "skipped")] == ["6", "1", "2", "0"]
    assert [suite.get("failures") for suite in root] == ["0", "1", "0"]
    assert root.find(".//failure").attrib == {"type": "wrong-sum", "message": "The sum is 3."}
    assert [getattr(suite.find(".//*[@name='score']"), "attrib", {}).get("value") for suite in root] == [
        "100",
        "70",
        None,
    ]


def test_a_tier_that_does_not_count_or_did_not_run_is_skipped():
    failed = graded("a", 0)
    later = TierResult(80, "Alone", True, False, True), TierResult(90, "Not run", False, False, False)
    assert outcomes(parsed(replace(failed, tiers=(failed.tiers[0], *later)))) == ["failure", "skipped", "skipped"]


def test_parts_of_equal_worth_each_show_their_own_fault():
    parts = tuple(TierResult(50, title, False, False, True) for title in ("First", "Second"))
    problems = tuple(Problem((Finding("wrong", f"Fault {at}"),), 50, tier_index=at) for at in (0, 1))
    root = parsed(replace(graded("a", 0), tiers=parts, problems=problems, gated=False))
    assert [failure.text for failure in root.iter("failure")] == ["Fault 0", "Fault 1"]


def test_a_broken_rule_is_a_failure():
    breach = Problem((Finding("rule-forbid", "Line 3 uses a set."),), rule="No sets.")
    assert outcomes(parsed(replace(graded("a"), problems=(breach,)))) == ["passed", "passed", "failure"]


def test_the_xml_is_valid_whatever_characters_a_student_prints():
    text = "]]></failure>&" + "".join(
        map(chr, [*range(11, 0x300), *range(11), 0xD800, 0xDFFF, 0xFFFE, 0xFFFF, 0x1F600])
    )
    root = parsed(graded(text, 70, message=text))
    assert root[0].get("name").startswith("]]></failure>&\\x0b")
    assert root.find(".//failure").text.endswith("\\ud800\\udfff\\ufffe\\uffff\U0001f600")
