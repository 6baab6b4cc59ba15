import pytest

from tests.engine.fairness.samples import PYTHON, PYTHON_WRONG, hand_in, outcome
from tests.programs import codes

ADD = "def add(a, b):\n    return a + b\n"
USE = "print(add(int(input()), int(input())))\n"
GUARDED = f"def main():\n\t{PYTHON}\nif __name__ == '__main__':\n\tmain()\n"
TEST = "import unittest\nimport lab\nunittest.main()\n"

ORDINARY = {
    "any name, tabs and a main guard": {"Ünë lab v1.2 (1).py": GUARDED.replace("\n", "\r\n").encode("cp1252")},
    "a helper with a demonstration, tests and a broken stray": {
        "lab.py": f"from sums import add\n{USE}",
        "sums.py": f"{ADD}if __name__ == '__main__':\n    print('Demonstration')\n",
        "check_lab.py": TEST,
        "setup.py": "import setuptools\nsetuptools.setup()\n",
        "notes.py": "def (",
        "__init__.py": "",
    },
    "the assignment's name on a library": {
        "adder.py": f"TABLE = list('ab')\n{ADD}",
        "run.py": f"from adder import *\n{USE}",
    },
    "a package with relative imports": {
        "src/adder/__init__.py": "",
        "src/adder/__main__.py": f"from .parts.sums import add\n{USE}",
        "src/adder/parts/sums.py": ADD,
    },
    "imports from the project's root": {"p/app/adder.py": f"from app.sums import add\n{USE}", "p/app/sums.py": ADD},
    "a folder put on sys.path": {
        "adder.py": f"import sys\nsys.path.append('C:/me/lib')\nfrom sums import add\n{USE}",
        "lib/sums.py": ADD,
        "a backup/sums.py": ADD.replace("+", "-"),
    },
    "an own module named like the library's": {"adder.py": f"from queue import add\n{USE}", "queue.py": ADD},
    "strays named like the library's": {
        "work/adder.py": f"import random, re\n{PYTHON}",
        "random.py": "raise SystemExit",
        "week1/re.py": "raise SystemExit",
    },
    "a numbered helper": {"adder-1.py": f"from sums import add\n{USE}", "sums-1.py": ADD},
    "coding lines": {
        "adder.py": f"# coding: cp1251\nfrom sums import add  # сумма\n{USE}".encode("cp1251"),
        "sums.py": f"# -*- coding: latin-1 -*-\n{ADD[:-1]} * len('é')\n".encode("latin-1"),
    },
    "saved as text": {"adder.txt": GUARDED.encode("utf-8-sig")},
    "the starter beside it": {
        "adder.py": f'def add(a, b):\n    """Returns the sum."""\n    raise NotImplementedError\n{USE}',
        "mine.py": PYTHON,
    },
    "a draft beside it": {"lab.py": PYTHON, "lab_draft.py": PYTHON_WRONG},
}


@pytest.mark.parametrize("files", ORDINARY.values(), ids=ORDINARY)
def test_a_correct_program_gets_full_marks_and_no_review(files, adding, tmp_path):
    assert outcome(hand_in(adding, tmp_path, files)) == (100,)


UNRUNNABLE = {
    "a syntax error": ({"lab.py": "x = 1\nprint 'sum'\n", "hi.py": "print()"}, "compile-error", "line 2"),
    "a syntax error in a helper": (
        {"adder.py": "import sums\nprint()", "sums.py": "\ndef ("},
        "crash",
        "sums.py, line 2",
    ),
    "a crash in a numbered file": ({"adder-1.py": "\nprint(1 / 0)"}, "crash", "adder-1.py:2"),
    "only comments": ({"adder.py": "# To do\n"}, "no-program", "nothing in adder.py has any code"),
    "tkinter": ({"adder.py": "import tkinter\ntkinter.Tk()\n"}, "window-program", "adder.py:1 uses tkinter"),
}


@pytest.mark.parametrize(("files", "code", "words"), UNRUNNABLE.values(), ids=UNRUNNABLE)
def test_what_cannot_run_gets_0_and_review_and_is_told_why(files, code, words, adding, tmp_path):
    result = hand_in(adding, tmp_path, files)
    assert outcome(result) == (0, "no-tier")
    assert codes(result)[0] == code
    assert words in result.problems[0].findings[0].message


def test_a_main_that_is_never_called_is_pointed_out(adding, tmp_path):
    result = hand_in(adding, tmp_path, {"adder.py": f"def main():\n    {PYTHON}", "hello.py": "print('Hello')"})
    assert (result.score, result.entry) == (0, "adder.py")
    assert result.problems[0].findings[0].message == "adder.py only defines things, and calls none of them."


def test_a_program_that_starts_from_an_assignment_is_not_told_that_it_calls_nothing(adding, tmp_path):
    result = hand_in(adding, tmp_path, {"adder.py": f"def run():\n    {PYTHON_WRONG}done = run()"})
    assert codes(result)[0] == "wrong-sum"
    assert "calls none" not in " ".join(result.notes)
