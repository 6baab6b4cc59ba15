import re
import shlex
import shutil
from contextlib import chdir

import pytest

from grader.cli.review import review
from tests.grades import invoke
from tests.programs import ROOT, write

STEP = re.compile(r"(?:Write|Replace) `(\S+)`:\n\n```\w+\n(.*?)```|```console\n(.*?)```", re.DOTALL)


def follow(page, folder):
    """Writes each file and runs each command of the page, and looks for the output that it shows."""
    steps = list(STEP.finditer(page))
    assert 2 * len(steps) == page.count("```")
    for step in steps:
        name, text, session = step.groups()
        if name:
            assert (folder / name).exists() == step[0].startswith("Replace")
            write(folder, {name: text})
        for command, *shown in map(str.splitlines, (session or "").split("$ ")[1:]):
            program, *args = shlex.split(command)
            if program == "rm":
                for removed in args[1:]:
                    shutil.rmtree(folder / removed)
            elif args[0] == "review":
                # It would serve until it is stopped, so only its arguments are tried.
                with chdir(folder):
                    review.make_context("review", args[1:])
            else:
                done = invoke(*args, cwd=folder)
                assert done.exit_code == (args[0] == "check"), done.output
                assert [line for line in shown if line not in done.stdout] == [], done.stdout


@pytest.mark.full
def test_the_steps_of_the_tutorial_give_what_it_shows(tmp_path):
    follow((ROOT / "docs/authors/tutorial.md").read_text("utf-8"), tmp_path)


@pytest.mark.full
def test_the_instructors_guide_goes_from_the_sample_course_to_its_upload(tmp_path):
    set_up, _, steps = (ROOT / "docs/instructors/guide.md").read_text("utf-8").partition("\n## ")
    course = shutil.copytree(ROOT / re.search(r"cp -r (\S+)", set_up)[1], tmp_path / "course")
    follow(steps, course)
    scores = [float(row.rpartition(",")[2]) for row in (course / "upload.csv").read_text("utf-8").splitlines()[2:]]
    assert scores == [10, 4, 6, 8, 0]
