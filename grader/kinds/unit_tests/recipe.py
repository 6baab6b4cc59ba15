"""What the languages' recipes for unit tests have in common."""

from grader.domain.finding import Finding
from grader.domain.suite import Target
from grader.kinds.recipe import Recipe


class UnitTestRecipe(Recipe):
    def sought(self, target: Target) -> str:
        return f"the name {target.program}, or the methods that the tests call"


def left_out_note(error: Finding) -> str:
    return f"{error.file} does not compile. The tests that need it fail, and the others were run without it."
