import re
import shlex
import shutil

import pytest

from tests.grades import invoke
from tests.programs import ROOT, write

STEP = re.compile(r"(?:Write|Replace) `(\S+)`:\n\n```\w+\n(.*?)```|```console\n(.*?)```", re.DOTALL)


@pytest.mark.full
def test_the_steps_of_the_tutorial_give_what_it_shows(tmp_path):
    page = (ROOT / "docs/tutorial.md").read_text("utf-8")
    steps = list(STEP.finditer(page))
    assert 2 * len(steps) == page.count("```")
    for step in steps:
        name, text, session = step.groups()
        if name:
            assert (tmp_path / name).exists() == step[0].startswith("Replace")
            write(tmp_path, {name: text})
        for command, *shown in map(str.splitlines, (session or "").split("$ ")[1:]):
            program, *args = shlex.split(command)
            if program == "rm":
                for folder in args[1:]:
                    shutil.rmtree(tmp_path / folder)
                continue
            done = invoke(*args, cwd=tmp_path)
            assert done.exit_code == (args[0] == "check"), done.stderr
            assert [line for line in shown if line not in done.stdout] == [], done.stdout
