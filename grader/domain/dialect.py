"""The words in which a student knows values and calls: those of their language, and of their own source."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.domain.case import Call, Input
from grader.domain.text import one_line


@dataclass(frozen=True, kw_only=True)
class Dialect:
    """The defaults are the words of the assignment file.

    `methods` gives the program's name for each method of the assignment that it spells otherwise, such as `add_last`
    for `addLast`. `no_value` is what a call gave that has no result, and `missing_return` the hint where one was due.
    """

    language: str = ""
    null: str = "null"
    true: str = "true"
    false: str = "false"
    nan: str = "NaN"
    infinity: str = "Infinity"
    throw: str = "throw"
    threw: str = "threw"
    no_value: str = "null"
    missing_return: str = ""
    constructor: str = "new"
    methods: Mapping[str, str] = field(default_factory=dict)

    def value(self, value: Any) -> str:
        """On one line. Text stands in double quotes, which every language here takes."""
        if value is None:
            return self.null
        if isinstance(value, bool):
            return self.true if value else self.false
        if isinstance(value, float) and math.isnan(value):
            return self.nan
        if isinstance(value, float) and math.isinf(value):
            return self.infinity if value > 0 else f"-{self.infinity}"
        if isinstance(value, list | tuple):
            return f"[{self._values(value)}]"
        if isinstance(value, dict):
            return "{" + ", ".join(f"{self.value(key)}: {self.value(item)}" for key, item in value.items()) + "}"
        return one_line(json.dumps(value, ensure_ascii=False))

    def result(self, value: Any) -> str:
        """What a call returned."""
        return self.no_value if value is None else self.value(value)

    def call(self, call: Call) -> str:
        return f"{self.methods.get(call.method, call.method)}({self._values(call.args)})"

    def making(self, args: Sequence[Any]) -> str:
        return f"{self.constructor}({self._values(args)})"

    def describe(self, input: Input) -> str:
        """As `Input.describe`, in these words."""
        if not input.calls:
            return input.describe()
        making = [] if input.new is None else [self.making(input.new)]
        return "; ".join([*making, *map(self.call, input.calls)])

    def label(self, label: str, input: Input) -> str:
        """A case's label. One that the assignment worded itself stays as it is."""
        return self.describe(input) if label == input.describe() else label

    def _values(self, values: Sequence[Any]) -> str:
        return ", ".join(map(self.value, values))


PLAIN = Dialect()
