"""`grader new --from`, on one small course of each kind."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

from tests.grades import invoke
from tests.programs import grade, write

SQUARE = "n = int(input('Number: '))\nprint(n * n if n >= 0 else 'NEGATIVE')\n"
SUMS = "def twice(n):\n    return 2 * n\n\n\ndef half(n):\n    return n // 2\n"
NO_HALF = SUMS.replace("// 2", "// 3")
TESTS = "from sums import *\ndef test_twice(): assert twice(2) == 4\ndef test_half(): assert half(6) == 3\n"
JAVA = """\
package shop;
public class Till { static int twice(int n) { return 2 * n; } static int half(int n) { return n / 2; } }
"""
JUNIT = """\
package shop;
public class TillTest {
    @org.junit.Test public void doubles() { org.junit.Assert.assertEquals(4, Till.twice(2)); }
    @org.junit.Test public void halves() { org.junit.Assert.assertEquals(3, Till.half(6)); }
}
"""
POM = "<project><dependency><artifactId>assertj-core</artifactId></dependency></project>"
MAVEN = {"pom.xml": POM, "src/test/java/shop/TillTest.java": JUNIT, "src/main/java/shop/Till.java": "package shop;"}
WORKFLOW = """\
jobs:
  run:
    steps:
      - uses: actions/checkout@v4
      - uses: classroom-resources/autograding-io-grader@v1
        with: {test-name: Three, command: python3 square.py, input: 3, expected-output: 9,
               comparison-method: contains, max-score: 4}
      - uses: classroom-resources/autograding-python-grader@v1
        with: {max-score: 6}
