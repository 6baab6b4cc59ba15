"""What the languages' recipes for unit tests have in common."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.base.values.finding import Finding
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.kinds.recipe import Recipe

VERDICTS_ONLY = "verdicts only"
"""A key of a target's details, for a student's tests on the instructor's code.

Nobody reads why such a test failed, and the code under test tampers with nothing. So the runs can be much quicker.
"""


@dataclass(frozen=True)
class Member:
    """Something that a file of tests defines: a class, a function or a variable, with the comments that belong to it.

    `name` follows those of its classes, as in "RingTest.wraps". It lies between the bytes `start` and `end`, and the
    `filler` keeps the file valid without it. The framework calls a `hook`, though no test names it.
    """

    name: str
    start: int
    end: int
    filler: str = ""
    hook: bool = False


class UnitTestRecipe(Recipe):
    def members(self, text: str) -> list[Member]:
        """What a file of tests defines, in the file's order. Each class comes before its own members."""
        return []

    def to_load(self, files: Sequence[Source]) -> list[Source]:
        """Those of a group's files in which the runner is to look for tests."""
        return [file for file in files if file.language]

    def sought(self, target: Target) -> str:
        return f"the name {target.program}, or the methods that the tests call"


def left_out_note(error: Finding) -> str:
    where = f", at line {error.line}" if error.line else ""
    return f"{error.file} does not compile{where}. The tests that need it fail, and the others were run without it."


def with_gradescopes_folders_here(test: Source) -> Source:
    """The test, with Gradescope's paths for the hand-in and the course's files turned into the working folder."""
    return replace(test, text=re.sub(r"/autograder/(?:submission|source)\b", ".", test.text))
