"""Frozen values to and from JSON data, by their type hints. Pydantic would cost `show` more than all its other work."""

import json
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints


@dataclass(frozen=True)
class Codec:
    """`load` raises TypeError or ValueError on data of another shape, and passes over keys that it does not know."""

    dump: Callable[[Any], Any]
    load: Callable[[Any], Any]


@cache
def codec(kind: Any) -> Codec:
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        # As JSON text, since a program may take or return NaN, which strict JSON cannot hold.
        return Codec(json.dumps, json.loads)
    if kind is float:
        return Codec(_number, _number)
    if kind in (str, int, bool):
        return Codec(kind, lambda data: expect(data, kind))
    if is_dataclass(kind):
        return _record(kind)
    if origin is Literal:
        return Codec(str, lambda data: parts[parts.index(data)])
    if origin in (Union, UnionType):
        (inner,) = (codec(part) for part in parts if part is not NoneType)
        return Codec(lambda v: None if v is None else inner.dump(v), lambda d: None if d is None else inner.load(d))
    if origin is Mapping:
        inner = codec(parts[1])
        return Codec(
            lambda value: {key: inner.dump(item) for key, item in value.items()},
            lambda data: {key: inner.load(item) for key, item in expect(data, dict).items()},
        )
    inner = codec(parts[0])
    length = len(parts) if origin is tuple and ... not in parts else None
    return Codec(lambda value: list(map(inner.dump, value)), lambda data: tuple(map(inner.load, _list(data, length))))


def _record(kind: Any) -> Codec:
    codecs = {name: codec(hint) for name, hint in get_type_hints(kind).items()}
    optional = {field.name for field in fields(kind) if field.default is None}

    def dump(value: Any) -> dict[str, Any]:
        items = ((name, getattr(value, name)) for name in codecs)
        return {name: codecs[name].dump(item) for name, item in items if item is not None or name not in optional}

    def load(data: Any) -> Any:
        return kind(**{name: codecs[name].load(item) for name, item in expect(data, dict).items() if name in codecs})

    return Codec(dump, load)


def expect(data: Any, kind: type) -> Any:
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
