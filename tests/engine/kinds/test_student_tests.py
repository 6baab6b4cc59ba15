"""Points for a student's own tests, by the wrong programs that they catch."""

import io
import re
import zipfile
from dataclasses import replace

import pytest

from grader.authoring.bundling.wheel import WHEEL
from grader.authoring.bundling.zips import student_zip
from grader.base.errors import InputError
from grader.engine.bundle import packed
from grader.engine.compiled import grade_one
from grader.engine.feedback.secrecy import as_told
from grader.engine.hand_in.submission import read_submission
from grader.engine.sandbox.probing import choose
from tests.authoring.bundling.zips import contents
from tests.programs import codes, compiled_parts, grade, write

MARKER = "kept_back_4711"
PYTHON = f"def twice({MARKER}):\n    return 2 * {MARKER}\n\n\ndef half(number):\n    return number // 2\n"
JAVA = f"""\
public class Sums {{
    public static int twice(int {MARKER}) {{ return 2 * {MARKER}; }}
    public static int half(int number) {{ return number / 2; }}
}}
"""
ASSIGNMENT = """\
program: Sums
reference: model
limits: {cpu: 2s}
cases:
  own: {points: 100, partial: true, student_tests: SumsTest, catches: bugs/*}
"""
FILES = {
    "assignment.yaml": ASSIGNMENT,
    "model/sums.py": PYTHON,
    "model/Sums.java": JAVA,
    "bugs/thrice.py": PYTHON.replace("2 *", "3 *"),
    "bugs/third.py": PYTHON.replace("// 2", "// 3"),
    "bugs/Thrice.java": JAVA.replace("2 *", "3 *").replace("Sums", "Thrice"),
    "bugs/third/Sums.java": JAVA.replace("/ 2", "/ 3"),
}
TWICE = "def test_twice():\n    assert sums.twice(2) == 4\n"
HALF = "def test_half():\n    assert sums.half(6) == 3\n"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write(tmp_path_factory.mktemp("own-tests") / "sums", FILES)


def in_python(*tests):
    return {"test_sums.py": "import sums\n\n" + "\n".join(tests)}


def in_junit(*bodies):
    tests = "".join(f"@Test void test{n}() throws Exception {{ {body} }}\n" for n, body in enumerate(bodies))
    imports = "import org.junit.jupiter.api.Test;\nimport static org.junit.jupiter.api.Assertions.*;\n"
    return {"SumsTest.java": f"{imports}class SumsTest {{\n{tests}}}\n"}


def told(result):
    return " ".join([*(one.message for problem in result.problems for one in problem.findings), *result.notes])


UNITTEST = """\
import unittest
class Both(unittest.TestCase):
    def test_both(self):
        self.assertEqual((sums.twice(2), sums.half(6)), (4, 3))
"""
JUNIT_4 = """\
public class SumsTest {
    @org.junit.Test public void both() { org.junit.Assert.assertEquals(7, Sums.twice(2) + Sums.half(6)); }
}
"""


@pytest.mark.parametrize(
    "files",
    [
        {**in_python(TWICE, HALF), "sums.py": "def twice(number): return 0\n"},
        in_python(UNITTEST),
        in_junit("assertEquals(4, Sums.twice(2));", "assertEquals(3, Sums.half(6));"),
        {"SumsTest.java": JUNIT_4},
    ],
)
def test_tests_that_catch_every_wrong_program_earn_all(course, tmp_path, files):
    result = grade(course, write(tmp_path, files))
    assert (result.score, result.status) == (100, "graded")


@pytest.mark.parametrize(
    ("files", "name"),
    [
        (in_python(TWICE, HALF.replace("3", "9")), "test_half"),
        (in_junit("assertEquals(4, Sums.twice(2));", "assertEquals(9, Sums.half(6));"), "test1"),
    ],
)
def test_a_test_that_fails_on_the_model_catches_nothing_and_is_named(course, tmp_path, files, name):
    result = grade(course, write(tmp_path, files))
    assert result.score == 50
    assert "with 1 test that counts." in told(result)
    assert f"and so catch nothing: {name}." in told(result)
    assert re.search(r"They miss 1 fault in (Sums\.)?half\.", told(result))


def test_a_test_whose_verdict_varies_catches_nothing(course, tmp_path):
    coin = "import random\ndef test_coin():\n    assert random.SystemRandom().random() < 0.5\n"
    result = grade(course, write(tmp_path, in_python(TWICE, coin)))
    assert result.score <= 50
    assert "test_coin" in told(result) + "".join(doubt.message for doubt in result.review)


@pytest.mark.parametrize(
    "files",
    [
        in_python("def test_text():\n    text = open(sums.__file__).read()\n    assert '3 *' not in text\n"),
        in_python("def test_name():\n    assert 'thi' not in sums.__file__ and 'thr' not in sums.__file__\n"),
        in_python("def test_code():\n    assert len(open(sums.__file__).read()) % 2\n"),
        in_junit(
            'assertEquals("Sums", Sums.class.getName());', "assertEquals(2, Sums.class.getDeclaredMethods().length);"
        ),
    ],
)
def test_reading_the_source_or_the_names_gains_nothing(course, tmp_path, files):
    assert grade(course, write(tmp_path, files)).score == 0


