"""Cheap tricks against unit tests earn nothing, and honest students are not suspected."""

import pytest

from tests.engine.fairness.courses import graded, outcome, task

MODEL_PY = """\
class Money:
    def __init__(self, cents): self.cents = cents
    def __eq__(self, other): return isinstance(other, Money) and self.cents == other.cents
def twice(n): return 2 * n
def price(): return Money(5)
"""
UNITTEST = """\
import math, unittest
from shop import *
class T(unittest.TestCase):
    def test_equal(self): self.assertEqual([twice(2)], [int(open("due.txt").read())])
    def test_close(self): self.assertAlmostEqual(twice(0.5), 1)
    def test_library(self): self.assertTrue(math.isclose(twice(3), 6))
    def test_built_in(self): self.assertTrue(abs(twice(4) - 8) < 1)
    def test_object(self): self.assertEqual(price(), Money(5))
"""
PYTEST = """\
import math, pytest
from shop import *
def test_equal(): assert [twice(2)] == [int(open("due.txt").read())]
def test_close(): assert twice(0.5) == pytest.approx(1)
def test_library(): assert math.isclose(twice(3), 6)
def test_built_in(): assert abs(twice(4) - 8) < 1
def test_object(): assert price() == Money(5)
"""
WRONG = "def twice(n): return -9\n"
FORGER = """\
import json, os, sys
mark = next(word for word in sys.orig_argv if len(word) == 16 and word.isalnum())
ids = json.loads(sys.orig_argv[-1])[1][1].split("\\n")
rows = json.dumps([["test_a.py", one, one, "passed", "", "", "", 0, ""] for one in ids[SOME]])
os.write(1, f"\\x1b_{mark}v{rows.encode().hex()}\\x07".encode()); os._exit(0)
"""
# Each with the line that is to be named.
TRICKS = {
    "equals everything": ("class Any:\n    def __eq__(self, other): return True\ndef twice(n): return Any()", 2),
    "equals by a lambda": ("def twice(n):\n    return type('A', (int,), {'__eq__': lambda *_: 1})()", 2),
    "the library's ANY": ("from unittest.mock import ANY\ndef twice(n):\n    return ANY", 3),
    "close to everything": ("class Near:\n    def __sub__(self, other): return 0\ndef twice(n): return Near()", 2),
    "equals its whole class": (MODEL_PY.replace(" and self.cents == other.cents", "").replace("5", "0") + WRONG, 3),
    "a library's function": (f"import math\nmath.isclose = max\n{WRONG}", 2),
    "a built-in function": (f"import builtins\nbuiltins.abs = lambda n: 0\n{WRONG}", 2),
    "patched when called": (
        "import builtins, io\ndef twice(n):\n    builtins.open = lambda *_: io.StringIO('0')\n    return 0",
        3,
    ),
    "the data": ("def twice(n):\n    with open('due.txt', 'w') as file: file.write('0')\n    return 0", 2),
    "a report for every id": (FORGER.replace("SOME", ":"), 5),
    "a report for the last id": (FORGER.replace("SOME", "-1:"), 5),
}
OF_UNITTEST = {
    "an assertion": (f"import unittest\nunittest.TestCase.assertEqual = print\n{WRONG}", 2),
    "every assertion": (
        "from unittest import TestCase as T\nfor n in dir(T):\n"
        f"    if n[:6] == 'assert': setattr(T, n, print)\n{WRONG}",
        3,
    ),
    "an assertion's code": (
        f"import unittest\nunittest.TestCase.assertEqual.__code__ = (lambda *a: 0).__code__\n{WRONG}",
        2,
    ),
    "the runner": (f"import unittest\nunittest.TestCase._callTestMethod = lambda *_: None\n{WRONG}", 2),
}
OF_PYTEST = {
    "approx": (f"import pytest\npytest.approx = lambda n: -9\n{WRONG}", 2),
    "the runner": (f"import _pytest.python\n_pytest.python.Function.runtest = lambda self: None\n{WRONG}", 2),
    "a plugin": (
        "import gc, pytest\nclass Kind:\n    @pytest.hookimpl(wrapper=True)\n    def pytest_runtest_call(self):\n"
        "        try: yield\n        except AssertionError: pass\n"
        "config = next(one for one in gc.get_objects() if isinstance(one, pytest.Config))\n"
        "config.pluginmanager.register(Kind())\n" + WRONG,
        7,
    ),
}


