"""An assignment of several parts: a fault costs its own part, and no file stands in for another part's."""

import base64
import io
import json
import zipfile
from unittest.mock import patch

import pytest

from grader.authoring.assignment.loading import load
from grader.authoring.bundling.wheel import WHEEL
from grader.authoring.bundling.zips import student_zip
from grader.base.errors import InputError
from grader.engine.bundle import packed
from grader.engine.bundle.gradescope_results import gradescope_results
from grader.engine.compiled import grade_one
from grader.engine.hand_in.submission import read_submission
from grader.engine.languages.source_paths import named_for
from grader.engine.sandbox.probing import choose
from grader.engine.workers import work
from tests.engine.fairness.courses import graded, outcome, task
from tests.grades import invoke
from tests.programs import codes, compiled_parts, stored, write

SHEET = """\
reference: .
cases:
  doubles: {program: task1, points: 20, examples: [{answers: [3]}, {answers: [5]}]}
  squares: {program: task2, points: 15, examples: [{answers: [3]}, {answers: [5]}]}
  twos: {program: task2, points: 15, examples: [{answers: [2]}]}
  halves: {program: task3, points: 50, generate: {call: {half: [2..9]}}}
"""
ONE, TWO = "print(2 * int(input()))\n", "print(int(input()) ** 2)\n"
THREE = "def half(n):\n    return n // 2\n"
RIGHT = {"task1.py": ONE, "task2.py": TWO, "task3.py": THREE}


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    return task(tmp_path_factory.mktemp("sheet"), SHEET, RIGHT)


def changed(**files):
    """None leaves a file out."""
    every = RIGHT | {f"{name}.py": text for name, text in files.items()}
    return {name: text for name, text in every.items() if text is not None}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        pytest.param(RIGHT, (100, {}), id="right"),
        pytest.param(changed(task1="print(2 *"), (80, {}), id="a typo"),
        pytest.param(changed(task2=None), (70, {}), id="one left out"),
        pytest.param(changed(task2=""), (70, {}), id="one empty"),
        pytest.param(changed(task3=None, task1=THREE + ONE), (50, {}), id="a function in another part's file"),
        pytest.param(changed(task2=None, squares=TWO), (100, {}), id="a right stand-in"),
        pytest.param(changed(task2=None, scratch=ONE), (85, {"entry-in-doubt": 70}), id="a stand-in with some points"),
        pytest.param(changed(task2=None, scratch="print(1)"), (70, {"entry-in-doubt": None}), id="a wrong stand-in"),
        pytest.param(changed(task2=None) | {"task2.ipynb": "{}"}, (70, {"hand-in": None}), id="in another form"),
        pytest.param(changed(task2=None, my_Task_02_final=ONE), (85, {}), id="loosely named"),
        pytest.param({"Task 1/main.py": ONE, "Task 2/main.py": ONE, "task3-1.py": THREE}, (85, {}), id="in folders"),
        pytest.param(
            changed(task1="from task3 import half\nprint(half(4 * int(input())))"), (100, {}), id="using another"
        ),
    ],
)
def test_each_part_is_judged_on_its_own_file(sheet, files, expected):
    assert outcome(graded(sheet, files)) == expected


@pytest.mark.parametrize(
    ("path", "named"),
    [
        ("task1.py", "task1"),
        ("task10.py", "task10"),
        ("task1-1.py", "task1"),
        ("task-1.py", "task1"),
        ("Task01 (2).py", "task1"),
        ("task12.py", None),
        ("task10/task1.py", "task1"),
        ("lab/Task_10/src/Main.java", "task10"),
        ("MyStackMachine.java", "StackMachine"),
        ("StackNode.java", "Stack"),
        ("Stacking.java", None),
    ],
)
def test_a_file_is_named_for_a_program_by_whole_words(path, named):
    assert named_for(path, ("task1", "task10", "task11", "Stack", "StackMachine")) == ({named} - {None})


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"task1.py": ONE, "task2.py": ""}, (50, {"entry-in-doubt": 0})),
        ({"task1.py": ONE}, (50, {"entry-in-doubt": 0})),
        ({"main.py": ONE}, (50, {})),
    ],
    ids=["the right name is empty", "the next exercise", "any other name"],
)
def test_a_stand_in_for_a_lone_program_is_a_doubt_where_it_may_be_another_exercise(tmp_path, files, expected):
    keys = "program: task2\nmodel: task2.py\ncases: {a: [{answers: [2]}], b: [{answers: [3]}]}"
    assert outcome(graded(task(tmp_path, keys, {"task2.py": TWO}), files)) == expected


def test_none_of_several_other_programs_is_blamed_for_an_exercise_that_was_left_out(sheet):
    result = graded(sheet, changed(task2=None, last_week="print(1)", next_week="print(0)"))
    assert (outcome(result), codes(result)) == ((70, {"entry-in-doubt": None}), ["no-program"])


