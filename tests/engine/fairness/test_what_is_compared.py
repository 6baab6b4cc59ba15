"""A comparison is of what the task is about: fields, values, who throws, and no prompt."""

import pytest

from grader.base.errors import InputError
from grader.base.values.case import Input
from grader.base.values.suite import Comparison
from grader.engine.comparing.returned_text import same_text
from grader.engine.comparing.written_files import compare_files
from tests.engine.fairness.courses import doubts, graded, task
from tests.programs import compiled

TABLE = "town,height\nOak by,1.5\nElm,20\n"
DATA = '{"town": "Oak", "heights": [1.5, 20], "made": "today"}'


@pytest.mark.parametrize(
    ("name", "due", "text", "how", "verdict"),
    [
        ("a.csv", TABLE, '"town","height"\n\n"Oak by",1.50\n"Elm", 20', {}, "right"),
        ("a.CSV", TABLE, TABLE.replace("Elm", " Elm"), {}, '" Elm" in row 3, field 1'),
        ("a.csv", TABLE, TABLE.replace("Elm", " Elm"), {"ignore_whitespace": True}, "right"),
        ("a.csv", TABLE, TABLE.replace("Elm,", "Elm,,"), {}, "3 fields in row 3"),
        ("a.csv", TABLE, TABLE.replace("Elm", '"Elm'), {}, "cannot be read as a table"),
        ("a.csv", TABLE, TABLE.replace("Elm", '"Elm"'), {"exact": True}, "where"),
        ("a.csv", TABLE, "", {}, "close the file"),
        (
            "a.csv",
            TABLE,
            "ELM,20.0\nOak by,1.51\ntown,height",
            {"any_order": True, "ignore_case": True, "tolerance": 0.1},
            "right",
        ),
        ("a.csv", TABLE, "Elm,20\nElm,20\ntown,height", {"any_order": True}, "lacks the row"),
        ("a.csv", '"a,b",c\n', 'a,"b,c"\n', {}, "field 1"),
        ("a.csv", "a;1,5\nb;2\n".replace("a;", "a;x;"), '"a";"x";"1,5"\nb;2\n', {}, "right"),
        ("a.csv", "a, b\n", "a,b\n", {}, "in doubt"),
        ("a.tsv", "a b\tc\n", "a\tb c\n", {}, "field 1"),
        ("a.tsv", "a\t\tc\n", "a\tc\n", {}, "2 fields"),
        ("a.json", DATA, '{\n "made": "today", "heights": [1.50, 2e1],\n "town": "\\u004fak"}', {}, "right"),
        ("a.json", DATA, DATA.replace("20", '"20"'), {}, 'has "20" where 20'),
        ("a.json", DATA, DATA.replace("Oak", "Oak "), {}, 'has "Oak " where'),
        ("a.json", DATA, DATA.replace('"', "'"), {}, "is not JSON"),
        ("a.json", DATA, DATA.replace("today", "never"), {"ignore_lines": ("made",)}, "right"),
        ("a.json", DATA, "[" * 100_000, {}, "nested"),
        ("a.json", '{"ok": true}', '{"ok": 1}', {}, "has 1 where true"),
        ("a.json", "no data", "no  data", {}, "right"),
    ],
)
def test_a_table_is_compared_by_its_fields_and_json_by_its_value(name, due, text, how, verdict):
    findings = list(compare_files(Input(), {name: due}, {name: text}, Comparison(**how)))
    said = "right" if not findings else "in doubt" if findings[0].doubt else findings[0].message
    assert verdict == said or (verdict not in ("right", "in doubt") and verdict in said)


@pytest.mark.parametrize(
    ("expected", "actual", "how", "agree"),
    [
        ("tea: 3 g", "tea:3g", {}, False),
        ("2.50", "2.5", {}, False),
        ("tea: 3 g", "tea :\n3g ", {"ignore_whitespace": True}, True),
        ("1 2", "12", {"ignore_whitespace": True}, False),
        ("Tea", "tea", {"ignore_case": True}, True),
        ("tea: 3", "There are 3.0", {"numbers": True}, True),
        ("yes", "no", {"numbers": True}, False),
        ("pi 3.14", "pi 3.1416", {"tolerance": 0.01}, True),
        ("pi 3.14", "pi  3.14", {"tolerance": 0.01}, False),
        ("a\nb", "b\na", {"any_order": True}, True),
        ("a\nat 9", "a\nat 10", {"ignore_lines": ("at",)}, True),
    ],
)
def test_returned_text_follows_compare(expected, actual, how, agree):
    assert same_text(expected, actual, Comparison(**how)) == agree


def test_spacing_alone_in_returned_text_is_a_near_miss_unless_the_comparison_is_exact(tmp_path):
    keys, spaced = "program: a\ncases: [{call: label, returns: [a - b]}]\n", {"a.py": "def label(): return ['a-b']"}
    assert doubts(graded(task(tmp_path, keys, {}), spaced))["output-in-doubt"] == 100
    assert "output-in-doubt" not in doubts(graded(task(tmp_path / "exact", keys + "compare: exact", {}), spaced))


