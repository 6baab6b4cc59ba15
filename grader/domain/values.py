"""The grammar of the values that a call takes and returns.

    Form        In the engine   On the wire                        Goes
    nothing     None            null                               both ways
    boolean     bool            true                               both ways
    number      int, float      3, 2.5, and in a result NaN        both ways
    text        str             "a"                                both ways
    list        list            [1, 2]                             both ways
    set         a sorted list   {"set": [1, 2]}                    from the program
    map         a sorted dict   {"map": [["a", 1], ["b", 2]]}      from the program

The wire form is JSON, in which an object has one key: the name of its form. Each launcher has one file that reads and
writes it, `python/inside/values.py` and `java/inside/Json.java`.
"""

import json
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from grader.domain.case import BadInput
from grader.domain.text import one_line, shorten

_CONSTANTS = {"null": None} | dict.fromkeys(("true", "True", "TRUE"), True)
_CONSTANTS |= dict.fromkeys(("false", "False", "FALSE"), False)
_WHOLE = re.compile(r"-?(?:0|[1-9][0-9]{0,99})")
_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+(?:[eE][-+]?[0-9]+)?|[eE][-+][0-9]+)")
_DEEPEST_RESULT = 20


def from_word(word: str) -> Any:
    """What a word without quotes means in an assignment file: 7 is a number, and 007 is text."""
    if word in _CONSTANTS:
        return _CONSTANTS[word]
    if _WHOLE.fullmatch(word):
        return int(word)
    if _DECIMAL.fullmatch(word) and math.isfinite(float(word)):
        return float(word)
    return word


def as_argument(value: Any) -> Any:
    """The value in plain types that print alike in every process."""
    if isinstance(value, list | tuple):
        return [as_argument(item) for item in value]
    if isinstance(value, str) and "\0" in value:
        raise BadInput("an argument cannot hold the control code NUL. Delete it.")
    if value is None or type(value) in (str, bool) or is_finite_number(value):
        return value
    shown = shorten(one_line(repr(value)), 120)
    raise BadInput(f'an argument must be a finite number, text, a boolean, None or a list, not "{shown}".')


def is_finite_number(value: Any) -> bool:
    return type(value) is int or (type(value) is float and math.isfinite(value))


def rank(value: Any) -> tuple[int, Any]:
    """A key that sorts values of any forms among each other."""
    if isinstance(value, list):
        return 2, list(map(rank, value))
    if is_finite_number(value):
        return 0, value
    return 1, (repr(value).casefold(), repr(value))


def to_wire(value: Any) -> str:
    """On one line, with no space between the parts."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def from_wire(text: str) -> Any:
    """A student's process wrote it, so what is ill-formed or nested too deeply stays text."""
    try:
        value = json.loads(text, object_hook=_named_form)
    except (ValueError, TypeError, KeyError, RecursionError):
        return text
    return value if _is_shallow(value) else text


def _set(items: Sequence[Any]) -> list[Any]:
    return sorted(items, key=rank)


def _map(pairs: Sequence[Any]) -> dict[str, Any]:
    in_order = sorted(pairs, key=lambda pair: rank(pair[:1]))
    return {key if isinstance(key, str) else json.dumps(key): value for key, value in in_order}


# Both are sorted, so that neither the language nor the kind of set or map shows.
_NAMED_FORMS: dict[str, Callable[[Any], Any]] = {"set": _set, "map": _map}


def _named_form(written: dict[str, Any]) -> Any:
    ((name, content),) = written.items()
    return _NAMED_FORMS[name](content)


def _is_shallow(value: Any) -> bool:
    level = [value]
    for _ in range(_DEEPEST_RESULT):
        below: list[Any] = []
        for item in level:
            if isinstance(item, list):
                below += item
            elif isinstance(item, dict):
                below += item.values()
        if not below:
            return True
        level = below
    return False


@dataclass(frozen=True, kw_only=True)
class Spelling:
    """How values are written for a reader. The defaults are the words of the assignment file."""

    null: str = "null"
    true: str = "true"
    false: str = "false"
    nan: str = "NaN"
    infinity: str = "Infinity"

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
            return f"[{self.values(value)}]"
        if isinstance(value, dict):
            return "{" + ", ".join(f"{self.value(key)}: {self.value(item)}" for key, item in value.items()) + "}"
        return one_line(json.dumps(value, ensure_ascii=False))

    def values(self, values: Sequence[Any]) -> str:
        return ", ".join(map(self.value, values))
