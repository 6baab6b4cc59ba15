"""The words in which a student knows values and calls: those of their language, and of their own source."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from grader.domain.case import Call, Input
from grader.domain.spelling import Spelling


@dataclass(frozen=True, kw_only=True)
class Dialect(Spelling):
    """The defaults are the words of the assignment file.

    `methods` gives the program's name for each method of the assignment that it spells otherwise, such as `add_last`
    for `addLast`. `no_value` is what a call gave that has no result, and `missing_return` the hint where one was due.
    """

    language: str = ""
    throw: str = "throw"
    threw: str = "threw"
    no_value: str = "null"
    missing_return: str = ""
    constructor: str = "new"
    methods: Mapping[str, str] = field(default_factory=dict)

    def result(self, value: Any) -> str:
        """What a call returned."""
        return self.no_value if value is None else self.value(value)

    def showing_fields(self) -> "Dialect":
        return replace(self, always_by_fields=True)

    def call(self, call: Call) -> str:
        return f"{self.methods.get(call.method, call.method)}({self.values(call.args)})"

    def making(self, args: Sequence[Any]) -> str:
        return f"{self.constructor}({self.values(args)})"

    def describe(self, input: Input) -> str:
        """As `Input.describe`, in these words."""
        if not input.calls:
            return input.describe()
        making = [] if input.new is None else [self.making(input.new)]
        return "; ".join([*making, *map(self.call, input.calls)])

    def label(self, label: str, input: Input, shown: Input | None = None) -> str:
        """A case's label, for the part of it that is `shown`. One that the assignment worded itself stays as it is."""
        return self.describe(shown or input) if label == input.describe() else label


PLAIN = Dialect()
