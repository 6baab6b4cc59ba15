"""The kind of case that runs one of the course's own unit tests: JUnit, pytest or unittest.

Start with exchange.py, which says what a launcher is asked and how its answer is judged. java/ and python/ build a
student's code with the tests, and hold the launchers. keys.py, named_files.py and listing.py make the cases.
hidden_files.py, secret_members.py, excerpts.py and needed_files.py keep hidden tests from the students.
"""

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
from grader.engine.kinds.unit_tests.excerpts import excerpted
from grader.engine.kinds.unit_tests.exchange import Selection, credit, fault, tampering
from grader.engine.kinds.unit_tests.recipe import UnitTestRecipe


class UnitTests(Kind):
    does = "runs a unit test"
    each_failure_is_told = True
    calls_in = True
    is_per_language = True
    judges_effects = True
    # The first test of a runtime pays for loading its framework.
    least_patience = 1.5

    def recipe(self, language: str) -> UnitTestRecipe:
        """The recipe in the package of the language's name, which is imported only when it is first needed."""
        module = f"{__name__}.{language}"
        if not find_spec(module):
            return UnitTestRecipe(language)
        return cast(UnitTestRecipe, import_module(f"{module}.recipe").RECIPE)

    def target(self, target: Target, inputs: Sequence[Input]) -> Target:
        """Keeps only what these tests need of the files, so that no sandbox and no bundle holds a hidden one."""
        return excerpted(target, list(map(Selection.of, inputs)), self.recipe)

    def arguments(self, input: Input) -> list[str]:
        """The selection of tests, as a call of the launcher's `run`."""
        selection = Selection.of(input)
        ids = [selection.decoy, *selection.ids] if selection.ids else []
        call = Call("run", tuple(map("\n".join, (selection.files, ids, selection.watched, selection.tolerated))))
        return calls.KIND.arguments(Input(calls=[call]))

    def verdict(self, case: Case, transcript: Transcript, dialect: Dialect) -> tuple[Finding, ...]:
        finding, share = fault(case.input, transcript), credit(case.input, transcript)
        if finding and not share:
            return (finding,)
        trick = tampering(case.input, transcript)
        if trick:
            return (trick,)
        return (replace(finding, credit=share),) if finding else ()

    def given(self, input: Input, dialect: Dialect) -> str:
        return ""

    def by_hand(self, input: Input, dialect: Dialect) -> str:
        selection = Selection.of(input)
        order = ", after those before it" if len(selection.ids) > 1 else ""
        return f"Run the test {input.describe()} in {selection.files[0]}{order}."


KIND = UnitTests()
