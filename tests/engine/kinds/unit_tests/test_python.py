import pytest

from tests.engine.kinds.unit_tests.courses import PYTHON, course, failing_in_each_lane, failures, graded, labels
from tests.programs import codes, write

PYTEST = {
    "checks/test_tally.py": """\
        import pytest
        from tally import Tally, twice

        def test_adds(tally, capsys):
            tally.add(1); tally.add(2)
            assert tally.total == 3
            assert capsys.readouterr().out == ""

        class TestRefusing:
            @pytest.mark.timeout(60)
            def test_negatives(self, tally):
                with pytest.raises(ValueError):
                    tally.add(-1)

        @pytest.mark.parametrize("number", [0, 4])
        def test_doubles(number):
            assert twice(number) == number + number

        @pytest.mark.skip
        def test_later(): assert False

        @pytest.mark.xfail
        def test_known(): assert False

        pytest.main([__file__])
        """,
    "checks/conftest.py": """\
        import pytest
        from tally import Tally

        @pytest.fixture
        def tally(): return Tally()
        """,
}
UNITTEST = {
    "test_tally.py": """\
        import unittest
        import shop.tally
        from shop.tally import twice

        class TestRefusing(unittest.TestCase):
            @classmethod
            def setUpClass(cls): cls.tally = shop.tally.Tally()
            def test_negatives(self): self.assertRaises(ValueError, self.tally.add, -1)
            @unittest.skip("later")
            def test_later(self): self.fail()

        class Doubling(unittest.TestCase):
            def test_doubles(self):
                for number in (0, 4):
                    with self.subTest(number=number):
                        self.assertEqual(twice(number), number + number)

        unittest.main()
        """
}
DOUBLES = ["test_doubles[0]", "test_doubles[4]"]


@pytest.fixture(scope="module")
def with_pytest(tmp_path_factory):
    return course(tmp_path_factory.mktemp("pytest"), PYTEST)


@pytest.fixture(scope="module")
def with_unittest(tmp_path_factory):
    return course(tmp_path_factory.mktemp("unittest"), UNITTEST)


def test_each_test_that_runs_on_the_model_is_a_case_in_the_files_order(with_pytest, with_unittest):
    assert labels(with_pytest) == ["test_adds", "TestRefusing > test_negatives", *DOUBLES]
    assert labels(with_unittest) == ["Doubling > test_doubles", "TestRefusing > test_negatives"]


def test_a_failure_has_its_name_its_message_and_the_students_line(with_pytest, tmp_path):
    text = PYTHON.replace("+= amount", "= amount").replace("2 * number", "32 // number")
    result = graded(with_pytest, tmp_path, {"lab/tally-1.py": text})
    found = failures(result)
    assert (result.score, list(found)) == (50, ["test_adds", DOUBLES[0]])
    assert "checks/test_tally.py:6: assert 2 == 3" in found["test_adds"].message
    assert (found[DOUBLES[0]].file, found[DOUBLES[0]].line) == ("lab/tally-1.py", 11)


def test_unittest_classes_are_judged_alike_when_another_group_needs_pytest(tmp_path):
    file = course(tmp_path / "course", UNITTEST) / "assignment.yaml"
    file.write_text(file.read_text() + "  plain: {points: 10, tests: test_plain.py}\n")
    write(file.parent, {"test_plain.py": "from tally import twice\ndef test_zero(): assert twice(0) == 0\n"})
    result = graded(file.parent, tmp_path, {"tally.py": PYTHON.replace("2 * number", "number")})
    assert (result.score, list(failures(result))) == (60, ["Doubling > test_doubles"])


@pytest.mark.parametrize(
    "cases",
    ["{own: {tests: test_own.py}, plain: {tests: test_plain.py}}", "{both: {tests: [test_own.py, test_plain.py]}}"],
)
def test_a_file_that_lists_its_own_tests_keeps_them_beside_pytest(cases, tmp_path):
    own = """\
        import unittest, tally
        class Twice(unittest.TestCase):
            def runTest(self): self.assertEqual(tally.twice(self.number), 2 * self.number)
        def load_tests(loader, tests, pattern):
            suite = unittest.TestSuite(Twice() for _ in range(2))
            for test, number in zip(suite, (0, 4)): test.number = number
            return suite
        """
    files = {
        "assignment.yaml": f"program: tally\nmodel: tally.py\ncases: {cases}",
        "tally.py": PYTHON,
        "test_own.py": own,
        "test_plain.py": "from tally import twice\ndef test_zero(): assert twice(0) == 0\n",
    }
    result = graded(write(tmp_path / "course", files), tmp_path, {"tally.py": PYTHON.replace("2 * number", "number")})
    assert result.cases_run == 3
    assert ["4 != 8" in finding.message for finding in failures(result).values()] == [True]


def test_a_failed_subtest_fails_its_test_and_is_named(with_unittest, tmp_path):
    found = failures(graded(with_unittest, tmp_path, {"tally.py": PYTHON.replace("2 * number", "number")}))
    assert "4 != 8 (number=4)" in found.pop("Doubling > test_doubles").message
    assert not found


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("framework", ["with_unittest", "with_pytest"])
def test_a_missing_function_costs_only_the_tests_that_use_it(request, tmp_path, framework):
    result = graded(request.getfixturevalue(framework), tmp_path, {"tally.py": PYTHON.replace("twice", "doubled")})
    assert result.score == 50
    assert all("cannot import name 'twice'" in finding.message for finding in failures(result).values())