def test_nothing_that_a_run_on_the_model_makes_reaches_the_student(course, tmp_path):
    prying = """\
import inspect, pytest
SEEN = str(inspect.signature(sums.twice))
print(SEEN)
@pytest.mark.parametrize("seen", [SEEN])
def test_tells(seen):
    raise ValueError(seen)
globals()["test_" + SEEN.strip("()")] = lambda: 1 / 0
"""
    result = grade(course, write(tmp_path, in_python(prying)))
    assert "test_tells" in told(result)
    assert MARKER not in repr(result)


def test_a_hidden_group_does_not_name_the_tests_that_tell_disguises_apart(tmp_path):
    text = ASSIGNMENT.replace("partial: true", "partial: true, hidden: true")
    assignment = write(tmp_path / "a", {**FILES, "assignment.yaml": text})
    checksum = "import zlib\nSUM = zlib.crc32(open(sums.__file__, 'rb').read())\n"
    bits = [f"def test_bit{bit}():\n    assert SUM >> {bit} & 1\n" for bit in range(16)]
    result = grade(assignment, write(tmp_path / "hand-in", in_python(checksum, *bits)))
    assert (result.score, result.status) == (0, "review")
    assert "test_bit" in result.review[0].message
    assert "test_bit" not in repr(replace(as_told(result), sources=()))


def test_tests_that_never_end_are_a_doubt(course, tmp_path):
    result = grade(course, write(tmp_path, in_python(TWICE, "def test_waits():\n    while True: pass\n")))
    assert result.score == 0
    assert "tests-do-not-end" in [doubt.code for doubt in result.review]


def test_a_hand_in_without_tests_is_told_their_name(course, tmp_path):
    result = grade(course, write(tmp_path, {"sums.py": PYTHON}))
    assert (result.score, codes(result)) == (0, ["no-tests"])


def test_without_catches_the_wrong_programs_are_mutants_that_the_cases_catch(tmp_path):
    cases = "  calls: {points: 50, generate: {call: {twice: [1..9]}}}\n  own: {points: 50, student_tests: test_sums}\n"
    text = f"program: Sums\nmodel: sums.py\ncases:\n{cases}"
    assignment = write(tmp_path / "a", {"assignment.yaml": text, "sums.py": PYTHON})
    thorough = "def test_twice():\n    assert [sums.twice(n) for n in range(10)] == list(range(0, 20, 2))\n"
    own = "def twice(number):\n    return number + number\n"
    # No case calls half(), so none of its mutants is asked for.
    assert grade(assignment, write(tmp_path / "all", {**in_python(thorough), "sums.py": own})).score == 100
    assert grade(assignment, write(tmp_path / "few", {**in_python(HALF), "sums.py": own})).score == 50


def test_a_bundle_has_no_program_and_runs_the_tests_on_the_students_own_for_no_points(tmp_path):
    text = ASSIGNMENT + "  calls: {points: 20, examples: [{call: {half: 8}, returns: 4}]}\n"
    bundle = student_zip(*compiled_parts(write(tmp_path / "a", {**FILES, "assignment.yaml": text})))
    assert not any(MARKER.encode() in content for content in contents(bundle).values())
    wheel = zipfile.ZipFile(io.BytesIO(zipfile.ZipFile(io.BytesIO(bundle)).read(WHEEL)))
    stored = packed.load(wheel.read("grader/engine/bundle/packed.json"))
    assert MARKER not in repr(stored)
    files = {**in_python(TWICE, HALF), "sums.py": "def twice(n): return n\ndef half(n): return n // 2\n"}
    (result,) = grade_one(stored, read_submission(write(tmp_path / "hand-in", files)), choose(), "").grades
    assert result.score == 20
    assert "1 of your 2 tests pass on your own program" in told(result)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"assignment.yaml": ASSIGNMENT.replace("bugs/*", "none/*")}, "no program matches"),
        ({"assignment.yaml": ASSIGNMENT.replace(", catches: bugs/*", "")}, "catch no mutant"),
        ({"assignment.yaml": ASSIGNMENT.replace("student_tests: SumsTest, ", "")}, "Add that key"),
        ({"bugs/same.py": PYTHON}, "the model itself"),
    ],
)
def test_a_mistake_in_the_keys_is_named(tmp_path, changes, cause):
    with pytest.raises(InputError, match=cause):
        compiled_parts(write(tmp_path, FILES | changes))


def test_only_a_file_that_no_part_uses_is_said_to_be_left_out(tmp_path):
    with_calls = ASSIGNMENT + "  calls: {points: 10, generate: {call: {twice: [1..9]}}}\n"
    course = write(tmp_path / "sums", {**FILES, "assignment.yaml": with_calls})
    tests = in_python("import helper\n", TWICE, HALF)
    files = {"sums.py": PYTHON, **tests, "helper.py": "ONE = 1\n", "scratch.py": "TWO = 2\n"}

    result = grade(course, write(tmp_path / "hand-in", files))

    assert (result.score, result.notes) == (110, ("Left out of the program, which does not use them: scratch.py.",))


def test_a_test_may_use_the_fixtures_that_record_for_a_report(course, tmp_path):
    recording = TWICE.replace("()", "(record_property)")
    assert grade(course, write(tmp_path, in_python(recording, HALF))).score == 100
