"""A script among a student's functions blocks none of them, and a program finds the case's files beside it."""

import pytest

from tests.programs import grade, write

FUNCTIONS = """\
    program: tally
    model: tally.py
    limits: {cpu: 2s}
    cases:
      calls: {points: 1, examples: [{call: {twice: 3}}, {call: {thrice: 3}}]}
      tests: {points: 2, tests: test_it.py}
    """
TWICE, THRICE = "def twice(n): return 2 * n\n", "FACTOR = int('3')\ndef thrice(n): return FACTOR * n\n"
TEST = """\
    import unittest
    from tally import *
    class T(unittest.TestCase):
        def test_it(self): self.assertEqual((twice(3), thrice(3)), (6, 9))
    """
ASKS = "def ask():\n    while True:\n        try: return int(input())\n        except: print('Again')\n"


@pytest.fixture(scope="module")
def functions(tmp_path_factory):
    own_test = "import unittest\nclass Own(unittest.TestCase):\n    def test_own(self): pass\n"
    files = {"assignment.yaml": FUNCTIONS, "tally.py": TWICE + THRICE + own_test, "test_it.py": TEST}
    return write(tmp_path_factory.mktemp("functions"), files)


@pytest.mark.full(quick=1)
@pytest.mark.parametrize(
    "script",
    [
        ASKS + "while True:\n    try: print(twice(ask()))\n    except BaseException: continue\n",
        "n = 0\nn = int(input())\nwhile n != 1: n //= 2\nsteps = twice(unknown)\nexit()\n",
        "from asking import ask\nprint(twice(ask()))\n",
    ],
    ids=["asks again after any error", "would loop on what it did not read", "asks in another module"],
)
def test_a_script_between_the_functions_costs_nothing(functions, script, tmp_path):
    result = grade(functions, write(tmp_path, {"tally.py": TWICE + script + THRICE, "asking.py": ASKS}))
    assert (result.score, result.review) == (3, ())


@pytest.mark.parametrize(
    "files",
    [
        {"count.py": "import os, sys\nprint(open(os.path.join(sys.path[0], 'in.txt')).read())"},
        {
            "lab/count.py": "import reader",
            "lab/reader.py": "print(open(__file__.replace('reader.py', 'in.txt')).read())",
        },
    ],
    ids=["sys.path", "a module's __file__"],
)
def test_a_program_finds_the_cases_file_beside_it(files, tmp_path):
    text = "program: count\ncases: [{files: {in.txt: '7'}, output: '7'}, {files: {in.txt: '8'}, output: '8'}]"
    assert grade(write(tmp_path / "a", {"assignment.yaml": text}), write(tmp_path / "b", files)).score == 100