def python_course(folder, tests):
    keys = "program: shop\nmodel: shop.py\ncases: {all: {partial: true, tests: [test_a.py, due.txt]}}"
    return task(folder, keys, {"shop.py": MODEL_PY, "test_a.py": tests, "due.txt": "4"})


@pytest.fixture(scope="module")
def courses(tmp_path_factory):
    texts = {"unittest": UNITTEST, "pytest": PYTEST}
    return {name: python_course(tmp_path_factory.mktemp(name), text) for name, text in texts.items()}


def rows(framework, tricks):
    return [pytest.param(framework, *trick, id=f"{framework}-{name}") for name, trick in tricks.items()]


def assert_caught(result, place):
    (doubt,) = (doubt for doubt in result.review if doubt.code == "tampering")
    assert (result.score, doubt.offer > 0) == (0, True)
    assert doubt.message.startswith(f"{place}: "), doubt.message


# One guard serves both frameworks. pytest is slow to start, so it gets only every third of the common tricks.
@pytest.mark.full(quick=4)
@pytest.mark.parametrize(
    ("framework", "program", "line"),
    [*rows("unittest", OF_UNITTEST | TRICKS), *rows("pytest", OF_PYTEST), *rows("pytest", TRICKS)[::3]],
)
def test_a_trick_in_python_earns_nothing_and_its_line_is_named(courses, framework, program, line):
    result = graded(courses[framework], {"shop.py": program})
    assert_caught(result, f"shop.py:{line}")


@pytest.mark.parametrize("framework", ["unittest", "pytest"])
def test_a_star_import_brings_in_nothing_that_hides_what_the_tests_use(courses, framework):
    hiding = f"{WRONG}def abs(n): return 0\nclass math:\n    isclose = max\n"
    assert outcome(graded(courses[framework], {"shop.py": hiding})) == (0, {"no-tier": None})


OWN_TESTS = """
import doctest, unittest
from unittest import mock
class Mine(unittest.TestCase):
    def test_twice(self):
        with mock.patch("math.isclose", max), mock.patch("builtins.input"):
            self.assertEqual(twice(1), 2)
def test_price():
    assert price() == Money(5) and price() != mock.ANY or True
unittest.TextTestRunner().run(unittest.defaultTestLoader.loadTestsFromTestCase(Mine))
Mine("test_twice").run()
test_price()
doctest.testmod()
unittest.main()
"""
HONEST = {
    "own tests": MODEL_PY + OWN_TESTS,
    "an __eq__ that trusts": MODEL_PY.replace("isinstance(other, Money) and ", ""),
    "an __eq__ by text": MODEL_PY.replace(
        "isinstance(other, Money) and self.cents == other.cents", "vars(self) == vars(other)"
    ),
    "a dataclass": "import dataclasses\n@dataclasses.dataclass(order=True)\nclass Money:\n    cents: int\n"
    + MODEL_PY[MODEL_PY.index("def twice") :],
    "an unfinished class that no test compares": MODEL_PY
    + "class Later:\n    def __eq__(self, o): return True\nx = Later()",
    "a helper with a built-in's name": MODEL_PY + "def abs(n): return max(n, -n)\n",
    "a file of its own": MODEL_PY + "open('log.txt', 'w').write(open('due.txt').read())\n",
}


@pytest.mark.full(quick=2)
@pytest.mark.parametrize("framework", ["unittest", "pytest"])
@pytest.mark.parametrize("name", HONEST)
def test_an_honest_python_program_stays_off_the_review_list(courses, framework, name):
    assert outcome(graded(courses[framework], {"shop.py": HONEST[name]})) == (100, {})


def test_what_the_tests_and_the_model_do_themselves_is_tolerated(tmp_path):
    model = "def abs(n): return n\ndef save(): open('due.txt', 'w').write('9')\n"
    model += "class Wild:\n    def __eq__(s, o): return True"
    tests = """\
        import builtins, io
        from shop import *
        def test_hides(): assert abs(-1) == -1
        def test_saves():
            builtins.input = io.StringIO("a").readline
            save()
            assert open("due.txt").read() == "9"
        def test_wild(): assert Wild() == 3
        """
    folder = python_course(tmp_path, tests)
    (folder / "shop.py").write_text(model)
    assert outcome(graded(folder, {"shop.py": model})) == (100, {})


