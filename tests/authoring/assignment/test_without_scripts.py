"""The keys with which an assignment needs no Python: stated outcomes, ranges, comparisons and points."""

from pathlib import Path

import pytest

from grader.base.values.case import RequiredText, Thrown, Value, Wanted
from grader.base.values.evidence import Evidence, GroupEvidence, Tally
from grader.base.values.scheme import Requirement
from grader.base.values.suite import Comparison
from grader.engine.scoring import tiers


@pytest.fixture
def saying(course):
    """Writes an assignment whose own text begins on line 3."""
    for script in ("checker.py", "generator.py"):
        Path(script).unlink()
    course.write("adder.py", "")
    return lambda text: course.write(course.path, f"program: Adder\nmodel: adder.py\n{text}\n")


def inputs(course, seed=1):
    return [case.input for case in course.suite(seed).groups[0].cases]


def test_the_smallest_assignment_is_one_group_worth_full_marks(saying):
    assignment = saying("cases:\n  - answers: [1, 2]").load()
    assert [(tier.points, tier.require) for tier in assignment.scheme.tiers] == [
        (100, (Requirement("all", ("correct",)),))
    ]
    assert (assignment.parts[0].model.name, assignment.scheme.gated) == ("adder.py", False)


def test_groups_without_points_share_full_marks_to_the_last_cent(saying):
    scheme = saying("cases: {a: [answers: [1]], b: [answers: [2]], c: [answers: [3]]}").load().scheme
    assert ([tier.points for tier in scheme.tiers], scheme.max_score) == ([33.33, 33.33, 33.34], 100)


def test_points_add_up_whichever_groups_pass_and_a_group_of_none_is_advisory(saying):
    groups = "".join(
        f"\n  {n}: {{points: {p}, examples: [answers: [1]]}}" for n, p in zip("abcd", (5, 2.5, 5, 0), strict=True)
    )
    scheme = saying(f"cases:{groups}").load().scheme
    failed = {"a": ("correct",), "b": (), "c": (), "d": ("correct",)}
    evidence = Evidence(groups=tuple(GroupEvidence(n, "", 1, (Tally(f, (), True, 1),), ()) for n, f in failed.items()))
    assert (tiers.points(scheme, evidence), scheme.max_score) == (7.5, 12.5)
    assert scheme.advisory == (Requirement("d", ("correct",)),)


def test_a_groups_comparison_adds_to_the_assignments_and_changes_the_digest(saying):
    text = "compare: [ignore_case, tolerance: 1%]\ncases:\n  a: {compare: any_order, examples: [answers: [1]]}"
    suite = saying(text).suite()
    assert suite.groups[0].comparison == Comparison(ignore_case=True, any_order=True, tolerance=0.01, relative=True)
    assert saying(text.replace("1%", "2%")).suite().digest != suite.digest


def test_a_dialogue_gives_the_answers_and_its_keys_work_in_the_order_written(saying):
    course = saying("cases:\n  - dialogue: [{expect: Name, send: Ada}, {send: [1, 2], matches: '3$'}]")
    (case,) = course.suite().groups[0].cases
    assert case.input.answers == ("Ada", "1", "2")
    assert case.wanted.sought == (RequiredText("Name", turn=0), RequiredText("3$", regex=True, turn=3))


def test_a_group_states_what_its_cases_do_not(saying):
    examples = "[call: {f: 1}, {call: [g, {f: 2, returns: null}]}, {call: {f: 33}, returns: [1, a]}]"
    cases = saying(f"cases:\n  a: {{throws: any, examples: {examples}}}").suite().groups[0].cases
    assert [case.wanted for case in cases] == [
        Wanted(thrown=Thrown(("any",), 0)),
        Wanted(values=(Value(0, [1, "a"]),)),
        Wanted(values=(Value(1, None),)),
    ]


