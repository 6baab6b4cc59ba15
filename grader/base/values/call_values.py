"""The grammar of the values that a call takes and returns.

    Form      In the engine   On the wire                                Goes
    nothing   None            null                                       both ways
    boolean   bool            true                                       both ways
    number    int, float      3, 2.5, and in a result NaN                both ways
    text      str             "a"                                        both ways
    list      list            [1, 2]                                     both ways
    tuple     TupleOf         {"tuple": [1, 2]}                          both ways
    named     NamedTupleOf    {"named": ["Point", [1, 2]]}               from the program
    set       SetOf           {"set": [1, 2]}                            both ways
    map       dict            {"map": [["a", 1], ["b", 2]]}              both ways
    object    New             {"new": ["Item", ["brick", 4]]}            to the program
    object    Snapshot        {"object": [ROW, ...]}                     from the program
    link      Ref             {"ref": 1}                                 in a ROW

A ROW is an `ObjectRow` as a list, with its fields in pairs:

    ["Node", null, false, false, [["value", 1], ["next", null]]].

The wire form is JSON, in which an object has one key: the name of its form. Each launcher has one file that reads and
writes it, `python/inside/values.py` and `java/inside/Json.java`. The types are in `forms.py`. `notation.py` reads
values as an assignment writes them, and `dialect.py` writes them for a reader.
"""

import json
import math
import re
from collections.abc import Callable, Sequence
from typing import Any

from grader.base.values.forms import (
    Key,
    NamedTupleOf,
    New,
    ObjectRow,
    Ref,
    SetOf,
    Snapshot,
    TupleOf,
    as_key,
    holds,
    is_plain,
    parts,
    real_key,
    snapshot,
)

_CONSTANTS = {"null": None} | dict.fromkeys(("true", "True", "TRUE"), True)
_CONSTANTS |= dict.fromkeys(("false", "False", "FALSE"), False)
_WHOLE = re.compile(r"-?(?:0|[1-9][0-9]{0,99})")
_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+(?:[eE][-+]?[0-9]+)?|[eE][-+][0-9]+)")
_DEEPEST_RESULT, _DEEPEST_FIELD = 20, 6
# In a stored value, this sets the name of a form apart from a key of a map.
_MARK = "$"


def from_word(word: str) -> Any:
    """What a word without quotes means in an assignment file: 7 is a number, and 007 is text."""
    if word in _CONSTANTS:
        return _CONSTANTS[word]
    if _WHOLE.fullmatch(word):
        return int(word)
    if _DECIMAL.fullmatch(word) and math.isfinite(float(word)):
        return float(word)
    return word


def is_finite_number(value: Any) -> bool:
    """Whether the value is an int or a finite float. A boolean is neither."""
    return type(value) is int or (type(value) is float and math.isfinite(value))


def rank(value: Any) -> tuple[int, Any]:
    """A key that sorts values of any forms among each other."""
    if isinstance(value, list):
        return 2, list(map(rank, value))
    if is_finite_number(value):
        return 0, value
    return 1, (repr(value).casefold(), repr(value))


def to_wire(value: Any) -> str:
    """The value as JSON for a launcher, on one line and with no spaces between its parts."""
    return json.dumps(as_json(value), ensure_ascii=False, separators=(",", ":"))


def as_json(value: Any, mark: str = "") -> Any:
    """The wire form as plain data, with the `mark` before the name of each form."""
    if is_plain(value):
        return value

    def each(values: Any) -> list[Any]:
        return [as_json(item, mark) for item in values]

    match value:
        case TupleOf():
            return {f"{mark}tuple": each(value)}
        case SetOf():
            return {f"{mark}set": each(value)}
        case list() | tuple():
            return each(value)
        case New():
            return {f"{mark}new": [value.name, each(value.args)]}
        case Snapshot():
            return {f"{mark}object": each([*row[:-1], list(row.fields.items())] for row in value.table)}
        case Ref():
            return {f"{mark}ref": value.row}
        case dict() if mark and all(type(key) is str and not key.startswith(mark) for key in value):
            return dict(zip(value, each(value.values()), strict=True))
        case dict() if mark and not any(isinstance(key, Key | Snapshot) for key in value):
            # An assignment's own map keeps its order, and its keys as they are.
            return {f"{mark}dict": each(value.items())}
        case dict():
            return {f"{mark}map": each([real_key(key), item] for key, item in value.items())}
    return value


def from_wire(text: str) -> Any:
    """The value that a launcher sent. A student's process wrote it, so what is ill-formed or too deep stays text."""
    try:
        value = json.loads(text, object_hook=_named_form)
    except (ValueError, TypeError, KeyError, RecursionError):
        return text
    if not _is_shallow(value, _DEEPEST_RESULT):
        return text
    has_stray_link = "{" in text and holds(value, lambda part: isinstance(part, Ref))
    return text if has_stray_link else value


def to_stored(value: Any) -> str:
    """The value as JSON for a file. Unlike on the wire, a map whose keys are text is a plain JSON object."""
    return json.dumps(as_json(value, _MARK))


def from_stored(text: str) -> Any:
    """The reverse of `to_stored`."""
    if f'{{"{_MARK}' not in text:
        return json.loads(text)
    return json.loads(text, object_hook=_stored_form)


def _set(items: Sequence[Any]) -> SetOf:
    return SetOf(sorted(items, key=rank))


def _named_tuple(written: Sequence[Any]) -> NamedTupleOf:
    name, items = written
    made = NamedTupleOf(items)
    made.name = str(name)
    return made


def _map(pairs: Sequence[Any]) -> dict[str, Any]:
    return {as_key(key): value for key, value in sorted(pairs, key=lambda pair: rank(pair[:1]))}


def _object(rows: Sequence[Any]) -> Snapshot:
    """The snapshot for a table of objects from the wire. Raises ValueError if a link leads out of the table."""

    def is_misplaced(part: Any) -> bool:
        if isinstance(part, Ref):
            return type(part.row) is not int or not 0 <= part.row < len(rows)
        return isinstance(part, Snapshot)

    table = []
    for name, text, has_own_text, variant, fields in rows:
        named = {str(field): item if _is_shallow(item, _DEEPEST_FIELD) else repr(item) for field, item in fields}
        table.append(
            ObjectRow(str(name), None if text is None else str(text), bool(has_own_text), bool(variant), named)
        )
    if not table or any(holds(row.fields, is_misplaced) for row in table):
        raise ValueError("not a table of objects")
    return snapshot(tuple(table))


# Sets and maps are sorted, so that neither the language nor the kind of set or map shows.
_FROM_A_PROGRAM: dict[str, Callable[[Any], Any]] = {
    "tuple": TupleOf,
    "named": _named_tuple,
    "set": _set,
    "map": _map,
    "object": _object,
    "ref": Ref,
}


def _named_form(written: dict[str, Any]) -> Any:
    ((name, content),) = written.items()
    return _FROM_A_PROGRAM[name](content)


_FROM_A_FILE: dict[str, Callable[[Any], Any]] = {
    **_FROM_A_PROGRAM,
    "dict": dict,
    "new": lambda made: New(made[0], tuple(made[1])),
}


def _stored_form(written: dict[str, Any]) -> Any:
    name = next(iter(written), "")
    is_a_form = len(written) == 1 and name.startswith(_MARK) and name[1:] in _FROM_A_FILE
    return _FROM_A_FILE[name[1:]](written[name]) if is_a_form else written


def _is_shallow(value: Any, deepest: int) -> bool:
    level = [value]
    for _ in range(deepest):
        level = [part for item in level if isinstance(item, list | dict) for part in parts(item)]
        if not level:
            return True
    return False
