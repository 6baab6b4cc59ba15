import pytest

from grader.engine.languages.vocabulary import CONSTRUCTS
from tests.engine.languages.ruling import findings, lines
from tests.programs import model

KNIGHT = {"forbid": ["dicts", "sets", "lambdas", "classes"], "forbid_imports": ["collections", "heapq", "queue"]}
SAMPLES = {
    "lambdas": ["f(lambda: 1)"],
    "while-loops": ["while x: pass"],
    "for-loops": ["for x in y: pass"],
    "break": ["while x: break"],
    "continue": ["while x: continue"],
    "try": ["try: pass\nfinally: pass"],
    "switch": ["match x:\n case 1: pass"],
    "recursion": ["def f(): f()", "def f(): return [f() for x in y]"],
    "dicts": ["x = {}", "x = {a: 1 for a in b}", "dict.fromkeys(a)", "make = dict", "import builtins as b; b.dict()"],
    "sets": ["x = {1}", "x = {a for a in b}", "frozenset()", "x = set()\ndef f(set): pass"],
    "classes": ["class A: pass"],
    "comprehensions": ["[a for a in b]", "sum(a for a in b)"],
    "global": ["global x"],
}


def test_every_construct_has_a_sample():
    assert set(SAMPLES) == set(CONSTRUCTS["python"])


@pytest.mark.parametrize(("construct", "code"), [(name, code) for name, codes in SAMPLES.items() for code in codes])
def test_a_construct_is_found_on_its_line_but_not_in_a_comment_or_a_string(construct, code):
    assert lines({"a.py": f"\n{code}"}, forbid=[construct]) == [2]
    assert not lines({"a.py": f"print({code!r})  # {code!r}"}, forbid=[construct])


def test_everyday_python_breaks_no_rule():
    code = """
        import sys, math
        from typing import List
        def f(queue: dict, set=()) -> set:
            dict = [[0] * 8 for _ in range(8)]
            seen: set = []
            queue.pop(0)
            print(f"{set} {dict[0]}", "{}".format(1), math.sqrt(4), file=sys.stderr)
        """
    assert not findings({"a.py": code}, **KNIGHT)
    assert not findings({"knight.py": model("knight/knight.py")}, **KNIGHT)


@pytest.mark.parametrize(
    "code",
    [
        "import heapq as h",
        "from collections import deque",
        "from collections import *",
        "import os, collections.abc",
        "def f(): import queue",
        "q = __import__('queue')",
        "from importlib import import_module; import_module('heapq')",
    ],
)
def test_no_spelling_hides_an_import(code):
    assert [(f.code, f.line) for f in findings({"a.py": f"\n{code}"}, **KNIGHT)] == [("rule-import", 2)]


@pytest.mark.parametrize("key", ["forbid_calls", "forbid_types", "forbid_imports"])
@pytest.mark.parametrize(
    "code",
    [
        "import collections\ncollections.deque()",
        "import collections as c\nc.deque()",
        "import collections; c = collections\nc.deque()",
        "from collections import deque as d\nd()",
        "from collections import *\ndeque()",
        "import collections\nmake = collections.deque",
    ],
)
def test_no_spelling_hides_a_use(key, code):
    assert 2 in lines({"a.py": code}, **{key: ["collections.deque"]})
    assert not lines({"a.py": code}, **{key: ["collections.Counter"]})


def test_the_students_own_module_class_and_function_are_not_the_librarys():
    code = """
        import queue
        from queue import *
        class Counter:
            def sort(self): pass
        def sorted(items): pass
        sorted(queue.make(Counter().sort())); max(1)
        """
    rule = {"forbid_imports": ["queue"], "forbid_types": ["Counter"], "forbid_calls": ["sorted", "sort", "max"]}
    assert not findings({"a.py": code, "queue.py": "def make(a): pass\ndef max(a): pass"}, **rule)


def test_a_list_method_is_found_even_inside_the_students_function_of_its_name():
    assert lines({"a.py": "def sort(items):\n items.sort()\nsort([])\nx = 1; x.sort"}, forbid_calls=["sort"]) == [2]


@pytest.mark.parametrize(
    ("code", "called"),
    [
        ("import tools\ntools.dump(1)", True),
        ("from tools import dump as d\nd(1)", True),
        ("from tools import *\ndump(1)", True),
        ("def dump(): pass\nshow = dump", True),
        ("class A:\n def f(self): self.dump()\n def dump(self): pass", True),
        ("from tools import dump", False),
        ("def f(dump):\n if dump: pass", False),
    ],
)
def test_a_debugging_function_may_be_defined_but_not_called(code, called):
    files = {"a.py": code, "tools.py": "def dump(n):\n dump(n - 1)"}
    assert [(f.file, f.line) for f in findings(files, forbid_calls=["dump"])] == [("a.py", 2)] * called


@pytest.mark.parametrize(
    ("code", "recursive"),
    [
        ("def f(): g()\ndef g(): f()", True),
        ("class A:\n def f(self): self.f()", True),
        ("class A:\n def size(self): return self.left.size()", True),
        ("def f():\n def g(): g()", True),
        ("class A:\n def append(self, x): self.items.append(x)", False),
        ("class A(B):\n def __init__(self): super().__init__()\n def go(self): super().go()", False),
        ("class A:\n def f(self): f()\ndef f(): pass", False),
        ("class A:\n def f(self): self.b.f()\nclass B:\n def f(self): pass", False),
        ("class A:\n def f(self): self.b.f()\nclass B:\n def f(self): self.c.f()\nclass C:\n def f(self): pass", False),
        ("import math\ndef sqrt(x): return math.sqrt(x)", False),
    ],
)
def test_recursion_is_a_call_that_leads_back_to_the_same_function(code, recursive):
    assert bool(lines({"a.py": code}, forbid=["recursion"])) == recursive


def test_a_required_function_may_be_in_any_used_file_and_either_case_style():
    found = findings({"a.py": "solve()", "b.py": "def find_path(): pass"}, require_methods=["findPath", "solve"])
    assert [finding.message for finding in found] == ["a.py does not define solve."]


@pytest.mark.parametrize(
    ("code", "changed"),
    [
        ('def load( n ):  # mine\n\n\t"Mine."\n\treturn (n+"a")', []),
        ("\ndef load(n): return n + 'b'", [2]),
        ("def load(n): return n + 'a'\ndef load(n): pass", [2]),
        ("pass", [None]),
    ],
)
def test_a_kept_function_may_differ_only_in_layout_comments_and_docstring(code, changed):
    assert lines({"a.py": code}, starter="def load(n):\n    return n + 'a'", keep_methods=["load"]) == changed