"""
GRADESCOPE = {
    "run_autograder": "#!/bin/sh\ncp /autograder/submission/sums.py /autograder/source/\npython3 run_tests.py\n",
    "setup.sh": "apt-get install -y python3 python3-pip\ncurl -O somewhere\n",
    "sums.py": SUMS,
    "marks.py": "def weight(points):\n    return lambda test: setattr(test, '__weight__', points) or test\n",
    "tests/test_sums.py": """\
        import unittest, sums
        from marks import weight
        class Sums(unittest.TestCase):
            @weight(1.5)
            def test_twice(self): self.assertEqual(sums.twice(2), 4)
            # @weight(100)
            @weight(9/2)  # most
            def test_half(self): self.assertEqual(sums.half(6), 3)
        """,
}


def classroom(*tests):
    listed = [{"name": f"Step {number}", "points": 10**number, **test} for number, test in enumerate(tests)]
    return {".github/classroom/autograding.json": json.dumps({"tests": listed})}


@pytest.fixture
def imported(tmp_path, monkeypatch):
    """A function from the old files and the model's to the command's result. It runs in an empty course."""
    monkeypatch.chdir(write(tmp_path / "course", {}))

    def run(files, model=None, source=""):
        options = ["--model", write(tmp_path / "model", model)] if model else []
        return invoke("new", "week", "--from", write(tmp_path / "old", files) / source, *options)

    return run


def score(files):
    shutil.rmtree("hand-in", ignore_errors=True)
    return grade(Path("cases/week").resolve(), write(Path("hand-in"), files)).score


def written():
    return yaml.safe_load(Path("cases/week/assignment.yaml").read_text())


def test_classrooms_runs_keep_their_points_and_their_way_of_comparing(imported):
    old = classroom(
        {"run": "python3 square.py", "input": "3", "output": "Number: 9", "comparison": "exact"},
        {"run": "python square.py < four.txt", "output": "6", "comparison": "included"},
        {"run": "echo '-5' | python square.py | grep -q 'NEG.*E' && echo OK || echo NO", "output": "OK"},
        {"run": "python square.py", "input": "5", "output": "^Number: (?<n>25)$", "comparison": "regex"},
    )
    result = imported({**old, "four.txt": "4\n"}, {"square.py": SQUARE})
    assert "grader verify week" in result.output
    assert "grader audit week" in result.output
    assert score({"square.py": SQUARE}) == 1111
    assert score({"square.py": "print(int(input()) ** 2)\n"}) == 10


def test_each_of_classrooms_commands_of_tests_earns_all_or_nothing(imported):
    old = classroom({"run": "pytest test_sums.py::test_twice"}, {"run": "python -m pytest -k HALF"}, {"run": "pytest"})
    assert imported({**old, "test_sums.py": TESTS, "sums.py": "pass\n"}, {"sums.py": SUMS}).exit_code == 0
    assert (score({"sums.py": SUMS}), score({"sums.py": NO_HALF})) == (111, 1)


def test_tests_in_the_students_own_file_are_the_courses_copy(imported):
    inside = "import unittest\nclass Sums(unittest.TestCase):\n    def test_half(self): self.assertEqual(half(6), 3)\n"
    old = {**classroom({"run": "python 1_sums.py"}), "1_sums.py": f"def half(n): pass\n{inside}"}
    assert imported(old, {"1_sums.py": SUMS + inside}).exit_code == 0
    assert (score({"1_sums.py": SUMS}), score({"1_sums.py": NO_HALF + inside.replace("3)", "2)")})) == (1, 0)


def test_a_workflow_with_two_graders(imported):
    old = {".github/workflows/classroom.yml": WORKFLOW, "test_sums.py": TESTS}
    assert imported(old, {"sums.py": SUMS, "square.py": SQUARE}, ".github/workflows/classroom.yml").exit_code == 0
    assert score({"sums.py": NO_HALF, "square.py": SQUARE}) == 7


def test_a_gradescope_zip_keeps_its_weights_and_not_its_copy_of_the_solution(imported, tmp_path):
    shutil.make_archive(tmp_path / "old/autograder", "zip", write(tmp_path / "source", GRADESCOPE))
    result = imported({}, {"sums.py": SUMS}, "autograder.zip")
    assert "curl -O somewhere" in result.output
    assert "# Not carried over: the set-up command `curl" in Path("cases/week/assignment.yaml").read_text()
    assert not Path("cases/week/sums.py").exists()
    assert (score({"sums.py": SUMS}), score({"sums.py": NO_HALF})) == (6, 1.5)


def test_a_maven_project_shares_100_among_its_tests(imported):
    assert "assertj-core" in imported(MAVEN, {"Till.java": JAVA}).output
    assert score({"src/Till.java": JAVA.replace("/ 2", "/ 3")}) == 50


@pytest.mark.parametrize(
    ("command", "tests"),
    [
        ("mvn -q test -Dtest=TillTest#halves", "::halves"),
        ("./gradlew test --tests 'shop.TillTest.doub*'", "::doub*"),
        ("gradle clean build", ""),
        ("javac *.java && java -cp junit.jar:. org.junit.runner.JUnitCore shop.TillTest", ""),
    ],
)
def test_which_tests_a_java_command_runs(imported, command, tests):
    imported({**MAVEN, **classroom({"run": command})})
    assert written()["program"] == "Till"
    assert written()["cases"]["step-0"]["tests"] == f"src/test/java/shop/TillTest.java{tests}"


@pytest.mark.parametrize("names", [("{}.in", "{}.ans"), ("input{}.txt", "Expected_Output_{}.txt"), ("in/{}", "out/{}")])
def test_a_folder_of_inputs_and_outputs(imported, names):
    pairs = {1: ("3\n", "9\n"), 2: ("-1\n", "NEGATIVE\n")}
    imported({name.format(case): text for case, pair in pairs.items() for name, text in zip(names, pair, strict=True)})
    assert score({"week.py": "print(int(input()) ** 2)\n"}) == 50


def test_a_zip_that_does_not_flag_its_names_as_utf8_keeps_them(imported, tmp_path):
    packed = Path(
        shutil.make_archive(tmp_path / "old/tests", "zip", write(tmp_path / "in", {"caf__.in": "", "caf__.out": "1"}))
    )
    packed.write_bytes(packed.read_bytes().replace(b"caf__", "caf\u00e9".encode()))
    imported({}, source="tests.zip")
    assert {path.stem for path in Path("cases/week/samples").iterdir()} == {"caf\u00e9"}


def test_no_command_is_run_and_points_that_no_group_can_give_go_to_the_rubric(imported, tmp_path):
    touch = f"touch {tmp_path}/ran"
    run = {"run": "python square.py", "input": "3", "output": "9", "setup": touch}
    result = imported(classroom(run, {"run": touch, "name": "Odd\nname: \x1b[31m"}, {"run": "echo $(date)"}))
    assert not (tmp_path / "ran").exists()
    assert "\x1b" not in result.output
    assert [item["points"] for item in written()["rubric"]] == [10, 100]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({".github/classroom/autograding.json": '{"tests": ['}, "Cannot read .github/classroom/autograding.json"),
        ({".github/classroom/autograding.json": "[]"}, 'no list of "tests"'),
        (classroom({"run": "pytest", "points": "many"}), "no number of points"),
        ({".github/workflows/a.yml": "autograding-io-grader: ["}, "Cannot read .github/workflows/a.yml"),
        (classroom({"run": "npm test"}), "cannot tell what npm checks"),
        ({"notes.txt": "nothing"}, "Found nothing to grade with"),
    ],
)
def test_what_cannot_be_read_is_named_and_nothing_is_written(imported, files, cause):
    result = imported(files)
    assert (result.exit_code, list(Path().iterdir())) == (2, [])
    assert cause in result.output