def test_an_output_is_a_text_a_list_of_lines_or_a_file(saying):
    course = saying(
        'cases: [{args: [1], output: "a\\n1\\n"}, {args: [2], output: [a, 1]}, {args: [3], output_file: o}]'
    )
    cases = course.write("o", "a\r\n1\r\n".encode("utf-16")).suite().groups[0].cases
    assert [case.wanted.output for case in cases] == ["a\n1\n"] * 3


@pytest.mark.parametrize(
    ("form", "made"),
    [
        ("answers: [1..2, {one_of: [a, b]}]", ["answers 1, a", "answers 1, b", "answers 2, a", "answers 2, b"]),
        ("args: [{from: -0.5, to: 0.6, step: 0.50}]", ["0.00", "0.50", "-0.50"]),
        ("args: ['1..2', x..y]", ["1..2 x", "1..2 y"]),
        ("args: [{repeat: 7, times: 0..2, counted: true}]", ["0", "1 7", "2 7 7"]),
        ("args: [{one_of: [[add, 1], quit]}]", ["quit", "add 1"]),
        ("answers: [{join: [go, 1..2]}]", ["answers go 1", "answers go 2"]),
        ("call: {f: [{text_of: '01', length: 0..1}]}", ['f("")', 'f("0")', 'f("1")']),
        ("call: {f: [{list_of: 0.5..0.6, length: 0..1}, true]}", ["f([], true)", "f([0.5], true)", "f([0.6], true)"]),
        ("call: {f: {list_of: 1, length: 2}}", ["f([1, 1])"]),
        ("call: {f: {one_of: [[1, 2]]}}", ["f(1, 2)"]),
        ("call: {repeat: [a, 2..3]}", ['repeat("a", 2)', 'repeat("a", 3)']),
        ("new: 5, call: [{repeat: {one_of: [pop, push: 1]}, times: 1}]", ["new(5); pop()", "new(5); push(1)"]),
        ("dialogue: [{repeat: {expect: Next, send: 1..2}, times: 1}]", ["answers 1", "answers 2"]),
    ],
)
def test_without_a_count_every_combination_is_generated(saying, form, made):
    assert [given.describe() for given in inputs(saying(f"cases: {{generate: {{{form}}}}}"))] == made


def test_a_sample_is_seeded_distinct_and_holds_both_ends(saying):
    course = saying("cases: {generate: {answers: [-999999..999999, 1..9]}, count: 50}")
    answers = {given.answers for given in inputs(course)}
    assert len(answers) == 50
    assert {("-999999", "1"), ("999999", "9")} <= answers
    assert inputs(course) == inputs(course) != inputs(course, seed=2)