POOL_PY = """\
class Pool:
    def __init__(self, items):
        if FIRST: raise ValueError
        self.items = KEPT
    def draw(self):
        if SECOND: raise ValueError
        self.items[0] = 0
"""
POOL_JAVA = """\
public class Pool {
    int[] items;
    Pool(int[] items) { if (FIRST) throw new IllegalArgumentException(); this.items = KEPT; }
    void draw() { if (SECOND) throw new IllegalArgumentException(); items[0] = 0; }
}"""


def pool(language, first=0, second=1, copies=False):
    """Its constructor refuses a list of the length `first`, and `draw` one of the length `second`."""
    if language == "python":
        text = POOL_PY.replace("FIRST", f"len(items) == {first}").replace("SECOND", f"len(self.items) == {second}")
        return {"pool.py": text.replace("KEPT", "items[:]" if copies else "items")}
    text = POOL_JAVA.replace("FIRST", f"items.length == {first}").replace("SECOND", f"items.length == {second}")
    return {"Pool.java": text.replace("KEPT", "items.clone()" if copies else "items")}


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("language", ["python", "java"])
def test_an_exception_must_come_from_where_the_models_does(tmp_path, language):
    keys = """\
        program: Pool
        model: pool.py
        cases:
          empty: {points: 30, examples: [{new: [[]], call: draw, throws: ValueError}]}
          last: {points: 70, examples: [{new: [[5]], call: draw}]}
        """
    folder = task(tmp_path, keys, pool("python"))
    assert graded(folder, pool(language)).score == 100
    swapped = graded(folder, pool(language, first=1, second=0))
    too_late, too_soon = (problem.headline for problem in swapped.problems)
    assert swapped.score == 0
    assert "Pool([]) must" in too_late
    assert too_soon.startswith("The constructor crashed with")


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("language", ["python", "java"])
def test_what_becomes_of_a_constructors_argument_is_judged(tmp_path, language):
    keys = "program: Pool\nmodel: pool.py\nchecks: [correct, arguments]\ncases: [{new: [[4, 5]], call: draw}]"
    folder = task(tmp_path, keys, pool("python"))
    assert graded(folder, pool(language)).score == 100
    copying = graded(folder, pool(language, copies=True))
    assert "left the constructor's argument as it was, but must change it to [0, 5]" in copying.problems[0].headline


@pytest.mark.parametrize(
    ("made", "score"),
    [
        ("namedtuple('Item', 'name size')('a', 1)", 100),
        ("namedtuple('Other', 'name size')('a', 1)", 0),
        ("('a', 1)", 0),
    ],
)
def test_a_stated_class_is_met_only_by_a_tuple_of_that_class(tmp_path, made, score):
    folder = task(tmp_path, "program: a\ncases: [{call: make, returns: {object: Item, new: [a, 1]}}]", {})
    assert graded(folder, {"a.py": f"from collections import namedtuple\ndef make(): return {made}"}).score == score


@pytest.mark.full
def test_an_optional_counts_as_its_content_or_as_its_text(tmp_path):
    def java(**bodies):
        methods = (f"static Object {name}() {{ return {body}; }}" for name, body in bodies.items())
        return {"A.java": f"import java.util.*;\npublic class A {{ {' '.join(methods)} }}"}

    keys = """\
        program: A
        model: A.java
        cases:
          all:
            partial: true
            examples: [{call: a, returns: 7}, {call: b, returns: "Optional[x]"}, {call: c}, {call: d}]
        """
    model = java(a="OptionalInt.of(7)", b='Optional.of("x")', c="Optional.empty()", d="OptionalDouble.of(1.5)")
    folder = task(tmp_path, keys, model)
    assert graded(folder, model).score == 100
    assert graded(folder, java(a="Optional.of(8)", b='Optional.of("y")', c="null", d="1.5")).score == 25
    python = "def a(): return 7\ndef b(): return 'Optional[x]'\ndef c(): return None\ndef d(): return 1.5"
    assert graded(folder, {"a.py": python}).score == 100


AREA = "program: area\nmodel: area.py\ncases: [{stdin: [3, 4]}, {stdin: [5, 6]}]\n"
PROMPTING = "print('Area:', int(input('Width: ')) * int(input('Height: ')))"


@pytest.mark.parametrize(
    ("program", "score"),
    [
        ("print('Area:', int(input()) * int(input()))", 100),
        ("print('How wide'); w = int(input()); print('How high'); print('Area:', w * int(input()))", 100),
        ("import sys; w, h = map(int, sys.stdin.read().split()); print('Area:', w * h)", 100),
        (PROMPTING.replace("*", "+"), 0),
    ],
)
def test_the_models_prompts_are_not_due_under_stdin(tmp_path, program, score):
    assert graded(task(tmp_path, AREA, {"area.py": PROMPTING}), {"area.py": program}).score == score


def test_results_between_reads_stay_due_under_stdin(tmp_path):
    model = "for _ in range(2):\n    print(input(), 'is', end=' ')\nprint('all')"
    assert graded(task(tmp_path, AREA, {"area.py": model}), {"area.py": "input(); input(); print('all')"}).score == 0


def test_a_model_that_prompts_for_an_input_too_long_to_type_is_refused(tmp_path):
    files = {"area.py": PROMPTING, "long.in": "2\n" * 6000}
    with pytest.raises(InputError, match=r'prompts with "Width:".*cannot be typed line by line'):
        compiled(task(tmp_path, "program: area\nmodel: area.py\ncases: {samples: long.in}", files))
