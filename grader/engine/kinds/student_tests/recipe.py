"""What running a student's tests asks of a language."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.kinds import unit_tests
from grader.engine.kinds.recipe import Recipe
from grader.engine.languages.protocol import Program


def for_tests(target: Target, tests: Sequence[Source]) -> Target:
    """The target for which a program is built with these tests, as it would be with the course's own."""
    return replace(target, kind="unit_tests", languages=(tests[0].language,), files=tuple(tests), details={})


class StudentTestsRecipe(Recipe, ABC):
    sample_test: Source
    """A file of tests that uses every framework that a student's may, so that all are installed."""

    @abstractmethod
    def disguised(self, source: Source, dice: Random) -> Source:
        """A file that behaves the same, and whose text, compiled code and list of methods are like no other's."""

    @abstractmethod
    def together(self, programs: Sequence[Program]) -> tuple[Program, list[Mapping[str, str]]]:
        """Joins the programs into one for the warm lane.

        Also returns, for each of them, the files that an input must have in order to run that one.
        """

    def install(self, target: Target) -> list[str]:
        return unit_tests.KIND.recipe(self.traits.name).install(for_tests(target, [self.sample_test]))

    def self_contained(self, target: Target) -> Target:
        tools = unit_tests.KIND.recipe(self.traits.name).self_contained(for_tests(target, [self.sample_test]))
        return replace(target, libraries=tools.libraries)

    def packages_needed(self, target: Target) -> set[str]:
        return unit_tests.KIND.recipe(self.traits.name).packages_needed(for_tests(target, [self.sample_test]))
