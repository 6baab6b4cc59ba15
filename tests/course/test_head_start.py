import os

import pytest

from tests.programs import adder_java, run, stored, write


def test_a_wrong_guess_at_the_sandbox_costs_no_grade(adding, tmp_path):
    """The first worker guesses bubblewrap. Here that starts nothing, and the job must still get its compiler."""
    write(tmp_path, {"bwrap": "#!/bin/sh\nexit 1\n", "class/java/Adder.java": adder_java()})
    (tmp_path / "bwrap").chmod(0o755)
    env = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    done = run("grade", adding, tmp_path / "class", "--out", tmp_path / "out", "--jobs", 1, env=env)
    if "no sandbox works" in done.stderr:
        pytest.skip("this machine has no second kind of sandbox")
    assert {name: entry["score"] for name, entry in stored(tmp_path / "out").items()} == {"java": 100}