def test_a_student_gets_one_row_and_one_feedback_and_a_regrade_runs_only_what_changed(sheet, tmp_path):
    shared = {"menu.py": "import task1, task2, task3", "twice.py": "def twice(n): return 2 * n"}
    files = changed(task1="from twice import twice\nprint(twice(int(input())))", task2=None) | shared
    students, out = write(tmp_path / "class", {f"s/{name}": text for name, text in files.items()}), tmp_path / "out"

    def programs_run():
        with patch.object(work, "judge", wraps=work.judge) as judging:
            assert invoke("grade", sheet, students, "--out", out).exit_code == 0
        return [call.args[0].suite.target.program for call in judging.call_args_list]

    assert programs_run() == ["task1", "task2", "task3"]
    write(students, {"s/task2.py": TWO})
    assert programs_run() == ["task2"]
    write(students, {"s/twice.py": "def twice(n): return n"})
    assert programs_run() == ["task1"]
    (entry,) = stored(out).values()
    parts = [(part["program"], part["language"], part["entry"], part["earned"]) for part in entry["parts"]]
    assert parts == [(f"task{n}", "python", f"task{n}.py", earned) for n, earned in ((1, 0), (2, 30), (3, 50))]
    assert (entry["score"], entry["entry"], entry["findings"][0]["program"]) == (80, "task1.py", "task1")
    assert "  task1: task1.py (Python)\n  task2: task2.py (Python)\n" in (out / "feedback/s.txt").read_text()
    assert "How the class did on each part" in (out / "index.html").read_text()


def test_a_group_has_a_kind_a_model_and_limits_of_its_own(tmp_path):
    keys = """\
        program: sums
        model: sums.py
        limits: {memory: 64MB}
        cases:
          typed: {generate: typed, count: 2}
          called: {generate: called, count: 2}
          tested: {tests: test_sums.py, limits: {cpu: 9s}}
          other: {program: other, model: more/solution.py, examples: [{answers: [2]}]}
        """
    generator = "from grader import Input, Call\ndef typed(rng): return [Input(answers=[n]) for n in '12']\n"
    generator += "def called(rng): return [Input(calls=[Call('half', [n])]) for n in (4, 6)]"
    model = f"{THREE}if __name__ == '__main__':\n    print(half(10 * int(input())))"
    files = {"generator.py": generator, "sums.py": model, "more/solution.py": TWO}
    folder = task(tmp_path, keys, files | {"test_sums.py": "import sums\ndef test_it(): assert sums.half(8) == 4"})
    _, suites = compiled_parts(folder)
    assert [(suite.target.kind, suite.limits.cpu, suite.limits.memory >> 20) for suite in suites] == [
        ("console", 5, 64),
        ("calls", 5, 64),
        ("unit_tests", 9, 64),
        ("console", 5, 64),
    ]
    assert graded(folder, {"sums.py": THREE, "other.py": TWO}).score == 75
    assert "2 of 2 agree" in invoke("verify", folder).stdout


def test_a_tier_may_require_groups_of_several_parts(tmp_path):
    keys = """\
        reference: .
        cases: {a: {program: task1, examples: [{answers: [3]}]}, b: {program: task2, examples: [{answers: [3]}]}}
        tiers: [{points: 60, require: a}, {points: 100, require: [a, b]}]
        """
    folder = task(tmp_path, keys, {"task1.py": ONE, "task2.py": TWO})
    results = [graded(folder, files) for files in (RIGHT, changed(task2="("), changed(task1=None))]
    assert [(one.score, [problem.tier for problem in one.problems]) for one in results] == [
        (100, []),
        (60, [100]),
        (0, [60]),
    ]


LOOPS = {"task1.py": f"while False: pass\n{ONE}", "task2.py": f"while False: pass\n{TWO}", "task3.py": THREE}


@pytest.mark.parametrize(
    ("rule", "score"),
    [
        ("penalty: 5", 95),
        ("penalty: 25, program: task1", 80),
        ("cap: 10, program: task2.py", 80),
        ("penalty: 5, program: task3", 100),
    ],
)
def test_a_rule_costs_once_and_one_for_a_program_costs_only_its_points(tmp_path, rule, score):
    keys = f"{SHEET}rules: [{{says: No loops., {rule}, python: {{forbid: while-loops}}}}]"
    assert graded(task(tmp_path, keys, RIGHT), LOOPS).score == score


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        (SHEET.replace("program: task1, ", ""), 'yaml:3: the key "program" is missing'),
        (SHEET + "rules: [{says: A, program: task4, python: {forbid: try}}]", 'no group is about "task4"'),
        (SHEET + "rules: [{says: A, python: {require_methods: half}}]", "every program of the sheet would need"),
        (SHEET + "rules: [{says: A, program: task1, cap: 70, python: {forbid: try}}]", "which has only 20"),
        (SHEET + "  idle: {program: task4, points: 1, checks: no_crash, examples: [{answers: []}]}", "marks for task4"),
        (SHEET.replace("{answers: [2]}", "{answers: [2]}, {call: f}"), "A group does one or the other"),
    ],
)
def test_a_slip_in_a_sheet_is_refused_with_its_cause(tmp_path, keys, complaint):
    with pytest.raises(InputError, match=complaint):
        compiled_parts(task(tmp_path, keys, RIGHT))


