import pytest

from grader.base.errors import InputError
from grader.engine.kinds.unit_tests.named_files import read_test_files
from tests.engine.kinds.unit_tests.courses import JAVA, PYTHON, course, graded, labels
from tests.programs import codes, compiled, write

DOUBLES = "assert twice(1) == 2"


def unit_test(body, name="test_it"):
    return f"import unittest\nfrom tally import *\nclass T(unittest.TestCase):\n    def {name}(self): {body}\n"


@pytest.mark.full(quick=1)
@pytest.mark.parametrize(
    ("tests", "said"),
    [
        ({"test_a.py": unit_test("self.assertEqual(twice(1), 3)")}, r"model program fails \"T > test_it\".*2 != 3"),
        ({"test_a.py": "import helper"}, r"helper file that is missing.*No module named 'helper'"),
        ({"test_a.py": "def test_(:"}, r"test_a.py:1.*SyntaxError"),
        ({"test_a.py": "x = 1"}, "there is no test to run in test_a.py"),
        ({"test_a.py": unit_test("self.skipTest('no')")}, "Every one is skipped"),
        ({"test_a.py": unit_test("__import__('os')._exit(0)")}, "exit before their end"),
        ({"test_a.py": "def test_a(words): pass\ndef test_b(): 1 / 0"}, r'"test_a", "test_b".*argument .words.'),
        ({"notes.txt": "none"}, "no Java or Python tests"),
    ],
)
def test_tests_that_cannot_serve_are_refused_with_the_cause(tmp_path, tests, said):
    with pytest.raises(InputError, match=f"(?s)assignment.yaml:5: .*{said}"):
        compiled(course(tmp_path, tests))


def test_a_missing_file_is_named(tmp_path):
    (course(tmp_path, {"test_a.py": ""}) / "test_a.py").rename(tmp_path / "test_b.py")
    with pytest.raises(InputError, match=r'there is no file .*test_a.py. Did you mean "test_b.py"'):
        compiled(tmp_path)


def test_tests_need_a_model_in_their_language(tmp_path):
    with pytest.raises(InputError, match="model program in Python"):
        compiled(course(tmp_path, {"test_a.py": unit_test("pass")}, model={"Tally.java": JAVA}))


def test_a_folder_stands_for_its_files_and_like_names_are_told_apart(tmp_path):
    files = {"checks/test_a.py": unit_test(DOUBLES), "checks/test_b.py": unit_test(DOUBLES).encode("utf-16")}
    assignment = "program: Tally\nmodel: tally.py\ncases:\n  all: {tests: checks}\n"
    write(tmp_path, {"assignment.yaml": assignment, "tally.py": PYTHON, **files})
    assert labels(tmp_path) == ["checks/test_a.py > T > test_it", "checks/test_b.py > T > test_it"]


def test_a_hand_in_in_a_language_without_tests_is_told_so(tmp_path):
    result = graded(course(tmp_path / "a", {"test_a.py": unit_test(DOUBLES)}), tmp_path, {"Tally.java": JAVA})
    assert (result.score, codes(result)) == (0, ["no-program"])


def test_a_folder_brings_the_text_files_that_its_tests_name(tmp_path):
    test = "open('checks/words.txt'); os.listdir(here / 'mazes')"
    files = {"test_a.py": test, "words.txt": "a", "mazes/1.txt": "#", "mazes/1.png": b"\x89PNG\0\0\0", "notes.md": "x"}
    write(tmp_path / "checks", files)
    paths = [file.path for file in read_test_files(["checks"], tmp_path)]
    assert paths == ["checks/test_a.py", "checks/mazes/1.txt", "checks/words.txt"]


def test_a_test_that_the_model_passes_only_by_chance_is_refused(tmp_path):
    toss = unit_test("assert __import__('random').random() > 0.5")
    with pytest.raises(InputError, match='passes "T > test_it" only by chance'):
        compiled(course(tmp_path, {"test_a.py": toss}))


def test_tests_that_only_print_their_verdict_are_refused(tmp_path):
    printing = course(tmp_path, {"test_a.py": unit_test("print('good' if twice(1) == 2 else 'FAILURE')")})
    with pytest.raises(InputError, match='does nothing gets full marks, since it cannot fail "T > test_it"'):
        compiled(printing)


def test_a_helper_with_no_tests_is_not_run_for_its_own_sake(tmp_path):
    tests = {"test_a.py": unit_test(DOUBLES), "tools/__main__.py": "exit(1)", "tools/upload.py": "import nowhere"}
    assert labels(course(tmp_path, tests)) == ["T > test_it"]
