"""One of the course's own unit tests: JUnit, pytest or unittest."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from typing import cast

from grader.base.values.call import Call
from grader.base.values.case import Case, Input
from grader.base.values.dialect import Dialect
from grader.base.values.finding import Finding
from grader.base.values.suite import Target
from grader.base.values.transcript import Transcript
from grader.engine.kinds import calls
from grader.engine.kinds.protocol import Kind
from grader.engine.kinds.recipe import Recipe
from grader.engine.kinds.unit_tests.exchange import Selection, fault, tampering
from grader.engine.kinds.unit_tests.recipe import UnitTestRecipe


class UnitTests(Kind):
    does = "runs a unit test"
    each_failure_is_told = True
    calls_in = True
    is_per_language = True
    judges_effects = True
    # The first test of a runtime pays for loading its framework.
    least_patience = 1.5

    def recipe(self, language: str) -> Recipe:
        """Each language that has unit tests has a package here. It is imported when a program in it is met."""
        module = f"{__name__}.{language}"
        return cast(Recipe, import_module(f"{module}.recipe").RECIPE) if find_spec(module) else UnitTestRecipe(language)

    def target(self, target: Target, inputs: Sequence[Input]) -> Target:
        """Keeps only the files of these tests, so that a bundle holds none of a hidden group's."""
        needed = {path for input in inputs for path in Selection.of(input).needed}
        return replace(target, files=tuple(file for file in target.files if file.path in needed))

    def arguments(self, input: Input) -> list[str]:
        """To the lanes it is a call of the language's launcher of tests."""
        selection = Selection.of(input)
        ids = [selection.decoy, *selection.ids] if selection.ids else []
        call = Call("run", tuple(map("\n".join, (selection.files, ids, selection.watched, selection.tolerated))))
        return calls.KIND.arguments(Input(calls=[call]))

    def verdict(self, case: Case, transcript: Transcript, dialect: Dialect) -> tuple[Finding, ...]:
        finding = fault(case.input, transcript) or tampering(case.input, transcript)
        return (finding,) if finding else ()

    def given(self, input: Input, dialect: Dialect) -> str:
        return ""

    def by_hand(self, input: Input, dialect: Dialect) -> str:
        selection = Selection.of(input)
        order = ", after those before it" if len(selection.ids) > 1 else ""
        return f"Run the test {input.describe()} in {selection.files[0]}{order}."


KIND = UnitTests()
