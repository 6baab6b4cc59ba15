"""Calls of a program's methods, perhaps on one object."""

from collections.abc import Sequence
from dataclasses import replace

from grader.domain.case import Input
from grader.domain.dialect import Dialect
from grader.domain.suite import Target
from grader.domain.transcript import Transcript
from grader.domain.values import to_wire
from grader.kinds.protocol import Kind

# Linux takes 128 KB in one argument, and a character takes up to four bytes.
_LONGEST_PIECE = 30_000


class Calls(Kind):
    does = "calls methods"
    answer = "returns"

    def target(self, target: Target, inputs: Sequence[Input]) -> Target:
        methods = {call.method for input in inputs for call in input.calls}
        return replace(target, methods=tuple(sorted(methods)))

    def arguments(self, input: Input) -> list[str]:
        """A line such as `["add",[1,2]]` for each call, cut into pieces. The constructor's name is empty."""
        calls = [] if input.new is None else [("", input.new)]
        calls += [(call.method, call.args) for call in input.calls]
        text = "\n".join(map(to_wire, calls))
        return [text[at : at + _LONGEST_PIECE] for at in range(0, len(text), _LONGEST_PIECE)]

    def results(self, input: Input, transcript: Transcript, dialect: Dialect) -> list[tuple[str, str]]:
        returned = zip(input.calls, transcript.returned, strict=False)
        return [(dialect.call(call), dialect.result(value)) for call, value in returned]

    def by_hand(self, input: Input, dialect: Dialect) -> str:
        making = [] if input.new is None else [dialect.making(input.new)]
        return "\n".join(["Make these calls:", *making, *map(dialect.call, input.calls)])


KIND = Calls()
