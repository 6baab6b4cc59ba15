"""Whole assignments of calls: their values, what they do to their arguments, and what a student is shown."""

import pytest

from grader.api import grade_submission, load_assignment
from grader.authoring.assignment.loading import load
from grader.authoring.suite_warnings import suite_warnings
from grader.authoring.suites import build_suites
from grader.base.errors import InputError
from grader.base.values.codec import codec
from grader.base.values.suite import Suite
from tests.grades import invoke
from tests.programs import write

SHOP_PY = """\
class Item:
    def __init__(self, name, weight):
        self.name, self.weight = name, weight
def heaviest(items):
    return max(items, key=lambda item: item.weight)
def stocked(prices, wanted):
    return {name for name in wanted if name in prices}
def swap(pair):
    assert type(pair) is tuple
    return pair[1], pair[0]
def double(item):
    item.weight *= 2
"""
SHOP_JAVA = """\
import java.util.*;
public class Shop {
    record Pair(long left, long right) {}
    static class Item {
        private int mass;
        private final String label;
        Item(String label, int mass) { this.label = label; this.mass = mass; }
    }
    static Item heaviest(Item[] items) { return Collections.max(List.of(items), (a, b) -> a.mass - b.mass); }
    static Set<Character> stocked(Map<Character, Double> prices, TreeSet<Character> wanted) {
        wanted.retainAll(prices.keySet());
        return wanted;
    }
    static Pair swap(Pair pair) { return new Pair(pair.right(), pair.left()); }
    static void double_(Item item) { item.mass *= 2; }
}
"""
SHOP = """\
cases:
  all:
    examples:
      - call: {heaviest: [[{object: Item, new: [brick, 4]}]]}
        returns: {object: Item, new: [brick, 4]}
      - {call: {swap: {tuple: [1, 2]}}, returns: {tuple: [2, 1]}}
      - {call: {stocked: [{map: {a: 1}}, {set: [b, a]}]}, returns: {set: [a]}}
    generate:
      - call: {heaviest: {list_of: {object: Item, new: [a..z, 1..99]}, length: 1..4}}
      - call: {stocked: [{map: {list_of: [a..e, 1..9], length: 0..4}}, {set: {list_of: a..e, length: 0..4}}]}
      - call: {swap: {tuple: [0..9, 0..9]}}
      - call: {double: {object: Item, new: [a..z, 1..9]}}
    count: 20
"""
SORT = "cases: [call: {sort: [[3, 1, 2]]}]"
COUNTER = """\
class Shop:
    total = 0
    def add(self, n):
        print("adding", n)
        self.total += n
        return self.total
"""


@pytest.fixture
def assignment(tmp_path):
    def make(model, text, **files):
        write(tmp_path, {"shop.py": model, "assignment.yaml": f"program: Shop\nmodel: shop.py\n{text}\n", **files})
        return tmp_path / "assignment.yaml"

    return make


def graded(path, files):
    write(path.parent / "student", files)
    return grade_submission(load_assignment(path), path.parent / "student")


def said(grade):
    return "\n".join(finding.message for finding in grade.findings)


def test_a_java_program_with_classes_of_its_own_matches_a_python_model(assignment):
    grade = graded(assignment(SHOP_PY, SHOP), {"Shop.java": SHOP_JAVA})
    assert (grade.score, said(grade)) == (100, "")


def test_javas_older_maps_and_pairs_serve_as_arguments_and_an_optional_object_as_a_result(assignment):
    program = (
        SHOP_JAVA.replace("Map<Character, Double> prices", "Hashtable<Character, Double> prices")
        .replace("swap(Pair pair)", "swap(AbstractMap.SimpleImmutableEntry<Long, Long> pair)")
        .replace("pair.right(), pair.left()", "pair.getValue(), pair.getKey()")
        .replace("static Item heaviest", "static Optional<Item> heaviest")
        .replace("Collections.max(List.of(items), ", "Arrays.stream(items).max(")
    )
    grade = graded(assignment(SHOP_PY, SHOP), {"Shop.java": program})
    assert (grade.score, said(grade)) == (100, "")


@pytest.mark.parametrize(("weight", "score"), [(4, 100), (5, 0)])
def test_any_mapping_is_a_map_and_a_named_tuple_is_an_object(assignment, weight, score):
    program = f"""\
        import collections, types
        Item = collections.namedtuple("Item", "name weight")
        def brick(): return Item("brick", {weight})
        def prices(): return [collections.UserDict(a=1), types.MappingProxyType({{"b": 2}})]
        """
    cases = """\
cases:
  - {call: {brick: []}, returns: {object: Item, new: [brick, 4]}}
  - {call: {prices: []}, returns: [{map: {a: 1}}, {map: {b: 2}}]}"""
    assert graded(assignment("", cases), {"shop.py": program}).score == score


def test_a_wrong_object_is_spelled_in_the_students_language(assignment):
    grade = graded(assignment(SHOP_PY, SHOP), {"Shop.java": SHOP_JAVA.replace("*= 2", "*= 3")})
    assert grade.score == 0
    assert 'double_(new Item("' in said(grade)
    assert 'changed its argument to Item(label="' in said(grade)


def test_a_suite_of_every_form_is_the_same_after_it_is_stored(assignment):
    keyed = "  keyed: [call: {keyed: {map: [[2, a], [[0, 1], b], [$set, []]]}}]"
    model = SHOP_PY + "def keyed(m): return {**m, Item('a', 1): 1, Item('b', 1): {3: 4}}"
    (suite,) = build_suites(load(assignment(model, SHOP + keyed)), 1)
    stored = codec(Suite).load(codec(Suite).dump(suite))
    assert stored == suite
    assert [repr(group.cases) for group in stored.groups] == [repr(group.cases) for group in suite.groups]


