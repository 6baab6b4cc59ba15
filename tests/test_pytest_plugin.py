"""pytest in a course folder, in a process of its own, finding the plugin by its entry point."""

import os
import subprocess
import sys

import pytest

from tests.programs import ADDER_PY, write

TRAP = "raise SystemExit('a submission was imported')\n"
COURSE = {
    "cases/adder/assignment.yaml": "program: Adder\ncases: [answers: [2, 3]]\n",
    "reference/adder/adder.py": ADDER_PY,
    "submissions/adder/expected.yaml": "submissions: {right: {score: 100}, product: {score: 0}}\n",
    "submissions/adder/right/adder.py": ADDER_PY,
    "submissions/adder/product/adder.py": ADDER_PY.replace("+", "*"),
}


def run_pytest(folder, *args):
    # Other plugins take seconds to import.
    environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
    command = [sys.executable, "-m", "pytest", "-v", "-p", "no:hypothesispytest", *args]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


def test_each_model_and_sample_is_an_item_and_no_file_of_a_student_is_imported(tmp_path):
    traps = ["conftest.py", "test_top.py", "adder/right/conftest.py", "adder/right/test_adder.py", "old/test_x.py"]
    course = write(tmp_path / "course", COURSE | {f"submissions/{path}": TRAP for path in traps})
    write(course, {"submissions/adder/expected.yaml": "submissions: {right: {score: 100}, product: {score: 70}}\n"})
    status, text = run_pytest(tmp_path)
    assert (status, "imported" in text) == (1, False)
    for item in ("reference/adder.py PASSED", "right PASSED", "product FAILED"):
        assert f"course/cases/adder/assignment.yaml::{item}" in text
    assert 'expected 70, got 0: The program printed "6" where "5" is expected.' in text


@pytest.mark.full(quick=1)
@pytest.mark.parametrize(("here", "args"), [(".", ["cases", "submissions"]), ("submissions/adder/right", [])])
def test_pytest_is_refused_when_it_is_pointed_at_the_submissions(tmp_path, here, args):
    write(tmp_path, COURSE | {"submissions/conftest.py": TRAP, "submissions/adder/right/conftest.py": TRAP})
    status, text = run_pytest(tmp_path / here, *args)
    assert (status, "was imported" in text, "holds submissions" in text) == (pytest.ExitCode.USAGE_ERROR, False, True)


def test_another_project_is_left_alone_and_pays_for_no_import(tmp_path):
    check = """\
        import sys

        def test_light():
            assert "grader.pytest_plugin" in sys.modules
            assert not {"yaml", "pydantic", "click", "pexpect", "grader.api"} & set(sys.modules)
        """
    other = "model: resnet\ncases: [1, 2]\n"
    write(tmp_path, {"assignment.yaml": other, "cases/x/assignment.yaml": other, "submissions/test_it.py": check})
    status, text = run_pytest(tmp_path)
    assert (status, "collected 1 item\n" in text) == (0, True)


def test_a_wrong_assignment_fails_by_its_line_and_the_others_still_run(tmp_path):
    wrong = {"cases/typo/assignment.yaml": "progam: A\nmodel: a.py\ncases: [args: []]\n".encode("utf-16")}
    status, text = run_pytest(write(tmp_path, COURSE | wrong))
    assert 'cases/typo/assignment.yaml:1: unknown key "progam". Did you mean "program"?' in text
    assert (status, "1 failed, 3 passed" in text, "Traceback" in text) == (1, True, False)


@pytest.mark.full
def test_without_a_sandbox_items_fail_unless_that_is_waived(tmp_path):
    lack = "from grader.engine.sandbox import probing\nprobing.flaw = lambda kind: 'it is absent'\n"
    status, text = run_pytest(write(tmp_path, COURSE | {"conftest.py": lack}))
    assert (status, "3 failed" in text, "pass --grader-no-sandbox" in text) == (1, True, True)
    assert run_pytest(tmp_path, "--grader-no-sandbox")[0] == 0


@pytest.mark.full
def test_each_xdist_worker_compiles_a_suite_once(tmp_path):
    log = tmp_path / "log"
    solver = f"import os\ndef solve(input):\n    with open({str(log)!r}, 'a') as log: print(os.getpid(), file=log)\n"
    status, text = run_pytest(write(tmp_path, COURSE | {"reference/adder/solver.py": solver}), "-n", "2")
    assert (status, "3 passed" in text) == (0, True)
    assert len(processes := log.read_text().split()) == len(set(processes)) <= 2


def test_the_tests_that_an_assignment_grades_with_are_not_collected_but_the_instructors_own_are(tmp_path):
    files = {
        "cases/adder/assignment.yaml": "program: Adder\ncases: {sums: {tests: test_adder.py}}  # test_own.py\n",
        "cases/adder/test_adder.py": "from adder import add\n",
        "cases/adder/test_own.py": "def test_of_the_checker(): pass\n",
        "reference/adder/adder.py": "def add(a, b): return a + b\n",
    }
    status, text = run_pytest(write(tmp_path, files), "--collect-only")
    assert (status, "test_of_the_checker" in text, "test_adder.py" in text) == (0, True, False)
