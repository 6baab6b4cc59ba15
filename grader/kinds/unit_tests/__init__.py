"""One of the course's own unit tests: JUnit, pytest or unittest."""

from collections.abc import Sequence
from dataclasses import replace

from grader.domain.case import Call, Case, Input
from grader.domain.dialect import Dialect
from grader.domain.finding import Finding
from grader.domain.suite import Target
from grader.domain.transcript import Transcript
from grader.kinds import calls
from grader.kinds.protocol import Kind
from grader.kinds.unit_tests.exchange import Selection, fault, tampering


class UnitTests(Kind):
    does = "runs unit tests"
    each_failure_is_told = True

    def target(self, target: Target, inputs: Sequence[Input]) -> Target:
        """Keeps only the files of these tests, so that a bundle holds none of a hidden group's."""
        needed = {path for input in inputs for path in Selection.of(input).needed}
        return replace(target, tests=tuple(file for file in target.tests if file.path in needed))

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
