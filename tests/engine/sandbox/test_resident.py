"""A compiler stays up for as long as its sandbox is the one that is asked for."""

from contextlib import closing

import pytest

from grader.base.values.limits import Limits
from grader.engine.languages.python import launching
from grader.engine.languages.python.interpreters import OWN
from grader.engine.sandbox.probing import choose
from grader.engine.sandbox.resident import ResidentService
from tests.programs import write


@pytest.mark.parametrize(("private", "starts"), [("elsewhere", 1), ("visible/course", 2)])
def test_it_starts_again_only_to_hide_a_folder_that_it_could_see(tmp_path, private, starts):
    write(tmp_path, {"elsewhere/answers.txt": "", "visible/course/answers.txt": ""})
    boxes = []

    def command(box):
        boxes.append(box)
        return launching.command(OWN, box, "build")

    runtime = (*OWN.paths, str(tmp_path / "visible"))
    with closing(ResidentService("the compiler", launching.launchers(OWN), runtime, Limits(), command)) as compiler:
        for hidden in [(), (str(tmp_path / private),)]:
            _, message = compiler.ask(choose(hidden), "open.py", "(")
            assert b"never closed" in message
    assert len(boxes) == starts
