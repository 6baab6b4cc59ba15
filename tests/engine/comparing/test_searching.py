import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.base.values.case import Case, Input, RequiredText, Wanted
from grader.base.values.transcript import Event, Transcript
from grader.engine.comparing import searching
from tests.engine.comparing.runs import checker, codes, given, judge, run

BACKTRACKING = Wanted(sought=(RequiredText("^(a|aa)+$", regex=True),))


@pytest.mark.parametrize(
    ("sought", "right", "wrong"),
    [
        (RequiredText("valid"), "It is valid.", "It is invalid."),
        (RequiredText("Total: 5"), "Total:\n 5.0 items", "Total: 50"),
        (RequiredText("5"), "got 5.", "got -5 and 5.5"),
        (RequiredText("偶数"), "这是偶数。", "这是奇数。"),
        (RequiredText(r"^\d+ left$", regex=True), "Hi\n3 left\n", "Hi 3 left\n"),
    ],
)
def test_a_text_is_found_only_as_whole_words_and_numbers(sought, right, wrong):
    assert not judge(Wanted(sought=(sought,)), run(right))
    assert codes(judge(Wanted(sought=(sought,)), run(wrong))) == ["missing-text"]


def test_a_pattern_with_typed_signs_matches_typographic_ones_unless_exact():
    wanted, curly = Wanted(sought=(RequiredText("can't - ever", regex=True),)), run("I can\u2019t \u2013 ever")
    assert not judge(wanted, curly)
    assert codes(judge(wanted, curly, exact=True)) == ["missing-text"]


def test_a_message_may_go_to_standard_error_and_follows_the_groups_comparison():
    wanted = Wanted(sought=(RequiredText("error 3.14"), RequiredText("^error", regex=True)))
    transcript = Transcript((Event("err", "ERROR 3.1416\n"),))
    assert not judge(wanted, transcript, ignore_case=True, tolerance=0.01)
    assert judge(wanted, transcript, ignore_case=True)


@pytest.mark.parametrize(
    ("screen", "found"),
    [
        ("Name? <<Ada>>Hi Ada! Age? <<9>>Bye", []),
        ("Name? Hi Ada! Age? <<Ada>><<9>>Bye", ["missing-text"]),
        ("Name? <<Ada>>Age? Hi Ada! <<9>>Bye", ["missing-text"]),
        ("Name? <<Ada>>Hi Ada! Age? Bye", ["ended-early"]),
    ],
)
def test_a_dialogue_must_happen_in_its_order(screen, found):
    steps = (
        RequiredText("Name", turn=0),
        RequiredText("Hi Ada", turn=1),
        RequiredText("A.e", True, 1),
        RequiredText("Bye", turn=2),
    )
    assert codes(judge(Wanted(sought=steps), run(screen), given("<<Ada>><<9>>"))) == found


def test_a_pattern_that_backtracks_is_a_doubt_and_spoils_no_other_case(monkeypatch):
    monkeypatch.setattr(searching, "MOST_CPU_SECONDS", 0.05)
    case = Case("g/1", "", Input(), None, True, BACKTRACKING)
    judging = checker([case])
    for _ in range(5):
        (finding,) = judging.judge(["matches"], case, run("a" * 80 + "!"))["matches"]
        assert (finding.code, finding.doubt) == ("slow-pattern", True)
    assert not judging.judge(["matches"], case, run("aaa"))
    assert judging.judge(["matches"], case, run("b"))["matches"][0].code == "missing-text"


def test_a_search_gives_the_same_verdict_outside_the_main_thread_and_starts_no_process(monkeypatch):
    monkeypatch.setattr(searching, "MOST_CPU_SECONDS", 0.05)
    monkeypatch.delattr(subprocess, "Popen")

    def verdicts():
        return [codes(judge(BACKTRACKING, run(text))) for text in ("a", "b", "a" * 80 + "!")]

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(verdicts).result() == verdicts() == [[], ["missing-text"], ["slow-pattern"]]


@pytest.mark.parametrize(
    "pattern",
    [r"set{e}", r"x{d<=1}", r"a{2}", r"a{,2}b", r"a{2,}", r"\{s\}", r"\\{i}", r"[{]s", r"\N{DEGREE SIGN}", "{}"],
)
def test_braces_mean_what_they_mean_to_python(pattern):
    for text in ("set{e}", "sat", "x{d<=1}", "aab", "a", "{s}", "\\{i}", "\\", "20\N{DEGREE SIGN}", "{}"):
        found = not judge(Wanted(sought=(RequiredText(pattern, regex=True),)), run(text))
        assert found == bool(re.search(pattern, text)), text
