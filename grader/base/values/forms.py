"""The types for the values of a call that JSON lacks: tuples, sets, maps' keys and objects. See `call_values`.

Most extend the plain type that they count as, so a checker may treat a set as a sorted list, and an object as its text.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

SCALARS = frozenset({type(None), bool, int, float, str})
OPTIONAL = "java.util.Optional"
"""The class of a snapshot that stands for the value in its one field: Java's Optional, OptionalInt and their kin."""


class TupleOf(list[Any]):
    """A tuple, held as a list. It also equals the real tuple of its items, and like that can be a map's key."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | tuple) and list(self) == list(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))


class NamedTupleOf(TupleOf):
    """A tuple that came from a class of named tuples, which is Python's record. `name` is that class's."""

    name: str


class SetOf(list[Any]):
    """A set, held as a list of its items in ascending order."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self)) + "}" if self else "set()"


class Key(str):
    """A key of a returned map that is not text. It reads as its JSON, like the keys in a solver's result."""

    value: Any


def as_key(value: Any) -> str:
    """The value as a key of a returned map: text as it is, and anything else as a `Key`."""
    if isinstance(value, str):
        return value
    key = Key(json.dumps(value, default=repr))
    key.value = value
    return key


def real_key(key: Any) -> Any:
    """The reverse of `as_key`."""
    return key.value if isinstance(key, Key) else key


@dataclass(frozen=True)
class New:
    """An object as the assignment gives it: the name of its class, and the arguments of its constructor."""

    name: str
    args: tuple[Any, ...] = ()

    def __hash__(self) -> int:
        return hash(repr(self))


@dataclass(frozen=True)
class Ref:
    """A link from a field to the object in this row of the same table."""

    row: int


class ObjectRow(NamedTuple):
    """One object. Its `text` is its class's own, or else the one that a record or a dataclass is given.

    A `variant` extends another type of the program, as Circle does Shape, so its class is a part of its value.
    """

    name: str
    text: str | None
    has_own_text: bool
    variant: bool
    fields: dict[str, Any]


class Snapshot(str):
    """An object as a program left it. It reads as its text, and `fields` gives its fields by name.

    It is a row in a table of all the objects that it leads to, so that no cycle or long chain of links nests anything.
    The list 1 -> 2 is two rows: Node with {"value": 1, "next": Ref(1)}, and Node with {"value": 2, "next": None}.
    """

    table: tuple[ObjectRow, ...]
    at: int

    @property
    def row(self) -> ObjectRow:
        return self.table[self.at]

    @property
    def fields(self) -> dict[str, Any]:
        return {name: _linked(value, self.table) for name, value in self.row.fields.items()}

    @property
    def identity(self) -> tuple[int, int]:
        return id(self.table), self.at

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Snapshot) and not self.row.has_own_text:
            return self.at == other.at and repr(self) == repr(other)
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def __repr__(self) -> str:
        """Shows only what the first comparison looks at, since the rest may hold an address or a time."""
        if self.row.has_own_text:
            return str.__repr__(self)
        return " ".join(repr(row.text) if row.has_own_text else f"{row.name}{row.fields}" for row in self.table)


def snapshot(table: tuple[ObjectRow, ...], at: int = 0) -> Snapshot:
    """The object in one row of a table."""
    row = table[at]
    if row.text is not None:
        made = Snapshot(row.text)
    elif row.fields or row.variant:
        made = Snapshot(f"{row.name}{row.fields}")
    else:
        made = Snapshot(f"<{row.name} object>")
    made.table, made.at = table, at
    return made


def _linked(value: Any, table: tuple[ObjectRow, ...]) -> Any:
    """The value with each `Ref` in it replaced by the snapshot that it points to."""
    if isinstance(value, Ref):
        return snapshot(table, value.row)
    if isinstance(value, list):
        return type(value)(_linked(item, table) for item in value)
    if isinstance(value, dict):
        return {as_key(_linked(real_key(key), table)): _linked(item, table) for key, item in value.items()}
    return value


def parts(value: Any) -> list[Any]:
    """The values directly inside a value. A snapshot's fields are not among them."""
    if isinstance(value, dict):
        return [*map(real_key, value), *value.values()]
    if isinstance(value, New):
        return list(value.args)
    return list(value) if isinstance(value, list | tuple) else []


def holds(value: Any, test: Callable[[Any], bool]) -> bool:
    """Whether the value, or one at any depth in it, passes the test. Scalars are not tested."""
    if type(value) in SCALARS:
        return False
    return test(value) or any(holds(part, test) for part in parts(value))


def is_object(value: Any) -> bool:
    return isinstance(value, New | Snapshot)


def is_plain(value: Any) -> bool:
    """Whether the value is made of scalars and lists alone, which JSON holds as they are."""
    if type(value) in (list, tuple):
        return SCALARS.issuperset(map(type, value)) or all(map(is_plain, value))
    return type(value) in SCALARS
