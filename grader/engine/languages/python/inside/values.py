"""Reading and writing the wire form of values, which grader.base.values.call_values defines."""

import sys

# This is collections.abc without the rest of collections. Python has always loaded it by now.
from _collections_abc import Mapping

# The json package imports re, which takes longer than most cases do. Its scanner alone takes no time.
from _json import make_scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# Going through an object of the student's own could use it up.
_STANDARD = ("builtins", "collections", "array", "itertools")
# An object with a text of its own is compared by that, so its fields are left out if they hold more values than this.
_MOST_BEHIND_A_TEXT = 2000


class _ScannerSettings:
    strict = True
    object_hook = object_pairs_hook = None
    parse_int = int
    parse_float = parse_constant = float


_scan = make_scanner(_ScannerSettings)  # type: ignore[arg-type]


def read_value(text: str) -> "Any":
    """Parses a value's JSON. Its sets, maps, tuples and objects are still dicts, which `built` turns into values."""
    return _scan(text, 0)[0]


def built(value: "Any", class_named: "Callable[[str], Any]", frozen: bool = False) -> "Any":
    """Turns what `read_value` gave into a Python value.

    A `frozen` one must be hashable, to go into a set or be a key.
    """
    if type(value) is list:
        return [built(item, class_named) for item in value]
    if type(value) is not dict:
        return value
    ((form, content),) = value.items()
    if form == "new":
        return class_named(content[0])(*built(content[1], class_named))
    if form == "map":
        return {built(key, class_named, True): built(item, class_named) for key, item in content}
    if form == "tuple":
        return tuple(built(item, class_named, frozen) for item in content)
    items = [built(item, class_named, True) for item in content]
    return frozenset(items) if frozen else set(items)


def write_value(value: object, is_result: bool = True) -> str:
    """The wire form of a value. Writing an iterator uses it up, so that is done only if it `is_result`."""
    if type(value) is int and abs(value) < 1 << 64:
        return str(value)
    import json

    try:
        return json.dumps(_plain(value, None, is_result))
    except Exception:
        return json.dumps(_opaque(value))


def _plain(value: "Any", table: "_Table | None", is_result: bool = False) -> object:
    """Turns a value into what `json` can write.

    `table` is that of the object which holds the value in a field, if any.
    """
    kind = type(value)
    if table:
        table.count_one()
    if hasattr(kind, "__members__"):
        return value.name
    if value is None or isinstance(value, str | int | float):
        return value
    if kind.__module__.partition(".")[0] == "numpy" and hasattr(kind, "tolist"):
        return _plain(value.tolist(), table)

    def each(items: "Any") -> list[object]:
        return [_plain(item, table, is_result) for item in items]

    if isinstance(value, Mapping):
        return {"map": [each(pair) for pair in value.items()]}
    if isinstance(value, set | frozenset | type({}.keys())):
        return {"set": each(value)}
    if isinstance(value, tuple):
        return {"named": [kind.__name__, each(value)]} if hasattr(kind, "_fields") else {"tuple": each(value)}
    if isinstance(value, list) or (kind.__module__ in _STANDARD and hasattr(kind, "__iter__")):
        return each(value) if is_result or hasattr(kind, "__len__") else _opaque(value)
    if kind.__module__ == "decimal":
        return float(value)
    if _is_from_the_library(kind):
        is_a_function_in_a_field = table and callable(value)
        return str(value) if has_text(value) and not is_a_function_in_a_field else _opaque(value)
    return table.link(value) if table else _object(value)


def _object(value: object) -> object:
    """The wire form of a student's object: its table of fields, or just its own text if that table is too large."""
    if not _has_own_text(value):
        return _Table(value, most=None).written()
    try:
        return _Table(value, _MOST_BEHIND_A_TEXT).written()
    except Exception:
        return str(value)


class _Table:
    """An object, and all those that its fields lead to. Each is written once, and is linked to by its row."""

    def __init__(self, first: object, most: "int | None") -> None:
        self._objects, self._rows, self._room = [first], {id(first): 0}, most

    def count_one(self) -> None:
        if self._room is not None:
            self._room -= 1
            if self._room < 0:
                raise OverflowError

    def link(self, value: object) -> object:
        if id(value) not in self._rows:
            self._rows[id(value)] = len(self._objects)
            self._objects.append(value)
        return {"ref": self._rows[id(value)]}

    def written(self) -> object:
        # The list of objects grows as it is gone through.
        return {"object": [self._row(value) for value in self._objects]}

    def _row(self, value: object) -> list[object]:
        kind, first = type(value), self._objects[0]
        # One text stands for the whole table. Those of a chain's links would each go through the rest of the chain.
        has_own_text = _has_own_text(value) and (value is first or not _has_own_text(first))
        text = None
        if has_own_text or (value is first and has_text(value)):
            text = _text(value, has_own_text)
        variant = not all(map(_is_from_the_library, kind.__bases__))
        fields = [[name, _plain(item, self)] for name, item in _fields(value)]
        return [kind.__name__, text, has_own_text and text is not None, variant, fields]


def _text(value: object, is_own: bool) -> "str | None":
    try:
        return str(value)
    except RecursionError:
        return None
    except Exception:
        return _opaque(value) if is_own else None


def _fields(value: object) -> "list[tuple[str, object]]":
    """An object's fields, in the order in which they were set.

    Those that are named like the constructor's parameters take the order of the parameters.
    """
    held = dict(getattr(value, "__dict__", {}))
    for owner in reversed(type(value).__mro__):
        for name, member in vars(owner).items():
            if type(member).__name__ == "member_descriptor" and name[:2] != "__" and hasattr(value, name):
                held[name] = getattr(value, name)
    # Python keeps the field __size of a Stack as _Stack__size.
    fields = [(name.partition("__")[2] or name if name[:1] == "_" else name, item) for name, item in held.items()]
    code = getattr(type(value).__init__, "__code__", None)
    parameters = [squash(name) for name in code.co_varnames[: code.co_argcount]] if code else []
    places = [place for place, (name, _) in enumerate(fields) if squash(name) in parameters]
    in_order = sorted((fields[place] for place in places), key=lambda field: parameters.index(squash(field[0])))
    for number, place in enumerate(places):
        fields[place] = in_order[number]
    return fields


def squash(name: str) -> str:
    return name.replace("_", "").lower()


def _is_from_the_library(kind: type) -> bool:
    if kind.__module__.partition(".")[0] not in sys.stdlib_module_names or kind.__name__ == "SimpleNamespace":
        return False
    # A student's module may have the name of one in the library, such as queue.
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    return not file or file.startswith((sys.base_prefix, sys.base_exec_prefix))


def _opaque(value: object) -> str:
    return f"<{type(value).__name__} object>"


def has_text(value: object) -> bool:
    """Whether the value's class has a `__str__` or a `__repr__` other than the default."""
    kind: Any = type(value)
    return kind.__str__ is not object.__str__ or kind.__repr__ is not object.__repr__


def _has_own_text(value: object) -> bool:
    """Whether the value has a text that someone wrote. That of a dataclass or a namespace only lists its fields."""
    kind: Any = type(value)
    is_generated = hasattr(kind, "__dataclass_fields__") and hasattr(kind.__repr__, "__wrapped__")
    if is_generated or kind.__name__ == "SimpleNamespace":
        return kind.__str__ is not object.__str__
    return has_text(value)
