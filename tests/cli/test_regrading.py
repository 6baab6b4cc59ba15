import json
import shutil

from tests.grades import invoke
from tests.programs import ADDER_PY, SMALL_ONLY, adder, stored, write


def test_a_week_of_grading_overriding_and_regrading(tmp_path):
    assignment, out = adder(tmp_path / "adder"), tmp_path / "out"
    students = write(tmp_path / "class", {"right/adder.py": ADDER_PY, "small-only/adder.py": SMALL_ONLY})

    def grade(*options):
        return invoke("grade", assignment, students, "--out", out, *options)

    first = grade("--seed", "5", "--format", "tsv")
    assert [line.split("\t")[4] for line in first.stdout.splitlines()] == ["score", "100", "70"]
    assert invoke("override", out, "small-only", "+5", "--reason", "Close", "--author", "assistant").exit_code == 0

    write(students, {"small-only/adder.py": ADDER_PY, "right/adder.py": "print(0)\n"})
    second = grade("--only", "Small-Only")
    assert "small-only 75 (automatic 70) 100 (review) The submission changed." in " ".join(second.stdout.split())
    assert (second.exit_code, stored(out)["right"]["score"]) == (0, 100)
    assert json.loads((out / "results.json").read_text())["seed"] == 5

    shutil.rmtree(students / "right")
    write(assignment, {"checker.py": "def sums(input, expected, transcript):\n    raise KeyError('oops')\n"})
    third = grade()
    assert (third.exit_code, [entry["score"] for entry in stored(out).values()]) == (1, [100, 100])
    assert "This run failed for 1 student" in third.stdout
    assert "drops them): right" in third.stdout
    assert json.loads((out / "results.json").read_text())["seed"] == 5


def test_only_takes_a_student_who_is_in_the_hand_ins(adding, tmp_path):
    students = write(tmp_path / "class", {"right/adder.py": ADDER_PY, "wrong/adder.py": "print(0)\n"})
    done = invoke("grade", adding, students, "--out", tmp_path / "out", "--only", "rihgt")
    assert (done.exit_code, 'Did you mean "right"?' in done.stderr) == (2, True)
    assert not (tmp_path / "out").exists()
