"""Values as an assignment writes them, in its YAML or in a generator: `{"set": [1, 2]}` and the like."""

import re
from collections.abc import Mapping
from typing import Any

from grader.base.errors import suggest
from grader.base.text import one_line, shorten
from grader.base.values.call_values import is_finite_number, rank
from grader.base.values.case import BadInput
from grader.base.values.forms import New, SetOf, TupleOf

FORMS = ("tuple", "set", "map", "object")
_MOST_NESTED_OBJECTS = 100
_CLASS_NAME = re.compile(r"(?!\d)[\w$]+(?:\.(?!\d)[\w$]+)*")


def as_argument(value: Any, objects_around: int = 0) -> Any:
    """Checks an argument of a call, and puts it in types that print alike in every process. Raises BadInput.

    A generator may give Python's own sets and dicts. Its tuples count as lists, as they always have: a program that
    sorts its argument would crash on a tuple. For a real one it writes `{"tuple": [1, 2]}`.
    """
    if isinstance(value, str) and "\0" in value:
        raise BadInput("an argument cannot hold the control code NUL. Delete it.")
    if value is None or type(value) in (str, bool) or is_finite_number(value):
        return value
    if isinstance(value, TupleOf):
        return TupleOf(_items(value, "tuple", objects_around))
    if isinstance(value, SetOf | set | frozenset):
        return _set(list(value), objects_around)
    if isinstance(value, list | tuple):
        return [as_argument(item, objects_around) for item in value]
    if isinstance(value, New):
        return _object(value.name, value.args, objects_around)
    if isinstance(value, Mapping):
        if isinstance(value, _Map) or not names_a_form(value):
            return _map(value, objects_around)
        return _named(value, objects_around)
    kinds = "a finite number, text, a boolean, None, a list, a set or a dict"
    raise BadInput(f'an argument must be {kinds}, not "{shorten(one_line(repr(value)), 120)}".')


class _Map(dict[Any, Any]):
    """A map that has been read, so that a key such as "set" is not taken for a form when it is checked again."""


def names_a_form(written: Mapping[Any, Any]) -> bool:
    """Whether the mapping stands for a tuple, set, map or object, as `{"set": [1, 2]}` does."""
    keys = set(written)
    return keys == {"object", "new"} or (len(keys) == 1 and keys <= set(FORMS))


def no_form(written: Mapping[Any, Any]) -> str:
    """The message for a mapping in the YAML that names no form."""
    for form in FORMS:
        if form in written:
            allowed = ("object", "new") if form == "object" else (form,)
            stray = next(key for key in written if key not in allowed)
            return f'"{stray}" does not belong beside "{form}". {suggest(stray, allowed)}'
    advice = suggest(next(iter(written), ""), FORMS)
    if not advice.startswith("Did"):
        advice = 'Write "{map: {a: 1}}", "{set: [1, 2]}", "{tuple: [1, 2]}" or "{object: Item, new: [brick, 4]}".'
        advice += " If it is text, put it in quotes."
    return f"a value in braces must name its form. {advice}"


def _named(written: Mapping[Any, Any], objects_around: int) -> Any:
    if "object" in written:
        args = written.get("new", [])
        return _object(written["object"], args if isinstance(args, list | tuple) else [args], objects_around)
    ((form, content),) = written.items()
    if form == "tuple":
        return TupleOf(_items(content, form, objects_around))
    if form == "set":
        return _set(content, objects_around)
    return _map(content, objects_around)


def _items(content: Any, form: str, objects_around: int) -> list[Any]:
    if not isinstance(content, list | tuple | set | frozenset):
        raise BadInput(f'"{form}" needs a list of its items, as in "{{{form}: [1, 2]}}".')
    return [as_argument(item, objects_around) for item in content]


def _set(content: Any, objects_around: int) -> SetOf:
    distinct = dict.fromkeys(map(_frozen, _items(content, "set", objects_around)))
    return SetOf(sorted(distinct, key=rank))


def _map(content: Any, objects_around: int) -> _Map:
    pairs = list(content.items()) if isinstance(content, Mapping) else content
    if not isinstance(pairs, list | tuple) or not all(map(_is_pair, pairs)):
        raise BadInput('"map" needs keys and values, as in "{map: {a: 1}}", or pairs, as in "{map: [[a, 1]]}".')
    return _Map((_frozen(as_argument(key, objects_around)), as_argument(item, objects_around)) for key, item in pairs)


def _is_pair(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2


def _frozen(value: Any) -> Any:
    """The value as an item of a set or a key. A list becomes a tuple, since Python allows no list there."""
    if isinstance(value, dict):
        raise BadInput("a map can be neither an item of a set nor a key. Use a tuple.")
    if isinstance(value, list) and not isinstance(value, SetOf):
        return TupleOf(map(_frozen, value))
    return value


def _object(name: Any, args: Any, objects_around: int) -> New:
    if not isinstance(name, str) or not _CLASS_NAME.fullmatch(name):
        raise BadInput('"object" needs the name of a class, as in "{object: Item, new: [brick, 4]}".')
    if objects_around == _MOST_NESTED_OBJECTS:
        raise BadInput(f"objects are nested over {_MOST_NESTED_OBJECTS} deep. Build a longer chain with calls.")
    return New(str(name), tuple(as_argument(arg, objects_around + 1) for arg in args))
