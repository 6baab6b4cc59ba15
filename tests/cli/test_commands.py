"""The fixed interface, as someone who scripts against it meets it."""

import json
import re
import shlex
import shutil

import pytest

from grader.cli import main
from tests.grades import invoke
from tests.programs import ADDER_PY, ROOT, SMALL_ONLY, adder, adder_java, run, stored, write

UNRULY = {
    "compile-error-java": "compile-error",
    "empty-folder": "no-program",
    "endless-loop-java": "time-limit",
    "endless-output-python": "output-limit",
    "memory-hog-python": "memory-limit",
}
ORDINARY = {"other-order-java": 100, "never-unmarks-python": 90, "first-path-only-java": 80, "extra-path-python": 0}


def snapshot(folder):
    return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """A folder in which a class was graded by one worker, that class as it was before, and what was printed."""
    folder = tmp_path_factory.mktemp("course")
    for name in (*UNRULY, *ORDINARY):
        shutil.copytree(ROOT / "submissions/swamp" / name, folder / "the class" / name)
    for part in ("cases/swamp", "reference/swamp"):
        shutil.copytree(ROOT / part, folder / part)
    assignment = folder / "cases/swamp/assignment.yaml"
    assignment.write_text(assignment.read_text().replace("cpu: 5s", "cpu: 2s"))
    before = snapshot(folder / "the class")
    return folder, before, run("grade", "swamp", "the class", "--jobs", 1, cwd=folder)


def test_a_class_with_every_kind_of_unruly_program(graded):
    folder, before, done = graded
    out = folder / "reports/swamp"
    grades = stored(out)
    assert done.returncode == 0
    assert {name: grades[name]["score"] for name in ORDINARY} == ORDINARY
    assert {name: grades[name]["findings"][0]["code"] for name in UNRULY} == UNRULY
    assert done.stdout.split()[:9] == ["student", "language", "70", "80", "90", "100", "score", "first", "problem"]
    assert {"results.json", "scores.csv", "summary.md", "index.html"} <= {path.name for path in out.iterdir()}
    assert {path.stem for path in out.glob("feedback/*.txt")} == grades.keys()
    assert snapshot(folder / "the class") == before

    results = json.loads((out / "results.json").read_text())
    assert [results[key] for key in ("format", "assignment", "seed")] == [1, "swamp", 1]
    assert results["isolation"] != "none"
    assert grades["other-order-java"]["cases_run"] >= 200

    shown = invoke("show", out, "never-unmarks-python")
    assert "the class" not in shown.stdout
    replayed = invoke(*shlex.split(re.search(r"grader (replay .*)", shown.stderr)[1]), cwd=folder)
    assert replayed.exit_code == 1
    assert grades["never-unmarks-python"]["findings"][0]["message"].splitlines()[0] in replayed.stdout


@pytest.mark.full
def test_eight_workers_give_the_grades_that_one_gives(graded):
    folder = graded[0]
    run("grade", "swamp", "the class", "--jobs", 8, "--out", "together", cwd=folder)
    alone, together = stored(folder / "reports/swamp"), stored(folder / "together")
    assert alone.keys() == together.keys()
    assert {name: together[name]["findings"][0]["code"] for name in UNRULY} == UNRULY
    for name in alone:
        for key in ("score", "status"):
            assert alone[name][key] == together[name][key], name
        # Above a lost tier, a case that runs long is cut short, so the clock decides whether such a tier is judged.
        for one, other in zip(alone[name]["tiers"], together[name]["tiers"], strict=True):
            is_out_of_reach = not (one["judged"] and other["judged"])
            assert one == other or (is_out_of_reach and not one["counts"] and not other["counts"]), name


@pytest.mark.parametrize("name", main.list_commands(None))
def test_each_commands_help_has_an_example(name):
    assert re.search(rf"Examples?:\n +grader {name}\b", invoke(name, "--help").stdout)


def test_check_names_the_file_the_tier_and_what_to_fix(adding, tmp_path):
    folder = write(tmp_path / "mine", {"sums.py": SMALL_ONLY})
    done = invoke("check", adding, cwd=folder)
    assert done.exit_code == 1
    assert all(part in done.stdout for part in ("sums.py", "70", "All numbers", "The sum is 200."))
    done = run("check", adding, write(folder, {"sums.py": ADDER_PY}) / "sums.py", "--json")
    (grade,) = json.loads(done.stdout)["submissions"]
    assert (done.returncode, grade["score"], grade["max_score"], grade["cases_run"]) == (0, 100, 100, 72)


def test_replay_shows_the_dialogue_and_suggests_a_case(adding, tmp_path):
    program = write(tmp_path, {"adder.py": ADDER_PY}) / "adder.py"
    done = invoke("replay", adding, program, "large/1")
    assert (done.exit_code, "First: <<10" in done.stdout, "sums: passed" in done.stdout) == (0, True, True)
    done = invoke("replay", adding, program, "lage/1")
    assert (done.exit_code, "large" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("words", "printed"),
    [
        ("knight 2 1 2 2", "(2,1)\n(4,2)\n(3,4)\n(2,2)\n3 moves.\n"),
        (f"swamp {ROOT}/cases/swamp/input1.txt", "[2,3][3,3][4,2][5,1][6,0]\n"),
        ("tour WA7BE7 C6", "1\n"),
    ],
)
def test_solve_runs_the_model_program(words, printed):
    done = invoke("solve", *words.split(" ", 1 if "swamp" in words else -1))
    assert (done.exit_code, done.stdout.endswith(printed)) == (0, True)


def test_verify_fails_on_a_sample_that_gets_another_score(tmp_path):
    adder(tmp_path / "cases/adder")
    expected = "format: 1\nsubmissions: {right: {score: 100}, small: {score: 100}}"
    write(tmp_path / "submissions/adder", {"right.py": ADDER_PY, "small.py": SMALL_ONLY, "expected.yaml": expected})
    done = run("verify", cwd=tmp_path)
    assert (done.returncode, "expected 100, got 70" in done.stdout, "1 of 2 agree" in done.stdout) == (1, True, True)


def test_a_wrong_assignment_file_is_refused_before_anything_runs(tmp_path):
    text = (adder(tmp_path / "adder") / "assignment.yaml").read_text()
    write(tmp_path / "adder", {"assignment.yaml": text.replace("tiers:", "teirs:")})
    done = run("grade", "adder", write(tmp_path / "class", {"Adder.java": adder_java()}), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert 'adder/assignment.yaml:9: unknown key "teirs". Did you mean "tiers"?' in done.stderr
    assert not (tmp_path / "reports").exists()


def test_control_codes_in_names_and_output_never_reach_the_terminal(adding, tmp_path):
    students = write(tmp_path / "class", {"\x1b[2Jname/adder.py": "raise ValueError('\\x1b]0;title\\x07\\x9b2J')"})
    done = run("grade", adding, students, "--out", tmp_path / "out")
    shown = done.stdout + done.stderr + run("check", adding, next(students.iterdir())).stdout
    assert "ValueError" in shown
    assert not re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", shown)
