"""The linters by name, and what installing, bundling and `grader doctor` ask about them."""

from collections.abc import Callable, Mapping

from grader.base.values.suite import Target
from grader.engine.kinds.lint import checkstyle
from grader.engine.kinds.lint.linter import Linter
from grader.engine.kinds.lint.python_linters import Flake8, Pylint, Ruff
from grader.engine.kinds.recipe import Recipe

LINTERS: dict[str, Linter] = {one.name: one for one in (checkstyle.Checkstyle(), Flake8(), Pylint(), Ruff())}


def linter_for(target: Target, language: str) -> Linter | None:
    return next((one for one in LINTERS.values() if one.language == language and one.name in target.details), None)


class LintRecipe(Recipe):
    def install(self, target: Target) -> list[str]:
        linter = linter_for(target, self.traits.name)
        return linter.install(target) if linter else []

    def self_contained(self, target: Target) -> Target:
        linter = linter_for(target, self.traits.name)
        return linter.self_contained(target) if linter else target

    def tools(self) -> Mapping[str, Callable[[], str]]:
        """Checkstyle alone, since pip fetches the other linters when they are first needed."""
        return {"Checkstyle": checkstyle.described} if self.traits.name == LINTERS["checkstyle"].language else {}
