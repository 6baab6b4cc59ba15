import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from grader.authoring.assignment import generating, scripts


def generator(*body):
    return "from grader import Call, Input\ndef pairs(rng, top):\n" + "".join(f"    {line}\n" for line in body)


def test_count_is_of_distinct_inputs_besides_the_examples(course):
    cases = course.edit("top: 50", "top: 3").edit("count: 9", "count: 8").suite().groups[0].cases
    assert [case.input.answers for case in cases] == [(a, b) for a in "012" for b in "012"]
    assert [case.id for case in cases if case.example] == ["small/6"]


def test_the_generator_may_order_and_label_the_cases(course):
    extra = "def size(input): return -int(input.answers[0])\ndef describe(input): return '+'.join(input.answers)\n"
    course.write("generator.py", generator("for n in (1, 30, 2): yield Input(answers=[n, 2])") + extra)
    cases = course.edit("    count: 9\n", "").suite().groups[0].cases
    assert [(case.label, case.example) for case in cases] == [("30+2", False), ("2+2", False), ("1+2", True)]
    assert 'unknown generator "size"' in course.edit("generate: pairs", "generate: size").fault()


def test_settings_arrive_as_the_text_typed(course):
    course.write("generator.py", generator("yield Input(answers=[repr(top)])")).edit("count: 9", "count: 1")
    cases = course.edit("top: 50", "top: [007, {no: 2.50}]").suite().groups[0].cases
    assert cases[-1].input.answers == ("['007', {'no': '2.50'}]",)


def test_a_group_depends_on_the_seed_and_its_own_name_alone(course):
    alone = course.suite().groups[0]
    other, small = (
        course.edit("  small:", "  other: {generate: pairs, count: 9, with: {top: 50}}\n  small:").suite().groups
    )
    assert small == alone != course.suite(seed=2).groups[1]
    assert not {case.label for case in other.cases} <= {case.label for case in small.cases}


def test_the_digest_is_the_same_in_another_process_and_folder(course, tmp_path):
    shutil.copytree(Path.cwd(), tmp_path / "copy")
    program = (
        "import sys, pathlib; from grader.authoring.assignment import compiling, loading;"
        "print(compiling.compile_suite(loading.load(pathlib.Path(sys.argv[1])).parts[0], 1).digest)"
    )
    command = [sys.executable, "-c", program, tmp_path / "copy" / course.path]
    ran = subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "7"}, capture_output=True, text=True, check=True)
    assert ran.stdout.strip() == course.suite().digest


def test_points_and_titles_are_no_part_of_the_digest(course):
    before = course.suite().digest
    assert course.edit("points: 70, title: Adds", "points: 60, title: Sums").suite().digest == before


@pytest.mark.parametrize(("share", "exactly"), [("91%", "91/100"), ("0.7", "7/10"), ("2/3", "2/3"), ("100%", "1")])
def test_a_share_is_an_exact_fraction(course, share, exactly):
    assert str(course.edit("90%", share).load().scheme.tiers[0].share) == exactly


def test_a_group_has_every_check_asked_of_it_and_is_scored_only_by_tiers(course):
    course.edit("  small:", "  extra: {generate: pairs, count: 2}\n  small:")
    groups = course.edit("rules:", "advisory: {small: [ends], extra: right}\nrules:").suite().groups
    assert [(group.name, group.checks, group.scored) for group in groups] == [
        ("extra", ("right",), False),
        ("small", ("right", "no_crash", "ends"), True),
    ]


def test_the_target_has_the_methods_that_the_cases_call(course):
    course.write("generator.py", generator("yield Input(new=[], calls=[Call('pop')])")).edit("count: 9", "count: 1")
    assert "one or the other" in course.fault()
    assert course.edit("answers: [1, 2]", "call: [{push: [1]}, {size: }]").suite().target.details["methods"] == (
        "pop",
        "push",
        "size",
    )


def test_facts_pass_through_json_and_prints_stay_off_standard_output(course, capsys):
    course.write("answers/solver.py", "def solve(input):\n    print('debug')\n    return {1: (2, 3)}\n")
    assert course.suite().groups[0].cases[0].expected == {"1": [2, 3]}
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("body", "start"),
    [
        ("yield 1 / 0", "generator.py:3: in pairs, after 0 inputs for assignment.yaml:11: ZeroDivisionError"),
        ("yield Input(answers=[5])", "assignment.yaml:11: pairs ran dry after 1 distinct input"),
        ("while True: yield Input()", "assignment.yaml:11: pairs ran dry after 1 distinct input"),
        ("yield [1, 2]", "generator.py:2: pairs yielded a list"),
        ("pass", "generator.py:2: pairs yields nothing"),
        ("yield Input(answers='12')", "generator.py:2: pairs yielded a wrong input: answers must be a list"),
        ("yield Input(files={'../x': ''})", "generator.py:2: pairs yielded a wrong input: the file name"),
        ("yield Input(calls=[Call('f', [b'1'])])", "generator.py:2: pairs yielded a wrong input: an argument"),
    ],
)
def test_a_failing_generator_is_named(course, body, start):
    assert course.write("generator.py", generator(body)).fault().startswith(start)


def test_an_endless_generator_needs_a_count(course, monkeypatch):
    assert "never ends" in course.edit("    count: 9\n", "").edit("top: 50", "top: 2").fault()
    monkeypatch.setattr(generating, "MOST_CASES", 100)
    assert 'Set "count"' in course.edit("top: 2", "top: 9999").fault()


def test_a_script_that_spins_is_stopped_on_its_line(course, monkeypatch):
    monkeypatch.setattr(scripts, "MOST_CPU_SECONDS", 0.2)
    fault = course.write("generator.py", generator("while True: rng.random()", "yield")).fault()
    assert fault.startswith("generator.py:3: ")
    assert "still running" in fault


def test_a_refused_input_file_is_named_with_the_reason(course):
    course.write("answers/solver.py", "def solve(input):\n    raise ValueError('line 3 is short.')\n")
    fault = course.write("in.txt", "x").only("file: in.txt").fault()
    assert fault == "assignment.yaml:10: in.txt is refused by answers/solver.py:2: line 3 is short."


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ("{'1': 0}[input.answers[0]]", 'generated for "small": KeyError'),
        ("{1, 2}", '"answers 1, 2" (assignment.yaml:10) is not JSON'),
    ],
)
def test_a_failing_solver_is_named_with_the_case(course, result, words):
    fault = course.write("answers/solver.py", f"def solve(input): return {result}\n").fault()
    assert fault.startswith("answers/solver.py:1: ")
    assert words in fault
