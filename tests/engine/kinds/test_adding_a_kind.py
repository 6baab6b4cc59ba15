"""The stand-in kind is added as a contributor would add one, to a copy of the engine."""

import os
import re
import shutil
from pathlib import Path

import pytest

from grader.engine.kinds.registry import KINDS
from tests.programs import ROOT, run, stored, write

pytestmark = pytest.mark.usefixtures("bytecode_is_kept")

ASSIGNMENT = """\
    cases:
      basics: {program: shell, model: shell.py, points: 80, commands_from: help, weights: {command open: 3}}
      typed: {program: twice, points: 20, examples: [{answers: [2], output: 4}]}
    """
MODEL = "# help: open close\n# open: done\n# close: done\n"
TWICE = "print(2 * int(input()))"
HAND_INS = {
    "right/shell.py": MODEL,
    "right/twice.py": TWICE,
    "half-right/shell.py": MODEL.replace("close: done", "close: stuck"),
    "no-table/shell.py": f"{MODEL}print('done')",
    "no-table/twice.py": TWICE,
}


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """Runs a command of the engine that has the stand-in."""
    folder = tmp_path_factory.mktemp("engine")
    kinds = shutil.copytree(ROOT / "grader", folder / "grader") / "engine/kinds"
    shutil.copytree(Path(__file__).with_name("commands"), kinds / "commands")
    registry = kinds / "registry.py"
    registry.write_text(registry.read_text().replace('    "calls",\n', '    "calls",\n    "commands",\n'))
    return lambda *args: run(*args, cwd=folder, env={**os.environ, "PYTHONPATH": str(folder)})


def test_a_package_and_a_line_take_a_new_kind_from_yaml_to_feedback(extended, tmp_path):
    assignment = write(tmp_path / "shell", {"assignment.yaml": ASSIGNMENT, "shell.py": MODEL})
    hand_ins = write(tmp_path / "hand-ins", HAND_INS)
    out = tmp_path / "out"
    graded = extended("grade", assignment, hand_ins, "--out", out, "--jobs", 1)
    assert graded.returncode == 0, graded.stderr
    scores = {student: entry["score"] for student, entry in stored(out).items()}
    assert scores == {"right": 100, "half-right": 60, "no-table": 20}
    assert "Line 4 is no row of a table." in (out / "feedback/no-table.txt").read_text()
    feedback = extended("show", out, "half-right").stdout
    assert "The command close was not done." in feedback
    assert "What the program did, given command close:" in feedback
    assert "command close returned status 0" in feedback
    assert any("<code>command close</code> returned" in page.read_text("utf-8") for page in out.rglob("*.html"))


def test_nothing_outside_the_kinds_asks_for_one_by_name():
    names = "|".join(KINDS)
    asking = re.compile(rf"""kinds\.(?:{names})\b|\.kind\s*(?:==|!=|in)\W+(?:{names})\b|\.details\[""")
    sources = (path for path in (ROOT / "grader").rglob("*.py") if "kinds" not in path.parts)
    assert [path.name for path in sources if asking.search(path.read_text("utf-8"))] == []
