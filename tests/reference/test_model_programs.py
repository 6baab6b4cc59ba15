"""The model programs and starter files, run as a student would run them, with no grader in between."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from grader import Input
from reference.swamp.solver import solve

ROOT = Path(__file__).parents[2]
FOLDERS = {"shipped": ROOT / "cases" / "swamp", "course": os.environ.get("GRADER_TEST_SWAMPS")}
PUBLISHED = [
    ["[2,3][3,3][4,4][5,5][6,6][7,7][8,8][7,9]"],
    ["[2,3][3,3][4,2][5,1][6,0]"],
    ["[4,4][3,5][2,4][1,4][0,4]", "[4,4][4,3][5,2][6,2][7,1][8,0]"],
    [
        "[1,1][1,2][2,3][1,4][0,4]",
        "[1,1][1,2][2,3][3,4][4,5][5,4][6,3][7,3]",
        "[1,1][1,2][2,3][3,2][4,1][5,2][6,3][7,3]",
    ],
]


def run(command, typed=""):
    return subprocess.run(command, input=typed, capture_output=True, text=True, check=True, timeout=120).stdout


@pytest.fixture(scope="module", params=["java", "python"])
def command(request, tmp_path_factory):
    """The command that starts a model program, by its name."""
    if request.param == "python":
        return lambda name: [sys.executable, ROOT / "reference" / name / f"{name}.py"]
    classes = tmp_path_factory.mktemp("classes")
    run(["javac", "-d", classes, *ROOT.glob("reference/*/*.java")])
    return lambda name: ["java", "-cp", classes, name.title()]


def swamp_file(source, number):
    if not FOLDERS[source]:
        pytest.skip("GRADER_TEST_SWAMPS names no folder with the course's own files")
    return Path(FOLDERS[source], f"input{number}.txt")


def solved(file):
    paths = solve(Input(args=[file.name], files={file.name: file.read_bytes().decode()}))["paths"]
    return ["".join(f"[{row},{column}]" for row, column in path) for path in paths]


@pytest.mark.parametrize("source", FOLDERS)
@pytest.mark.parametrize("number", range(4))
def test_swamp_prints_the_published_paths_in_the_published_order(command, source, number):
    file = swamp_file(source, number)
    assert run([*command("swamp"), file]).splitlines() == solved(file) == PUBLISHED[number]


def test_swamp_finds_the_23_paths_of_the_courses_fifth_file(command):
    file = swamp_file("course", 4)
    lines = run([*command("swamp"), file]).splitlines()
    assert lines == solved(file)
    assert len(set(lines)) == 23


def test_knight_prints_the_published_dialogue(command):
    assert run(command("knight"), "2\n1\n2\n2\n") == (
        "Enter in a starting row: Enter in a starting column: Enter in a destination row: "
        "Enter in a destination column: Steps:\n(2,1)\n(4,2)\n(3,4)\n(2,2)\n3 moves.\n"
    )


@pytest.mark.full
def test_the_swamp_starters_run_and_give_away_no_path(tmp_path):
    run(["javac", "-d", tmp_path, *ROOT.glob("cases/*/starter/*.java")])
    file = swamp_file("shipped", 0)
    assert run(["java", "-cp", tmp_path, "Swamp", file]) == ""
    assert run([sys.executable, FOLDERS["shipped"] / "starter" / "swamp.py", file]) == ""
