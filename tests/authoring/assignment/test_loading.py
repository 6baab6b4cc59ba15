from fractions import Fraction

import pytest

from grader.base.values.limits import MB, Limits
from grader.base.values.scheme import Requirement, Rule, Tier
from grader.base.values.suite import SourceRule


def test_an_assignment_is_named_for_its_folder_and_keeps_whole_points_whole(course):
    assignment = course.edit("points: 70", "points: 70.0").load()
    assert (assignment.name, assignment.title) == ("adder", "Add two numbers")
    assert assignment.scheme.tiers[0] == Tier(70, "Adds", (Requirement("small", ("right",)),), Fraction(9, 10))
    assert type(assignment.scheme.tiers[0].points) is int


def test_the_models_are_the_other_programs_in_the_allowed_languages(course):
    for name in ("Adder.java", "adder.py", "notes.md", "__init__.py", "._adder.py"):
        course.write(f"answers/{name}", "")
    assert [path.name for path in course.load().parts[0].models] == ["Adder.java", "adder.py"]
    assert [path.name for path in course.edit("[java, python]", "Python").load().parts[0].models] == ["adder.py"]


def test_limits_take_units_and_the_wall_limit_follows_a_raised_cpu_limit(course):
    course.edit("cpu: 5s, memory: 256MB", "cpu: 0.5 min, memory: 1GiB, output: 64 kb, budget: 1500ms")
    assert course.suite().limits == Limits(cpu=30, wall=60, memory=1024 * MB, output=65536, budget=1.5)


def test_rules_are_numbered_among_the_enabled_ones_and_carry_their_starter(course):
    off = "  - {says: Off., enabled: no, java: {keep_methods: [load], starter: Absent.java}}\n"
    keep = "  - {says: Keep., penalty: 2.5, cap: 80, python: {keep_methods: load, starter: start.py}}\n"
    course.write("start.py", "def load():\r\n    pass\r\n").edit("rules:\n", "rules:\n" + off + keep)
    assert course.load().scheme.rules == (Rule("Keep.", 2.5, 80), Rule("No lambdas."))
    assert course.suite().rules == (
        SourceRule(0, "python", keep_methods=("load",), starter="def load():\n    pass\n"),
        SourceRule(1, "java", forbid=("lambdas",)),
    )