@pytest.mark.parametrize(
    "files",
    [
        {"shop.py": "def area(s): return s.area()", "square.py": "class Square:\n def area(self): return 4"},
        {
            "Shop.java": "interface Shape { int area(); } class Shop { int area(Shape s) { return s.area(); } }",
            "Square.java": "class Square implements Shape { public int area() { return 4; } }",
        },
    ],
    ids=["python", "java"],
)
def test_a_class_that_only_a_case_names_is_found_in_its_own_file(assignment, files):
    path = assignment("", "cases: [{call: {area: {object: Square}}, returns: 4}]")
    grade = graded(path, files)
    assert (grade.score, said(grade)) == (100, "")


@pytest.mark.full(quick=2)
@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("def sort(a): a[:] = sorted(a)", ""),
        ("def sort(a): pass", "left its argument as it was, but must change it to [1, 2, 3]."),
        ("def sort(a): return sorted(a)", "Returning a new one does not change it."),
        ("def sort(a): a.reverse()", "changed its argument to [2, 1, 3], but it must become [1, 2, 3]."),
    ],
)
def test_a_method_that_returns_nothing_is_judged_by_its_arguments(assignment, program, words):
    grade = graded(assignment("def sort(a): a.sort()", SORT), {"shop.py": program})
    assert grade.score == (0 if words else 100)
    assert words in said(grade)


def test_stating_that_nothing_is_returned_does_not_let_an_idle_method_pass(assignment):
    path = assignment("def sort(a): a.sort()", "cases: [{call: {sort: [[2, 1]]}, returns: null}]")
    assert graded(path, {"shop.py": "def sort(a): pass"}).score == 0


@pytest.mark.parametrize(("checks", "score"), [("correct", 100), ("[correct, arguments]", 0)])
def test_the_arguments_of_a_method_with_a_result_are_judged_only_when_asked_for(assignment, checks, score):
    path = assignment("def sort(a): return sorted(a)", f"{SORT}\nchecks: {checks}")
    grade = graded(path, {"shop.py": "def sort(a):\n    a.sort()\n    return a"})
    assert grade.score == score
    assert score or "must leave it as it is" in said(grade)


@pytest.mark.parametrize(
    ("model", "text", "warns"),
    [
        ("def sort(a): a.sort(); return a", SORT, True),
        ("def sort(a): return a.pop()", "cases: [{call: {sort: [[2, 1]]}, returns: 1}]", True),
        ("def sort(a): a.sort(); return a", SORT + "\nchecks: [correct, arguments]", False),
        ("def sort(a): a.sort()", SORT, False),
        ("def sort(a): return sorted(a)", SORT, False),
    ],
)
def test_a_change_that_no_check_judges_is_told_with_its_key(assignment, model, text, warns):
    loaded = load(assignment(model, text))
    warnings = suite_warnings(loaded, build_suites(loaded, 1))
    assert [warning.code for warning in warnings] == ["unjudged-argument"] * warns
    assert all("checks: [correct, arguments]" in warning.message for warning in warnings)


def test_a_failing_run_is_cut_after_its_first_wrong_call(assignment):
    path = assignment(COUNTER, "cases: [{new: [], call: [add: 1, add: 2, add: 777, add: 888]}]")
    wrong = COUNTER.replace("+= n", "= n + 0 // (n - 888)")
    grade = graded(path, {"shop.py": wrong})
    assert [finding.code for finding in grade.findings] == ["wrong-value"]
    assert "Shop(); add(1); add(2)" in grade.feedback
    assert "adding 2" in grade.feedback
    assert not any(later in grade.feedback for later in ("777", "888", "ZeroDivisionError"))
    replayed = invoke("replay", path, path.parent / "student", "all/1").output
    assert "add(2)" in replayed
    assert "777" not in replayed
    assert "888" not in replayed


@pytest.mark.parametrize("word", ["{object: Item, new: [tile, 3]}", "[tile, 3]"])
def test_solve_takes_an_object_and_shows_what_became_of_it(assignment, word):
    path = assignment(SHOP_PY, "cases: [call: {double: {object: Item, new: [brick, 4]}}]")
    assert 'argument 1 is now Item(name="tile", weight=6)' in invoke("solve", path, word).output


def test_a_generator_gives_sets_dicts_and_named_forms(assignment):
    generator = """\
from grader import Call, Input
def forms(rng):
    yield Input(calls=[Call("show", [{2, 1}, {(0, 1): "a"}, {"tuple": [1]}, (1, 2), {"map": {"set": [1]}}])])
"""
    path = assignment("def show(*a): return repr(a)", "cases: {generate: forms}", **{"generator.py": generator})
    (case,) = build_suites(load(path), 1)[0].groups[0].cases
    assert case.wanted.values[0].value == "({1, 2}, {(0, 1): 'a'}, (1,), [1, 2], {'set': [1]})"


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("{tupel: [1]}", 'Did you mean "tuple"?'),
        ("{a: 1}", "{map: {a: 1}}"),
        ("{set: 3}", '"set" needs a list'),
        ("{map: [1, 2]}", '"map" needs keys and values'),
        ("{set: [{map: {a: 1}}]}", "neither an item of a set nor a key"),
        ("{object: my item}", "the name of a class"),
        ("{object: Item, nw: []}", 'Did you mean "new"?'),
    ],
)
def test_a_wrong_form_is_refused_with_its_line(assignment, value, words):
    with pytest.raises(InputError) as raised:
        load(assignment("", f"cases:\n  - call: {{f: [{value}]}}"))
    assert "assignment.yaml:4: " in str(raised.value)
    assert words in str(raised.value)