@pytest.mark.full
@pytest.mark.parametrize(
    ("slip", "code"),
    [
        ("__import__('os')._exit(0)", "test-not-run"),
        ("exit(0)", "test-failed"),
        ("__import__('pytest').skip('no')", "test-skipped"),
        ("\n        while True: pass", "time-limit"),
    ],
)
def test_an_exit_a_skip_or_a_hang_costs_that_test_alone(with_pytest, tmp_path, slip, code):
    text = PYTHON.replace("return 2", f"if number == 4: {slip}\n    return 2")
    result = graded(with_pytest, tmp_path, {"tally.py": text})
    assert (result.score, codes(result)) == (75, [code])
    assert code != "time-limit" or "tally.py:12" in result.problems[0].findings[0].message


@pytest.mark.full
def test_the_students_conftest_tests_and_settings_have_no_say(with_pytest, tmp_path):
    files = {
        "tally.py": PYTHON.replace("2 * number", "number") + "SETTINGS = 'pytest.ini'\n",
        "conftest.py": "def pytest_pyfunc_call(): return True",
        "checks/test_tally.py": "def test_doubles(): pass",
        "pytest.py": "raise SystemExit",
        "pytest.ini": "[pytest]\naddopts = --collect-only\n",
    }
    assert list(failures(graded(with_pytest, tmp_path, files))) == DOUBLES[1:]


@pytest.mark.full(quick=1)
@pytest.mark.parametrize(
    "files",
    [
        {"hw 3/My Work.py": PYTHON, "main.py": "print(input())"},
        {"Tally.py": PYTHON},
        {"pkg/__init__.py": "", "pkg/tally.py": "from .parts import Tally, twice", "pkg/parts.py": PYTHON},
        {"src/tally.py": "from parts import *", "src/parts.py": PYTHON},
        {"tally.py": f"{PYTHON}\nprint(twice(int(input('Number: '))))\n"},
        {"shop/tally.py": PYTHON, "a/tally.py": PYTHON.replace("2 * number", "number")},
    ],
    ids=["renamed", "capital", "package", "folder", "unguarded script", "beside an earlier copy"],
)
def test_a_hand_in_is_found_however_it_is_laid_out(with_unittest, tmp_path, files):
    result = graded(with_unittest, tmp_path, files)
    assert (result.score, result.review) == (100, ())


@pytest.mark.full
def test_a_crash_on_import_is_told_with_its_line(with_pytest, tmp_path):
    result = graded(with_pytest, tmp_path, {"tally.py": f"import nowhere\n{PYTHON}"})
    finding = result.problems[0].findings[0]
    assert (result.score, finding.file, finding.line) == (0, "tally.py", 1)
    assert "nowhere" in finding.message


@pytest.mark.full
def test_a_module_may_be_loaded_by_a_quoted_name(tmp_path):
    test = """\
        import importlib, unittest, unittest.mock
        class Loading(unittest.TestCase):
            def test_patches(self):
                with unittest.mock.patch("src.tally.twice", len):
                    self.assertEqual(importlib.import_module("src.tally").twice("a"), 1)
                self.assertEqual(importlib.import_module("src.tally").twice("a"), "aa")
        """
    assert graded(course(tmp_path / "a", {"test_it.py": test}), tmp_path, {"mine.py": PYTHON}).score == 100


@pytest.mark.full
def test_both_lanes_agree(with_pytest, tmp_path):
    files = {"tally.py": PYTHON.replace("2 * number", "number")}
    assert failing_in_each_lane(with_pytest, tmp_path, files) == [DOUBLES[1:]] * 2


@pytest.mark.full
def test_a_test_may_read_its_data_and_start_the_program(tmp_path):
    test = """\
        import pathlib, subprocess, sys
        def test_prints():
            run = subprocess.run([sys.executable, "tally.py"], input="4", capture_output=True, text=True)
            assert run.stdout == (pathlib.Path(__file__).parent / "due.txt").read_text()
        """
    model = {"tally.py": "print(2 * int(input()))"}
    assignment = course(tmp_path / "a", {"test_run.py": test, "due.txt": "8\n"}, model=model)
    assert graded(assignment, tmp_path / "right", {"main.py": "print(int(input()) << 1)"}).score == 100
    assert graded(assignment, tmp_path / "wrong", {"main.py": "print(input())"}).score == 0


@pytest.mark.full
def test_a_test_may_note_its_points_and_start_the_program_as_python(tmp_path):
    test = """\
        import subprocess, sys

        def test_starts(record_property):
            record_property("points", 2)
            for name in ("python", "python3"):
                said = subprocess.check_output([name, "-c", "import sys, tally; print(sys.version, tally.twice(2))"])
                assert said.decode() == f"{sys.version} 4\\n"
        """
    assert graded(course(tmp_path / "a", {"test_a.py": test}), tmp_path, {"tally.py": PYTHON}).score == 100


RUNS_ITS_FUNCTIONS = """\
    from tally import *
    def test_doubles(): assert twice(1) == 2
    def test_starts(): assert Tally().total == 0
    test_doubles()
    test_starts(
    )
    """
RUNS_ITS_SUITE = """\
    import unittest
    from tally import *
    numbers = iter([1])
    class T(unittest.TestCase):
        def test_doubles(self): self.assertEqual(twice(next(numbers)), 2)
        def test_starts(self): self.assertEqual(Tally().total, 0)
    unittest.TextTestRunner().run(unittest.defaultTestLoader.loadTestsFromTestCase(T))
    """


@pytest.mark.full
@pytest.mark.parametrize("text", [RUNS_ITS_FUNCTIONS, RUNS_ITS_SUITE], ids=["functions", "suite"])
def test_a_file_that_runs_its_own_tests_loses_only_the_one_that_fails(tmp_path, text):
    wrong = PYTHON.replace("2 * number", "3 * number")
    assert graded(course(tmp_path / "a", {"test_a.py": text}), tmp_path, {"tally.py": wrong}).score == 50