def test_deleting_generate_leaves_the_examples(course):
    assert len(course.edit("    generate: pairs\n", "").suite().groups[0].cases) == 1


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("tiers:", "teirs:", 14, 'unknown key "teirs". Did you mean "tiers"?'),
        ("answers: [", "anwsers: [", 10, 'Did you mean "answers"?'),
        ("with:", "wiht:", 13, 'Did you mean "with"?'),
        ("java: {", "jvaa: {", 19, 'Did you mean "java"?'),
        ("{small: [right]}", "{smal: [right]}", 15, 'unknown group "smal". Did you mean "small"?'),
        ("rules:", "advisory: {large: ends}\nrules:", 17, 'unknown group "large"'),
        ("no_crash", "no-crash", 16, 'unknown check "no-crash". Did you mean "no_crash"?'),
        ("{small: [right]}", "{small: []}", 15, "no check is asked"),
        ("{small: [right]}", "{}", 15, "is empty"),
        ("generate: pairs", "generate: pair", 11, 'unknown generator "pair". Did you mean "pairs"?'),
        ("top: 50", "tops: 50", 13, 'no parameter "tops". Did you mean "top"?'),
        ("python]", "pyton]", 4, 'unknown language "pyton". Did you mean "python"?'),
        ("[lambdas]", "[lambda]", 19, 'unknown java construct "lambda". Did you mean "lambdas"?'),
        ("forbid: [lambdas]", "forbid_calls: [sort()]", 19, "would never match"),
        ("forbid: [lambdas]", "keep_methods: [load]", 19, "no starter file"),
        ("forbid: [lambdas]", "keep_methods: [load], starter: Gone.java", 19, "there is no file Gone.java"),
        ("forbid: [lambdas]", "keep_methods: [rihgt], starter: checker.py", 19, 'Did you mean "right"?'),
        ("    java: {forbid: [lambdas]}\n", "", 18, "checks nothing"),
        ("reference: answers", "reference: answer", 5, 'no folder answer. Did you mean "answers"?'),
        ("answers: [1, 2]", "file: cheker.py", 10, 'no file cheker.py. Did you mean "checker.py"?'),
        ("answers: [1, 2]", "file: answers", 10, "is not a file"),
        ("format: 1", "format: 2\nnovelty: 1", 1, "Upgrade the grader"),
        ("format: 1", "format: one", 1, 'Write "format: 1"'),
        ("program: Adder\n", "", 1, '"program" is missing'),
        ("program: Adder", "program: src/Adder", 3, "no package or folder"),
        ("points: 100", "points: 70", 16, "tiers must rise"),
        ("points: 70", "points: -70", 15, "not a number of points"),
        ("rules:", "attempt_points: 75\nrules:", 17, "more than the first tier"),
        ("cpu: 5s", "cpu: 5", 6, "such as 5s"),
        ("cpu: 5s", "cpu: 0s", 6, "above 0"),
        ("256MB", "256s", 6, "such as 256MB"),
        ("256MB", "256KB", 6, "no program starts"),
        ("90%", "90", 15, "such as 90%"),
        ("count: 9", "count: 0", 12, "at least 1"),
        ("count: 9", "count: 9.5", 12, "not a whole number"),
        ("count: 9", "count: 900000", 12, "at most 100,000"),
        ("  small:", "  a/b:\n  small:", 8, "case's id"),
        ("[1, 2]", '["1\\n2"]', 10, "control code"),
        ("[1, 2]", '["\\x04"]', 10, "control code"),
        pytest.param("[1, 2]", f"[{'é' * 2001}]", 10, "over 4,000 bytes", id="long-answer"),
        ("answers: [1, 2]", "files: {../x: text}", 10, "does not stay inside"),
        ("answers: [1, 2]", "files: {/x: text}", 10, "does not stay inside"),
        ("answers: [1, 2]", "files: {'..\\x': text}", 10, "does not stay inside"),
        ("answers: [1, 2]", "files: {a: text, a/b: text}", 10, "the name of another file"),
        ("answers: [1, 2]", "files: [checker.py, ./checker.py]", 10, "two files"),
        ("answers: [1, 2]", "{file: checker.py, args: [x]}", 10, 'cannot go with "args"'),
        ("answers: [1, 2]", "new: [1]", 10, "nothing is called"),
        ("answers: [1, 2]", "call: {a: [], b: []}", 10, "one method"),
        ("answers: [1, 2]", "{answers: [1], call: {a: []}}", 10, "Keep one of them"),
        ("answers: [1, 2]", "answers:", 10, "the example is empty"),
    ],
)
def test_a_wrong_file_is_refused_with_its_line_and_the_way_out(course, old, new, line, words):
    fault = course.edit(old, new).fault()
    assert fault.startswith(f"assignment.yaml:{line}: ")
    assert words in fault


def test_a_group_may_be_empty_until_a_tier_requires_it(course):
    assert course.edit("  small:", "  later:\n  small:").suite().groups[0].cases == ()
    assert 'the group "later" has no cases' in course.edit("{small: [right]}", "{later: [right]}").fault()


def test_returns_needs_calls(course):
    assert "call no method" in course.edit("no_crash", "returns").fault()


@pytest.mark.parametrize(
    ("name", "text", "start"),
    [
        ("checker.py", "x = 1\ndef right(:\n", "checker.py:2: while importing it: SyntaxError"),
        ("generator.py", "\n\nimport absent_module\n", "generator.py:3: while importing it: ModuleNotFoundError"),
        ("answers/solver.py", "\nraise SystemExit(0)\n", "answers/solver.py:2: while importing it: SystemExit"),
        ("answers/solver.py", "def answer(input): ...\n", "assignment.yaml:5: answers/solver.py needs a function"),
        ("checker.py", "\ndef right(transcript): ...\n", "checker.py:2: a check is"),
        ("generator.py", "def pairs(): ...\n", "generator.py:1: a generator takes rng first"),
        ("generator.py", "def pairs(rng, top, low): ...\n", 'assignment.yaml:11: pairs needs a value for "low"'),
    ],
)
def test_a_broken_script_is_named_with_its_line(course, name, text, start):
    assert course.write(name, text).fault().startswith(start)
