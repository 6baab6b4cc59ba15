"""The keys of a whole term, in both zips. The other files of this folder try the scripts and the installing."""

import json
import re
import shutil
import sys

import pytest

from grader.base.disk.cache_folder import usable_cache_folder
from tests.authoring.bundling.zips import NO_INDEX, script, unpack
from tests.grades import invoke
from tests.programs import write
from tests.term import HAND_INS, write_term

pytestmark = pytest.mark.full

# As the wheel's launcher does, but on this environment's packages, less those that a bundle does not install.
LAUNCH = """\
import importlib, sys
sys.modules.update(dict.fromkeys(["pydantic", "yaml", "jinja2", "flask", "rich"]))
importlib.import_module(f"grader.engine.commands.{sys.argv[1]}").main(*sys.argv[2:])
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write_term(tmp_path_factory.mktemp("course"))


def bundled(assignment, folder, *options):
    """A function that runs a command of the bundle, with the assignment's folder gone and no JUnit installed."""
    copy = shutil.copytree(assignment, folder / assignment.name)
    assert invoke("bundle", copy, "--to", folder / "bundle.zip", *options).exit_code == 0
    shutil.rmtree(copy)
    (wheel,) = unpack(folder / "bundle.zip", folder).glob("*.whl")
    engine = unpack(wheel, folder / "engine")
    return lambda *args: script(sys.executable, "-c", LAUNCH, *args, cwd=engine, GRADER_JUNIT=str(folder), **NO_INDEX)


def hinted_line(text):
    hint = re.search(r"Look at line (\d+)", text)
    return hint and int(hint[1])


@pytest.mark.parametrize(
    ("name", "hand_ins"),
    [("bill", HAND_INS["bill"]), ("stock", HAND_INS["stock"]), ("scale", HAND_INS["scale"][:1])],
    ids=["console", "calls", "unit tests"],
)
def test_gradescope_gives_the_scores_and_the_hints(course, tmp_path, name, hand_ins):
    root = write(tmp_path / "autograder", {})
    # Preparing the JDK and JUnit anew would take most of the time.
    (write(root / "cache", {}) / "grader").symlink_to(usable_cache_folder())
    launch = bundled(course / name, root / "source", "--gradescope")
    for hand_in in hand_ins:
        shutil.rmtree(root / "submission", ignore_errors=True)
        write(root / "submission", {hand_in.file: hand_in.text})
        done = launch("autograde", root / "source")
        assert done.returncode == 0, done.stderr
        results = (root / "results/results.json").read_text()
        assert (json.loads(results)["score"], hinted_line(results)) == (hand_in.score, hand_in.hinted_line)
        assert not re.search(r"\b408\b", results), "That is the answer to a hidden sample."


def test_the_self_check_gives_the_hint_and_counts_the_hidden_tests_of_one_language(course, tmp_path):
    launch, wrong = bundled(course / "scale", tmp_path / "bundle"), HAND_INS["scale"][1]
    done = launch("selfcheck", "check.sh", write(tmp_path / "work", {wrong.file: wrong.text}), "--json")
    told = json.loads(done.stdout)
    assert (told["submissions"][0]["score"], told["withheld"]["cases"]) == (30, 1)
    assert (hinted_line(done.stdout), "> to >=" in done.stdout) == (wrong.hinted_line, False)
