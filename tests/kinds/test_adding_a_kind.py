"""The stand-in kind is added as a contributor would add one, to a copy of the engine."""

import os
import shutil
from pathlib import Path

import pytest

from tests.programs import ROOT, run, stored, write

pytestmark = pytest.mark.usefixtures("bytecode_is_kept")

ASSIGNMENT = "program: shell\nmodel: shell.py\ncases:\n  basics: {commands_from: help}\n"
MODEL = "import sys\nprint('open close' if sys.argv[1] == 'help' else 'done')\n"
HALF_RIGHT = "import sys\nprint('done' if sys.argv[1] == 'open' else 'stuck')\n"


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """Runs a command of the engine that has the stand-in."""
    folder = tmp_path_factory.mktemp("engine")
    kinds = shutil.copytree(ROOT / "grader", folder / "grader") / "kinds"
    shutil.copytree(Path(__file__).with_name("commands"), kinds / "commands")
    registry = kinds / "registry.py"
    registry.write_text(registry.read_text().replace('    "calls",\n', '    "calls",\n    "commands",\n'))
    return lambda *args: run(*args, cwd=folder, env={**os.environ, "PYTHONPATH": str(folder)})


def test_a_package_and_a_line_take_a_new_kind_from_yaml_to_feedback(extended, tmp_path):
    assignment = write(tmp_path / "shell", {"assignment.yaml": ASSIGNMENT, "shell.py": MODEL})
    hand_ins = write(tmp_path / "hand-ins", {"right/shell.py": MODEL, "half-right/shell.py": HALF_RIGHT})
    out = tmp_path / "out"
    graded = extended("grade", assignment, hand_ins, "--out", out, "--jobs", 1)
    assert graded.returncode == 0, graded.stderr
    assert {student: entry["score"] for student, entry in stored(out).items()} == {"right": 100, "half-right": 0}
    feedback = extended("show", out, "half-right").stdout
    assert "The command close was not done." in feedback
    assert "What the program did, given command close:" in feedback
    assert "command close returned status 0" in feedback
    assert any("<code>command close</code> returned" in page.read_text("utf-8") for page in out.rglob("*.html"))


def test_a_kind_cannot_share_an_assignment_with_one_that_is_launched_otherwise(extended, tmp_path):
    mixed = ASSIGNMENT + "  typed: [{answers: [1]}]\n"
    assignment = write(tmp_path / "shell", {"assignment.yaml": mixed, "shell.py": MODEL})
    refused = extended("check", assignment, assignment / "shell.py")
    assert refused.returncode == 2
    assert '"basics" gives commands and "typed" runs a program' in refused.stderr
