import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError

import pytest

import grader
from grader.classroom.results.locking import claim
from grader.engine.sandbox import probing
from tests.grades import invoke
from tests.programs import ADDER_PY, ROOT, adder, adder_java, write

PAGE = (ROOT / "docs/reference/api.md").read_text("utf-8")


def python(code, folder=None):
    return subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True, check=False)


@pytest.fixture
def hand_ins(tmp_path):
    return write(tmp_path / "class", {"right.py": ADDER_PY, "product.py": ADDER_PY.replace("+", "*")})


@pytest.mark.full
def test_the_examples_of_the_manual_print_what_it_shows(tmp_path):
    code, shown = ("".join(re.findall(rf"```{kind}\n(.*?)```", PAGE, re.DOTALL)) for kind in ("python", "text"))
    done = python(code, shutil.copytree(ROOT / "examples", tmp_path / "examples", ignore=lambda *_: ["reports"]))
    assert (done.stdout, done.stderr) == (shown, "")


def test_every_public_name_is_in_the_manual_and_needs_no_loader():
    assert [name for name in grader.__all__ if not re.search(rf"`(grader\.)?{name}\b", PAGE)] == []
    done = python("import sys\nfrom grader import *\nprint({'yaml', 'pydantic', 'click'} & set(sys.modules))")
    assert (done.stdout, done.stderr) == ("set()\n", "")
    assert set(grader.__all__) <= set(dir(grader)) and not hasattr(grader, "Suite")


def test_a_second_run_is_a_regrade_that_keeps_overrides_and_the_other_students(adding, hand_ins, tmp_path):
    out = tmp_path / "out"
    grader.grade_class(adding, hand_ins, out, seed=7)
    assert invoke("override", out, "product", "40", "--reason", "Close", "--author", "instructor").exit_code == 0
    results = grader.grade_class(grader.load_assignment(adding), hand_ins, out, only="right")
    assert (results.seed, {grade.student: grade.score for grade in results.grades}) == (
        7,
        {"product": 40, "right": 100},
    )
    assert results == grader.read_results(out)
    with pytest.raises(FrozenInstanceError):
        results.grades[0].score = 100


def test_a_folder_that_is_in_use_is_refused(adding, hand_ins, tmp_path):
    with claim(tmp_path / "out"), pytest.raises(grader.InputError, match="out"):
        grader.grade_class(adding, hand_ins, tmp_path / "out")


def test_without_a_sandbox_nothing_runs_unless_that_is_waived(adding, hand_ins, tmp_path, monkeypatch):
    monkeypatch.setattr(probing, "flaw", lambda kind: "it is absent")
    with pytest.raises(grader.InputError, match="Refusing"):
        grader.grade_class(adding, hand_ins, tmp_path / "out")
    with pytest.raises(grader.InputError, match="pass no_sandbox=True"):
        grader.grade_submission(adding, hand_ins / "right.py")
    with pytest.warns(UserWarning, match="no sandbox"):
        assert grader.grade_submission(adding, hand_ins / "right.py", no_sandbox=True).score == 100


@pytest.mark.parametrize(
    ("body", "start"),
    [
        ("return {}[0]", "checker.py:3: the check sums raised KeyError(0)"),
        ("return False", "checker.py:2: the check sums gave a bool"),
        ("return ''", "checker.py:2: the check sums gave a str"),
    ],
)
def test_a_faulty_checker_gives_no_score_and_names_its_file_line_and_case(hand_ins, tmp_path, body, start):
    faulty = adder(tmp_path / "adder", **{"checker.py": f"import re\ndef sums(input, expected, run):\n    {body}\n"})
    grade = grader.grade_submission(faulty, hand_ins / "right.py")
    assert (grade.status, grade.score) == ("error", None)
    assert re.search(rf"{re.escape(start)} on case (small|large)/\d", grade.findings[0].message)


def test_threads_may_grade_at_once_and_after_each_other(adding, hand_ins, tmp_path):
    files = [write(tmp_path / str(n), {"Adder.java": adder_java() + f"// {n}"}) for n in range(3)]
    with ThreadPoolExecutor(3) as threads:
        whole = threads.submit(grader.grade_class, adding, hand_ins, tmp_path / "out")
        grades = list(threads.map(grader.grade_submission, [adding] * 2, files))
    grades += [grader.grade_submission(adding, files[2]), whole.result().grades[1]]
    assert [grade.score for grade in grades] == [100] * 4