@pytest.mark.parametrize(("count", "made"), [(99, 99), (500, 100)])
def test_a_sample_may_take_nearly_all_or_all_of_a_small_range(saying, count, made):
    assert len(inputs(saying(f"cases: {{generate: {{answers: [1..100]}}, count: {count}}}"))) == made


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("cases: [{input: [1]}]", 'unknown key "input". Did you mean "answers"?'),
        ("cases: [{answers: [1], ouput: 1}]", 'Did you mean "output"?'),
        ("cases: [{output: 1}]", "the example is empty"),
        ("cases: [{answers: [1], matches: '(a'}]", "not a regular expression"),
        ("cases: [{answers: [1], contains: ''}]", "found in any output"),
        ("cases: [{answers: [1], status: 256}]", "from 0 to 255"),
        ("cases: [{answers: [1], returns: 1}]", "this case has none"),
        ("cases: [{answers: [1], output_file: absent}]", "there is no file absent"),
        ("cases: [{answers: [1], output: 1}, {answers: [1], output: 2}]", "the same input"),
        ("cases: [{answers: [1], dialogue: [send: 1]}]", "gives its own answers"),
        ("cases: [dialogue: [expcet: a]]", 'Did you mean "expect"?'),
        ("cases: [{call: f, throws: ValueErorr}]", 'Did you mean "ValueError"?'),
        ("cases: [{call: f, status: 1}]", "no exit status"),
        ("cases: [{call: f, returns: 1, throws: any}]", "two outcomes"),
        ("cases: [call: {f: [], retruns: 1}]", 'Did you mean "returns"?'),
        ("cases: [call: [{f: [], throws: any}, g]]", "only its last call may throw"),
        ("cases: {a: {compare: ignorecase, examples: [args: [1]]}}", 'Did you mean "ignore_case"?'),
        ("cases: {a: {compare: tolerance, examples: [args: [1]]}}", "needs a value"),
        ("cases: {a: {compare: {tolerance: -1}, examples: [args: [1]]}}", "not a tolerance"),
        ("cases: {a: {compare: {prompts: require}, examples: [args: [1]]}}", 'Did you mean "required"?'),
        ("cases: {a: {compare: [exact, numbers], examples: [args: [1]]}}", "contradict"),
        ("cases: {a: {checks: ignore_case, examples: [args: [1]]}}", 'Put it under "compare"'),
        ("cases: {a: {checks: ouptut, examples: [args: [1]]}}", 'Did you mean "output"?'),
        ("cases: {a: {checks: contains, examples: [args: [1]]}}", "none of its cases states it"),
        ("cases: {a: {checks: output, examples: [{args: [1], status: 1}]}}", 'no check looks at this "status"'),
        ("cases: {a: {points: 5, examples: [args: [1]]}, b: [args: [1]]}", '"b" has no points'),
        ("cases: {a: {points: 0, examples: [args: [1]]}}", "no group is worth anything"),
        ("cases: {a: {points: 5, examples: [args: [1]]}}\ntiers: [{points: 5, require: a}]", "Move it to a tier"),
        ("cases: {generate: {answers: [9..1]}}", "lower end first"),
        ("cases: {generate: {answers: [1...9]}}", "is not a range"),
        ("cases: {generate: {answers: [a..9]}}", "cannot be in this range"),
        ("cases: {generate: {answers: [{from: 1, too: 9}]}}", 'Did you mean "to"?'),
        ("cases: {generate: {answers: [{from: 1, to: 9, step: 0}]}}", "above 0"),
        ("cases: {generate: {answers: [{oneof: [1]}]}}", 'Did you mean "one_of"?'),
        ("cases: {generate: {answers: [{repeat: 1}]}}", '"times" is missing'),
        ("cases: {generate: {answers: [{list_of: 1, length: 2}]}}", "only a call takes a list"),
        ("cases: {generate: {anwsers: [1..9]}}", 'Did you mean "answers"?'),
        ("cases: {generate: [1..9]}", "takes the form of an example"),
        ("cases: {generate: {answers: [1..999, 1..999]}}", 'Add "count'),
        ("cases: {generate: {args: [{repeat: {repeat: 1, times: 999}, times: 999}]}}", "Repeat less"),
    ],
)
def test_a_mistake_is_refused_on_its_line_with_the_way_out(saying, text, words):
    fault = saying(text).fault()
    assert fault.startswith("assignment.yaml:3: ")
    assert words in fault


def test_a_case_that_states_nothing_needs_a_model(saying):
    course = saying("cases:\n  - {args: [1], output: 1}\n  - args: [2]")
    assert 'no file ader.py. Did you mean "adder.py"?' in course.edit("adder.py", "ader.py").fault()
    assert course.edit("model: ader.py\n", "").fault().startswith("assignment.yaml:4: there is no model program")


def test_the_files_that_a_model_is_made_of_are_no_models_themselves(course):
    course.write("answers/Adder.java", "class Adder { Sum sum; }").write("answers/Sum.java", "class Sum {}")
    assert [model.name for model in course.load().parts[0].models] == ["Adder.java"]


@pytest.mark.parametrize("seed", range(1, 9))
def test_a_sample_tries_the_ends_of_every_range_among_its_choices(saying, seed):
    course = saying("cases: {generate: {answers: [{one_of: [-999..499, 501..999]}]}, count: 50}")
    assert {given.answers[0] for given in inputs(course, seed)} >= {"-999", "0", "499", "501", "999"}
