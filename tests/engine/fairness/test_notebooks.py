"""A notebook is Python source for every kind of case."""

import json

import pytest

from grader.classroom.pages.marked_source import listings
from grader.engine.hand_in.submission import read_submission
from tests.engine.kinds.notebooks import notebook
from tests.programs import codes, grade, write

MODEL = "def twice(n):\n    return 2 * n\n\nif __name__ == '__main__':\n    print(twice(int(input())))\n"
ASSIGNMENT = """\
    program: tally
    model: tally.py
    cases:
      console: {points: 1, examples: [{answers: [3]}, {answers: [0]}]}
      calls: {points: 2, examples: [{call: {twice: 3}}, {call: {twice: 0}}]}
      tests: {points: 4, tests: test_it.py}
    """
MESSY = [
    "TEXT # Lab 1",
    "%matplotlib inline\n!pip install \\\n  numpy\nfrom google.colab import drive\nfiles = !ls\n"
    "help(len)\nfactor = (5\n% 3)",
    "%%bash\necho (",
    "def broken(:",
    "undefined_name\nfactor = 0",
    "%%time\ndef twice(n):\n    !echo hello\n    return factor * n",
    "twice?",
    "  print(twice(int(input('Number: '))))",
]


@pytest.fixture(scope="module")
def tally(tmp_path_factory):
    test = "from tally import twice\ndef test_it(): assert twice(0) < twice(4) == 8"
    return write(
        tmp_path_factory.mktemp("tally"), {"assignment.yaml": ASSIGNMENT, "tally.py": MODEL, "test_it.py": test}
    )


def test_magics_and_cells_that_fail_cost_nothing_and_nor_does_a_large_output(tally, tmp_path):
    saved = json.loads(notebook(*MESSY))
    saved["cells"][-1]["outputs"] = [{"data": {"image/png": "A" * 20_000_000}}]
    result = grade(
        tally, write(tmp_path, {"Tally (1).ipynb": json.dumps(saved), ".ipynb_checkpoints/tally.ipynb": "{"})
    )
    assert (result.score, result.review) == (7, ())
    assert "Cell 4 of Tally (1).ipynb does not compile (line 1: invalid syntax), so it was left out." in result.notes


def test_a_fault_is_placed_by_its_cell_and_stored_output_is_no_evidence(tally, tmp_path):
    saved = json.loads(notebook("TEXT Lab", "x = 1", "def twice(n):\n    return 2 * n * n // n", MESSY[-1]))
    saved["cells"][-1]["outputs"] = [{"output_type": "stream", "text": ["0"]}]
    result = grade(tally, write(tmp_path, {"tally.ipynb": json.dumps(saved)}))
    assert (result.score, len(result.problems)) == (0, 3)
    assert all("tally.ipynb (cell 3, line 2)" in problem.findings[0].message for problem in result.problems)
    ((listing,), _) = listings(result)
    assert [line.label for line in listing.lines if line.messages] == ["2"]


def test_a_script_is_judged_before_the_notebook_that_it_was_exported_from(tally, tmp_path):
    result = grade(
        tally, write(tmp_path, {"tally.py": MODEL, "tally.ipynb": notebook("def twice(n): return n", MESSY[-1])})
    )
    assert (result.score, result.review) == (7, ())


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "it is empty"),
        (notebook("x = 1")[:-30], "cut short or broken"),
        ('{\n<<<<<<< HEAD\n"cells": []', "merge conflict"),
        ("<!DOCTYPE html>", "web page"),
        ("print(1)", "other text"),
        ("[]", "no list of cells"),
        ("[" * 100_000, "other text"),
        ('{"cells": [{"cell_type": "code", "source": [1]}]}', "cell 1 holds no text"),
        (notebook("x <- 1", kernelspec={"language": "R"}), "a notebook in R"),
    ],
    ids=range(9),
)
def test_a_damaged_notebook_gets_a_finding_with_the_cause(tally, text, said, tmp_path):
    result = grade(tally, write(tmp_path, {"tally.ipynb": text}))
    assert (result.status, codes(result)) == ("review", ["bad-notebook"])
    assert said in result.problems[0].headline


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_saved_another_way_is_the_same(encoding, tmp_path):
    text = notebook("print('é')\nprint(2)")
    saved = text.replace("\\u00e9", "é").replace("\n", "\r\n").encode(encoding)
    one, other = (write(tmp_path / name, {"a.ipynb": data}) for name, data in (("one", text), ("other", saved)))
    assert read_submission(one).sources == read_submission(other).sources != ()