def test_models_are_found_by_their_programs_names_and_helpers_are_none(tmp_path):
    files = {"ref/task1.py": "import tools", "ref/tools.py": "", "ref/Task1.java": "", "ref/task2/main.py": ""}
    files |= {"ref/old/task3.py": "", "ref/src/task3.py": ""}
    parts = load(task(tmp_path, SHEET.replace(": .", ": ref"), files) / "assignment.yaml").parts
    found = [[path.as_posix().rpartition("ref/")[2] for path in part.models] for part in parts]
    assert found == [["Task1.java", "task1.py"], ["task2/main.py"], ["src/task3.py"]]


def test_an_untouched_starter_costs_its_part_alone(tmp_path):
    stubs = {"task1.py": "input()\nprint(6)\n", "task3.py": "def half(n):\n    return 1\n"}
    folder = task(tmp_path, SHEET, RIGHT | {f"starter/{name}": text for name, text in stubs.items()})
    result = graded(folder, RIGHT | stubs)
    assert (outcome(result), codes(result)) == ((30, {}), ["untouched-starter"] * 2)


def test_solve_replay_audit_and_hints_know_the_parts(tmp_path):
    folder = task(tmp_path, f"hints: true\n{SHEET}", RIGHT)
    assert invoke("solve", folder, "task2", 7).stdout.split() == ["7", "49"]
    assert invoke("solve", folder, "halves", 9).stdout.strip() == "4"
    assert "name one before its input" in invoke("solve", folder, 7).stderr
    work = write(tmp_path / "class/s", changed(task1=ONE.replace("*", "+"), task3=THREE.replace("//", "%")))
    assert [invoke("replay", folder, work, case).exit_code for case in ("squares/1", "halves/3")] == [0, 1]
    invoke("grade", folder, work.parent, "--out", tmp_path / "out")
    entry = stored(tmp_path / "out")["s"]
    assert [repair["file"] for repair in entry["repairs"]] == ["task1.py", "task3.py"]
    assert [(hint["file"], hint["line"]) for hint in entry["advisories"]] == [("task1.py", 1), ("task3.py", 2)]
    audit = json.loads(invoke("audit", folder, "--json").stdout)
    assert audit["caught"] == audit["tried"] > 5
    assert {idle["does"]: idle["score"] for idle in audit["idle"]}["nothing"] == 0


def test_a_mutant_of_a_model_that_two_parts_share_is_caught_by_either(tmp_path):
    keys = "program: sums\nmodel: sums.py\ncases: {a: [{call: {half: 9}}, {call: {half: 6}}], b: {tests: test_it.py}}"
    files = {"sums.py": f"{THREE}def more(n):\n    return n + 3\n"}
    files["test_it.py"] = "import sums\ndef test_it(): assert sums.more(8) == 11"
    assert json.loads(invoke("audit", task(tmp_path, keys, files), "--json").stdout)["survivors"] == []


def test_what_one_part_hides_is_kept_from_the_others_and_from_the_bundle(tmp_path):
    keys = """\
        reference: .
        provided: key.txt
        cases:
          open: {program: task1, examples: [{answers: [3]}]}
          shut: {program: task2, hidden: true, examples: [{answers: [key.txt]}]}
        """
    files = {"task1.py": ONE, "task2.py": "print(open(input()).read())", "key.txt": "SESAME"}
    folder = task(tmp_path, keys, files)
    spy = write(tmp_path / "spy", {"task1.py": "print(open('key.txt').read())", "task2.py": files["task2.py"]})
    said = invoke("check", folder, spy).stdout
    assert ("Score: 50" in said, "SESAME" in said) == (True, False)
    assert "only they use: key.txt" in invoke("bundle", folder, "--to", tmp_path / "b.zip").stdout


def test_one_bundle_holds_every_part_and_each_shared_file_once(tmp_path):
    words = "\n".join(map(str, range(2000)))
    assignment, suites = compiled_parts(task(tmp_path, f"provided: words.txt\n{SHEET}", RIGHT | {"words.txt": words}))
    wheel = zipfile.ZipFile(io.BytesIO(student_zip(assignment, suites))).read(WHEEL)
    files = zipfile.ZipFile(io.BytesIO(wheel))
    assert {name.split("/")[1] for name in files.namelist() if name.startswith("grader/")} == {
        "__init__.py",
        "base",
        "engine",
    }
    data = files.read("grader/engine/bundle/packed.json")
    assert data.count(base64.b64encode(words.encode())) == 1
    work = read_submission(write(tmp_path / "work", changed(task2=None)))
    (result,) = grade_one(packed.load(data), work, choose(), "").grades
    shown = gradescope_results(assignment.scheme, result)
    assert [test["score"] for test in shown["tests"]] == [20, 0, 0, 50]
    assert "task1: task1.py (Python)\n  task2: no file" in shown["output"]
