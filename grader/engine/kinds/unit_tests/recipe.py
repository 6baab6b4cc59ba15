"""What the languages' recipes for unit tests have in common."""

from grader.base.values.finding import Finding
from grader.base.values.suite import Target
from grader.engine.kinds.recipe import Recipe


class UnitTestRecipe(Recipe):
    def sought(self, target: Target) -> str:
        return f"the name {target.program}, or the methods that the tests call"


def left_out_note(error: Finding) -> str:
    where = f", at line {error.line}" if error.line else ""
    return f"{error.file} does not compile{where}. The tests that need it fail, and the others were run without it."