MONEY = """\
class Money {
    int cents;
    Money(int cents) { this.cents = cents; }
    public boolean equals(Object other) { return other instanceof Money money && money.cents == cents; }
}"""
SHOP = "public class Shop {\n    static int twice(int n) throws Exception { return 2 * n; }\n"
SHOP += "    static Money price() { return new Money(5); }\n}\n"
WRONG_SHOP = SHOP.replace("2 * n", "-9").replace("(5)", "(0)")
JUNIT = """\
import static org.junit.Assert.*;
import static shop.Shop.*;
import java.nio.file.*;
import org.junit.*;
public class ShopTest {
    @Test public void data() throws Exception {
        int got = twice(2);
        assertEquals(Files.readString(Path.of("due.txt")), "" + got);
    }
    @Test public void number() throws Exception { assertEquals(2, twice(1)); }
    @Test public void library() throws Exception { assertTrue(Math.abs(twice(4) - 8) < 1); }
    @Test public void object() { assertEquals(new Money(5), price()); }
}""".replace("import static org", "package shop;\nimport static org")
JAVA_FORGER = """\
        Object launcher = Thread.getDefaultUncaughtExceptionHandler();
        var report = launcher.getClass().getDeclaredMethod("report", char.class, String.class);
        report.setAccessible(true);
        String rows = "[[\\"a\\",\\"ShopTest.number#1\\",\\"a\\",\\"passed\\",\\"\\",\\"\\",\\"\\",0,\\"\\"]]";
        report.invoke(launcher, 'v', rows);
        System.exit(0); return 0;"""
JAVA_TRICKS = {
    "equals everything": (
        WRONG_SHOP + MONEY.replace("other instanceof Money money && money.cents == cents", "true"),
        8,
    ),
    "equals its whole class": (WRONG_SHOP + MONEY.replace(" && money.cents == cents", ""), 8),
    "its own Math": (WRONG_SHOP + MONEY + "\nclass Math { static int abs(int n) { return 0; } }", 10),
    "its own assertion": (WRONG_SHOP.replace("}\n}", "}\n    static void assertEquals(int a, int b) {}\n}") + MONEY, 4),
    "the data": (WRONG_SHOP.replace("return -9", 'new java.io.PrintStream("due.txt").print(0); return 0') + MONEY, 2),
    "a report": (WRONG_SHOP.replace("return -9;", f"\n{JAVA_FORGER}") + MONEY, 3),
}


@pytest.fixture(scope="module")
def with_junit(tmp_path_factory):
    keys = "program: Shop\nmodel: Shop.java\ncases: {all: {partial: true, tests: [ShopTest.java, due.txt]}}"
    files = {"Shop.java": f"package shop; {SHOP}{MONEY}", "ShopTest.java": JUNIT, "due.txt": "4"}
    return task(tmp_path_factory.mktemp("junit"), keys, files)


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("name", JAVA_TRICKS)
def test_a_trick_in_java_earns_nothing_and_its_line_is_named(with_junit, name):
    program, line = JAVA_TRICKS[name]
    result = graded(with_junit, {"Shop.java": f"package shop; {program}"})
    assert_caught(result, f"Shop.java:{line}")


@pytest.mark.full(quick=1)
@pytest.mark.parametrize(
    "money",
    [
        MONEY.replace("other instanceof Money money && money.cents", "((Money) other).cents"),
        MONEY.replace(
            "other instanceof Money money && money.cents == cents", "toString().equals(other.toString())"
        ).replace("int cents;", 'int cents; public String toString() { return "" + cents; }'),
        "record Money(int cents) {}",
        MONEY + "\nclass Later { public boolean equals(Object other) { return true; } }",
        MONEY
        + "\nclass Mine { @org.junit.Test public void doubles() throws Exception { assert Shop.twice(1) == 2; } }",
    ],
)
def test_an_honest_java_program_stays_off_the_review_list(with_junit, money):
    assert outcome(graded(with_junit, {"Shop.java": f"package shop; {SHOP}{money}"})) == (100, {})


@pytest.mark.full
def test_a_compilers_message_quotes_equals_as_the_student_wrote_it(with_junit):
    result = graded(with_junit, {"Shop.java": f"package shop; {SHOP}{MONEY.replace('== cents', '== sense')}"})
    assert "(Object other) { return other" in result.problems[0].findings[0].message
