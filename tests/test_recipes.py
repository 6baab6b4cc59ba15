import re
import zipfile

import pytest

from grader.authoring.assignment.compiling import compile_suite
from grader.authoring.assignment.loading import load
from tests.programs import ROOT, write

PAGE = (ROOT / "docs" / "recipes.md").read_text("utf-8")
RECIPES = dict(re.findall(r"(?ms)^#+ ([^\n]+)\n\n```yaml\n(.*?)```", PAGE))
CHECKER = """\
def halver(input, transcript): return None
def can_be_won(input, expected, transcript): yield from ()
def multiplies_back(input, expected, transcript): yield from ()
"""
SAMPLES = {f"{folder}/1.{suffix}": "1\n" for folder in ("sample", "secret") for suffix in ("in", "ans")}


def set_up(folder, recipe):
    """With a placeholder for each file that the recipe names."""
    named = dict.fromkeys(re.findall(r"\w+\.(?:java|py|txt|csv)\b", recipe), "\n")
    write(folder, {"assignment.yaml": recipe, "checker.py": CHECKER, **SAMPLES, **named})
    (folder / "lib").mkdir()
    zipfile.ZipFile(folder / "lib" / "course.jar", "w").close()
    return folder / "assignment.yaml"


def test_every_recipe_is_found_and_listed_at_the_top():
    assert len(RECIPES) == PAGE.count("```yaml")
    assert re.findall(r"\| \[([^]]+)\]\(#", PAGE) == list(RECIPES)


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_loads_and_gives_cases(title, tmp_path):
    assignment = load(set_up(tmp_path, RECIPES[title]))
    # Only a real model program can list unit tests.
    if "tests:" not in RECIPES[title]:
        assert all(group.cases for part in assignment.parts for group in compile_suite(part, 1).groups)
