import sys

import pytest

from grader.base.values.submission import Source
from grader.engine.languages.python import features, interpreters
from tests.engine.fairness.samples import called, hand_in, outcome, with_rules
from tests.programs import adder, codes, write

pytestmark = pytest.mark.skipif(sys.version_info >= (3, 12), reason="the samples are new to Python 3.12")

READS = "a, b = int(input()), int(input())\n"
NESTED_QUOTES = READS + 'print(f"{dict(sum=a + b)["sum"]}")\n'
CATCHES = "except Exception as error: print(error)"
NEWER = {
    "quotes in an f-string": ({"adder.py": NESTED_QUOTES}, "adder.py:2 uses an f-string's own quotes"),
    "a backslash in an f-string": ({"adder.py": READS + "print(f\"{'\\n'.join([str(a + b)])}\")"}, "a backslash"),
    "a type statement": ({"adder.py": f"type Sum = int\n{READS}print(a + b)"}, "adder.py:1 uses a type statement"),
    "type parameters in a helper": (
        {"adder.py": f"from sums import add\n{READS}print(add(a, b))", "sums.py": "def add[T](a: T, b): return a + b"},
        "sums.py:1 uses type parameters",
    ),
    "an imported function": (
        {"adder.py": f"from itertools import batched\n{READS}print(sum(*batched([a, b], 2)))"},
        "adder.py:1 uses itertools.batched",
    ),
    "a module's function, whose error is caught": (
        {"adder.py": f"import math as m\n{READS}try: print(m.sumprod([a, b], [1, 1]))\n{CATCHES}"},
        "adder.py:3 uses math.sumprod",
    ),
    "a method": ({"adder.py": f"{READS}print(a + b if a.is_integer() else 0)"}, "adder.py:2 uses is_integer()"),
    "a method of a module's class": (
        {"adder.py": f"from pathlib import Path\n{READS}Path().walk()\nprint(a + b)"},
        "adder.py:3 uses walk()",
    ),
}


@pytest.fixture
def no_newer_python(monkeypatch):
    monkeypatch.setattr(interpreters, "newer", lambda: None)


@pytest.fixture
def newer_python():
    return interpreters.newer() or pytest.skip("no newer Python is installed")


def marked(files, mark):
    """Texts that no other test has had parsed."""
    return {path: f"{text}\n# {mark}\n" for path, text in files.items()}


@pytest.mark.parametrize(("files", "words"), NEWER.values(), ids=NEWER)
def test_a_newer_python_that_is_installed_judges_what_needs_it(files, words, newer_python, adding, tmp_path):
    result = hand_in(adding, tmp_path, files, most=4)
    assert (*outcome(result), result.toolchain) == (100, newer_python.version)
    assert words in " ".join(result.notes)


@pytest.mark.parametrize(("files", "words"), NEWER.values(), ids=NEWER)
def test_without_one_the_version_is_named_as_the_cause(files, words, no_newer_python, adding, tmp_path):
    result = hand_in(adding, tmp_path, marked(files, "alone"))
    assert outcome(result) == (0, "no-tier")
    said = result.problems[0].findings[0].message
    assert words in said
    assert "needs Python 3.12. It was judged on Python 3.11." in said


def test_an_ordinary_program_stays_on_the_graders_python(newer_python, adding, tmp_path):
    files = {"adder.py": f"import compression\n{READS}print(a + b)", "compression.py": "batched = 1"}
    assert hand_in(adding, tmp_path, files).toolchain == interpreters.OWN.version


def test_source_rules_reach_into_newer_syntax(newer_python, tmp_path):
    assignment = with_rules(adder(tmp_path / "adder"), "  - {says: Use no dicts., python: {forbid: [dicts]}}\n")
    result = hand_in(assignment, tmp_path, {"adder.py": NESTED_QUOTES})
    assert result.score == 100
    assert "adder.py:2" in " ".join(doubt.message for doubt in result.review)


def test_a_class_in_newer_syntax_is_found_and_called(newer_python, tmp_path):
    text = "class Adder[T]:\n  def __init__(self, a: T): self.a = a\n  def plus(self, b): return self.a + b\n"
    assert outcome(hand_in(called(tmp_path / "adder"), tmp_path, {"mine.py": text})) == (100,)


def test_a_crash_on_the_newer_python_is_placed_in_the_students_file(newer_python, adding, tmp_path):
    result = hand_in(adding, tmp_path, {"adder.py": "type Sum = int\ninput(int())\nprint(1 / 0)"})
    assert "adder.py:3" in result.problems[0].findings[0].message


def test_the_newer_pythons_installed_packages_are_out_of_sight(newer_python, adding, tmp_path):
    peek = f"import glob\nassert not glob.glob('{newer_python.libraries}/python3*/site-packages/*/*.py')\n"
    assert outcome(hand_in(adding, tmp_path, {"adder.py": peek + NESTED_QUOTES})) == (100,)


OLDER = {
    "print": (READS + "print a + b", "adder.py:2 uses print without brackets, which is Python 2"),
    "raw_input": ("print(int(raw_input()) + int(raw_input()))", "adder.py:1 uses raw_input(), which is Python 2"),
    "has_key": (READS + "print({}.has_key(a))", "uses has_key(), which for dict values is Python 2"),
    "gcd": ("from fractions import gcd\nprint()", "uses fractions.gcd, which was removed in Python 3.9"),
}


@pytest.mark.parametrize(("text", "words"), OLDER.values(), ids=OLDER)
def test_an_older_python_is_named_as_the_cause(text, words, adding, tmp_path):
    assert words in hand_in(adding, tmp_path, {"adder.py": text}).problems[0].findings[0].message


@pytest.mark.parametrize("text", ['print(f"{1 + 2")', "print(Queue())", "type Sum = int\nprint(1 +)"])
def test_an_ordinary_error_is_not_blamed_on_the_version(text, newer_python, adding, tmp_path):
    result = hand_in(adding, tmp_path, {"adder.py": text})
    assert codes(result)[0] in ("compile-error", "crash")
    assert "Python" not in result.problems[0].findings[0].message


@pytest.mark.parametrize(
    ("text", "releases"),
    [
        ("class Node:\n  def next(self) -> Node: ...", [(3, 14)]),
        ("class Node:\n  def next(self) -> 'Node': ...\ndef first(node: Node): ...", []),
        ("from __future__ import annotations\nclass Node:\n  next: Node", []),
    ],
)
def test_a_class_in_its_own_annotations_needs_python_3_14(text, releases):
    assert [one.release for one in features.in_code([Source("a.py", "python", text)])] == releases


def test_the_newest_real_python_is_found_and_a_shim_is_not(tmp_path, monkeypatch):
    files = {"shims/python3.99": ""}
    for name in ("python3.97", "python3.98"):
        files |= {f".pyenv/versions/{name}/bin/{name}": "", f".pyenv/versions/{name}/lib/{name}/os.py": ""}
    monkeypatch.setenv("HOME", str(write(tmp_path, files)))
    monkeypatch.setenv("PATH", str(tmp_path / "shims"))
    monkeypatch.delenv("GRADER_NEWER_PYTHON", raising=False)
    assert interpreters.newer.__wrapped__().release == (3, 98)
    monkeypatch.setenv("GRADER_NEWER_PYTHON", "none")
    assert interpreters.newer.__wrapped__() is None


@pytest.mark.parametrize("text", ["import os, pathlib\nos.walk('.')", "class Dog:\n    walk = print\nDog().walk()"])
def test_another_walk_is_not_taken_for_pathlibs(text):
    assert features.in_code([Source("adder.py", "python", text)]) == []
