"""Writing values and calls in the words that a student knows: those of their language, and of their own source."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from grader.base.text import one_line, shorten
from grader.base.values.call import Call
from grader.base.values.forms import New, SetOf, Snapshot, TupleOf, real_key

_DEEPEST, _MOST_OBJECTS = 20, 500


@dataclass
class _Trail:
    """The state of writing one value: the objects `around` the current one, and a `count` of all that were met."""

    around: list[tuple[int, int]] = field(default_factory=list)
    count: int = 0


@dataclass(frozen=True, kw_only=True)
class Dialect:
    """How one program's values and calls are written in feedback. The defaults are the assignment file's words."""

    # Values. In a form, "..." stands for the contents.
    null: str = "null"
    true: str = "true"
    false: str = "false"
    nan: str = "NaN"
    infinity: str = "Infinity"
    tuple_form: str = "(...)"
    set_form: str = "{...}"
    empty_set: str = "set()"
    map_form: str = "{...}"
    after_key: str = ": "
    new: str = ""
    """What stands before the name of a class, in an argument that is an object."""
    always_by_fields: bool = False
    """Whether even an object with a text of its own is written by its fields."""

    # Sentences about a call.
    language: str = ""
    throw: str = "throw"
    threw: str = "threw"
    no_value: str = "null"
    """What a call gave that has no result."""
    missing_return: str = ""
    """The hint for such a call, where a result was due."""

    # The program's own names.
    constructor: str = "new"
    """How the object that the calls go to is made, such as "new Stack"."""
    methods: Mapping[str, str] = field(default_factory=dict)
    """For each method of the assignment that the program spells otherwise, its name: `add_last` for `addLast`."""

    def value(self, value: Any) -> str:
        """The value on one line. Text stands in double quotes, which both Java and Python take."""
        return self._value(value, _Trail())

    def values(self, values: Sequence[Any]) -> str:
        return self._values(values, _Trail())

    def result(self, value: Any) -> str:
        """What a call returned, or the words for having returned nothing."""
        return self.no_value if value is None else self.value(value)

    def call(self, call: Call) -> str:
        return f"{self.methods.get(call.method, call.method)}({self.values(call.args)})"

    def call_among(self, calls: Sequence[Call], index: int) -> str:
        """One call as the subject of a sentence: "pop()" if it is the only one, and otherwise "Call 3, pop(),"."""
        call = shorten(self.call(calls[index]), 120)
        return call if len(calls) == 1 else f"Call {index + 1}, {call},"

    def making(self, args: Sequence[Any]) -> str:
        """The call of the constructor with which a case begins."""
        return f"{self.constructor}({self.values(args)})"

    def showing_fields(self) -> "Dialect":
        return replace(self, always_by_fields=True)

    def _values(self, values: Sequence[Any], trail: _Trail) -> str:
        return ", ".join([self._value(value, trail) for value in values])

    def _value(self, value: Any, trail: _Trail) -> str:
        if isinstance(value, Snapshot) and (self.always_by_fields or not value.row.has_own_text):
            return self._object(value, trail)
        if isinstance(value, New):
            return f"{self.new}{value.name}({self._values(value.args, trail)})"
        if isinstance(value, list | tuple):
            return self.form(value).replace("...", self._values(value, trail))
        if isinstance(value, dict):
            pairs = (
                self._value(real_key(key), trail) + self.after_key + self._value(item, trail)
                for key, item in value.items()
            )
            return self.map_form.replace("...", ", ".join(pairs))
        return self._scalar(value)

    def form(self, items: Sequence[Any]) -> str:
        """The brackets for a list, tuple or set, with "..." where its items go."""
        if isinstance(items, SetOf):
            return self.set_form if items else self.empty_set
        if not isinstance(items, TupleOf):
            return "[...]"
        return "(...,)" if len(items) == 1 and self.tuple_form == "(...)" else self.tuple_form

    def _object(self, value: Snapshot, trail: _Trail) -> str:
        """An object by its fields. A link back to one that is still being written is named, so that cycles end."""
        name = one_line(value.row.name)
        if value.identity in trail.around:
            steps = len(trail.around) - trail.around.index(value.identity)
            return f"<this same {name}>" if steps == 1 else f"<the {name} {steps - 1} back>"
        trail.count += 1
        if len(trail.around) == _DEEPEST or trail.count > _MOST_OBJECTS:
            return f"{name}(...)"
        trail.around.append(value.identity)
        fields = [f"{one_line(field)}={self._value(item, trail)}" for field, item in value.fields.items()]
        trail.around.pop()
        return f"{name}({', '.join(fields)})"

    def _scalar(self, value: Any) -> str:
        if value is None:
            return self.null
        if isinstance(value, bool):
            return self.true if value else self.false
        if isinstance(value, float) and math.isnan(value):
            return self.nan
        if isinstance(value, float) and math.isinf(value):
            return self.infinity if value > 0 else f"-{self.infinity}"
        return one_line(json.dumps(value, ensure_ascii=False))


PLAIN = Dialect()
