"""Ordinary programs do in every sandbox what they do in none. Each in `ordinary/` prints the word that it is given."""

import os
import subprocess
import tempfile
from pathlib import Path

import pytest

from grader.engine.sandbox import probing
from tests.engine.sandbox.boxes import as_ordinary_user, transcript_of
from tests.programs import command, stored, write

ORDINARY = Path(__file__).parent / "ordinary"


@pytest.mark.parametrize("kind", [*probing.KINDS, "none"])
@pytest.mark.parametrize("path", sorted(ORDINARY.glob("*.*")), ids=lambda path: path.name)
def test_an_ordinary_program_works(path, kind):
    if kind != "none" and probing.flaw(kind):
        pytest.skip(probing.flaw(kind))
    transcript = transcript_of(path.name, path.read_text(), kind)
    assert (transcript.crash, transcript.limit, transcript.output.split()) == (None, None, ["pear"]), transcript.errors


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("kind", probing.KINDS)
def test_they_get_full_marks_from_a_grader_that_is_not_root(kind):
    if os.geteuid() != 0 or probing.flaw("bubblewrap") or probing.flaw(kind):
        pytest.skip("only root can become another user")
    files = {f"class/{path.stem}/echo.py": path.read_text() for path in ORDINARY.glob("*.py")}
    files["echo/assignment.yaml"] = "program: Echo\ncases:\n  - {answers: [pear], contains: pear}\n"
    with tempfile.TemporaryDirectory() as name:
        folder = write(Path(name), files)
        folder.chmod(0o777)
        env = {**os.environ, "GRADER_SANDBOX": kind, "HOME": name, "XDG_CACHE_HOME": f"{name}/cache"}
        argv = as_ordinary_user(command("grade", "echo", "class", "--out", "out", "--jobs", 1))
        result = subprocess.run(argv, cwd=folder, env=env, capture_output=True, text=True, check=False)
        assert result.returncode == 0, result.stderr
        scores = {student: grade["score"] for student, grade in stored(folder / "out").items()}
    assert scores == {path.stem: 100 for path in ORDINARY.glob("*.py")}, result.stdout
