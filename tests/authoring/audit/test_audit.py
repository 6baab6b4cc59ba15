"""`grader audit`, on small assignments whose cases are weak in a known way."""

import json
from textwrap import dedent

import pytest

from tests.grades import invoke
from tests.programs import write

PASS_MARK = {
    "mark.py": 'print("pass" if int(input()) >= 80 else "fail")\n',
    "Mark.java": """\
        public class Mark {
            public static void main(String[] args) {
                System.out.println(new java.util.Scanner(System.in).nextInt() >= 80 ? "pass" : "fail");
            }
        }
        """,
}


def marks(folder, cases, model="mark.py", **files):
    heading = f"program: Mark\nmodel: {model}\n" if model else "program: Mark\n"
    return write(folder, {"assignment.yaml": heading + dedent(cases), **PASS_MARK, **files})


def four_marks_up_to(top):
    return f"attempt_points: 5\ncases:\n  marks:\n    generate: {{answers: [0..{top}]}}\n    count: 4\n"


def audited(folder, *options):
    done = invoke("audit", folder, "--json", *options)
    return done.exit_code, json.loads(done.stdout)


def witnesses(report):
    return {survivor["change"]: survivor["witness"] for survivor in report["survivors"]}


@pytest.mark.full(quick=1)
@pytest.mark.parametrize(("model", "line", "top"), [("mark.py", 1, 120), ("Mark.java", 3, 1_000_000)])
def test_a_missed_boundary_is_the_witness(tmp_path, model, line, top):
    status, report = audited(marks(tmp_path, four_marks_up_to(top), model))
    assert status == 1
    assert set(report) == {"format", "idle", "tried", "caught", "survivors"}
    assert {"file": model, "line": line, "change": ">= to >", "witness": "answers 80"} in report["survivors"]
    assert witnesses(report)["80 to 79"] == "answers 79"
    assert report["tried"] - report["caught"] == len(report["survivors"])


@pytest.mark.full
def test_the_printed_yaml_closes_the_gap(tmp_path):
    generated = four_marks_up_to(120)
    printed = invoke("audit", marks(tmp_path, generated), "--jobs", 1, with_pool=True).stdout
    addition = printed.partition("cases:\n  marks:\n")[2].partition("\n\n")[0]
    assert "80" in addition
    marks(tmp_path, f"{generated}{addition}\n")
    status, report = audited(tmp_path)
    assert (status, report["survivors"]) == (0, [])


def test_each_idle_program_is_told_with_what_it_earns(tmp_path):
    cases = """\
        cases:
          quiet: {points: 1, checks: [no_crash], examples: [{answers: [1]}]}
          copies: {points: 10, examples: [{answers: [7], output: 7}]}
          fails: {points: 20, output: fail, generate: {answers: [1..3]}}
          passes: {points: 40, examples: [{answers: [90], output: pass}]}
        """
    status, report = audited(marks(tmp_path, cases, model=None, **{"starter/mark.py": "input()\nprint('pass')\n"}))
    earned = {idle["does"]: idle["score"] for idle in report["idle"]}
    assert (status, report["tried"]) == (1, 0)
    assert earned == {"nothing": 1, "echo": 11, "commonest": 21, "starter": 41}


@pytest.mark.full
def test_idle_methods_return_their_argument_or_the_commonest_value(tmp_path):
    cases = """\
        cases:
          positive: {points: 10, generate: {call: {clip: 1..2}}}
          negative: {points: 20, generate: {call: {clip: -5..-1}}}
        """
    _, report = audited(marks(tmp_path, cases, **{"mark.py": "def clip(n):\n    return max(n, 0)\n"}))
    assert {idle["does"]: idle["score"] for idle in report["idle"]} == {"nothing": 0, "echo": 10, "commonest": 20}


@pytest.mark.full
def test_a_generator_function_is_taken_past_its_count_and_an_equivalent_mutant_has_no_witness(tmp_path):
    files = {
        "generator.py": """\
            from grader import Input
            def upwards(rng):
                return (Input(answers=[n]) for n in range(100))
            """,
        "mark.py": 'n = int(input())\nunused = 1\nprint("pass" if n >= 80 else "fail")\n',
    }
    cases = "cases: {generate: upwards, count: 3, examples: [{answers: [99]}]}"
    status, report = audited(marks(tmp_path, cases, **files))
    assert status == 1
    assert witnesses(report)[">= to >"] == "answers 80"
    assert witnesses(report)["drop unused = 1"] is None


@pytest.mark.full
def test_a_mutant_that_hangs_is_caught(tmp_path):
    counting = {"mark.py": "n = int(input())\nwhile n > 0:\n    n -= 2\nprint(n)\n"}
    status, report = audited(marks(tmp_path, "cases: {generate: {answers: [0..9]}}", **counting))
    assert (status, report["survivors"]) == (0, [])
    assert report["caught"] >= 8


def test_a_spent_budget_says_what_was_left(tmp_path):
    done = invoke("audit", marks(tmp_path, "cases: {generate: {answers: [78..81]}}"), "--json", "--budget", 0.001)
    report = json.loads(done.stdout)
    assert report["tried"] == 0 < report["untried"]["mutants"]
    assert "untried, at mark.py:1" in done.stderr


def test_a_model_that_fails_its_own_cases_is_refused(tmp_path):
    done = invoke("audit", marks(tmp_path, "cases: [{answers: [80], output: fail}]"))
    assert done.exit_code == 2
    assert "fails 1 scored case, such as answers 80" in done.stderr
