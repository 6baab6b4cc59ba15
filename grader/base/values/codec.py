"""Turning frozen values into JSON data and back, by their type hints.

pydantic could do this, but a students' bundle has no pydantic, and it must read its stored assignment. So this module
needs only the standard library.

    form = codec(Limits)
    data = form.dump(Limits(cpu=2))    # {"cpu": 2, "wall": 10, ...}
    form.load(data) == Limits(cpu=2)
"""

import base64
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from grader.base.values.call_values import from_stored, to_stored


@dataclass(frozen=True)
class Codec:
    """The two functions that turn one type into JSON data and back.

    `load` raises TypeError or ValueError on data of another shape, and passes over keys that it does not know.
    """

    dump: Callable[[Any], Any]
    load: Callable[[Any], Any]


@cache
def codec(kind: Any) -> Codec:
    """The codec for a type hint. A union must be `X | None`. A sequence has one type of item, and loads as a tuple."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        # As JSON text, since a program may take or return NaN, which strict JSON cannot hold.
        return Codec(to_stored, from_stored)
    if kind is float:
        return Codec(_number, _number)
    if kind is Fraction:
        return Codec(str, Fraction)
    if kind is bytes:
        return Codec(lambda value: base64.b64encode(value).decode(), base64.b64decode)
    if kind in (str, int, bool):
        return Codec(kind, lambda data: expect(data, kind))
    if is_dataclass(kind):
        return _record(kind)
    if origin is Literal:
        return Codec(str, lambda data: parts[parts.index(data)])
    if origin in (Union, UnionType):
        (inner,) = (codec(part) for part in parts if part is not NoneType)
        return Codec(lambda v: None if v is None else inner.dump(v), lambda d: None if d is None else inner.load(d))
    if origin in (Mapping, dict):
        inner = codec(parts[1])
        return Codec(
            lambda value: {key: inner.dump(item) for key, item in value.items()},
            lambda data: {key: inner.load(item) for key, item in expect(data, dict).items()},
        )
    inner = codec(parts[0])
    length = len(parts) if origin is tuple and ... not in parts else None
    return Codec(lambda value: list(map(inner.dump, value)), lambda data: tuple(map(inner.load, _list(data, length))))


def stored_as(key: str, form: Codec) -> dict[str, Any]:
    """The metadata of a field that is stored under another key, and in another form, than its own."""
    return {"key": key, "codec": form}


def _record(kind: Any) -> Codec:
    """The codec of a dataclass, as a JSON object. A field whose default is None is left out while it is None."""
    hints = get_type_hints(kind)
    keys = {field.name: field.metadata.get("key", field.name) for field in fields(kind)}
    names = {key: name for name, key in keys.items()}
    codecs = {field.name: field.metadata.get("codec") or codec(hints[field.name]) for field in fields(kind)}
    optional = {field.name for field in fields(kind) if field.default is None}

    def dump(value: Any) -> dict[str, Any]:
        data = {}
        for name, key in keys.items():
            item = getattr(value, name)
            if item is not None or name not in optional:
                data[key] = codecs[name].dump(item)
        return data

    def load(data: Any) -> Any:
        values = {}
        for key, item in expect(data, dict).items():
            if key in names:
                values[names[key]] = codecs[names[key]].load(item)
        return kind(**values)

    return Codec(dump, load)


def expect(data: Any, kind: type) -> Any:
    """The data itself, if it has exactly this type. Raises TypeError otherwise."""
    if type(data) is not kind:
        raise TypeError(f"{data!r:.40} stands where a {kind.__name__} belongs")
    return data


def _list(data: Any, length: int | None) -> Any:
    if length not in (None, len(expect(data, list))):
        raise ValueError(f"{data!r:.40} should hold {length} values")
    return data


def _number(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not math.isfinite(value):
        raise TypeError(f"{value!r:.40} stands where a number belongs")
    return int(value) if value == int(value) else value
