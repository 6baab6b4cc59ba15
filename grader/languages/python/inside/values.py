"""Reading and writing the wire form of values, which grader.domain.values defines."""

# The json package imports re, which takes longer than most cases do. Its scanner alone takes no time.
from _json import make_scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Going through an object of the student's own could use it up.
_STANDARD = ("builtins", "collections", "array", "itertools")


class _ScannerSettings:
    strict = True
    object_hook = object_pairs_hook = None
    parse_int = int
    parse_float = parse_constant = float


_scan = make_scanner(_ScannerSettings)  # type: ignore[arg-type]


def read_value(text: str) -> "Any":
    return _scan(text, 0)[0]


def write_value(value: object) -> str:
    if type(value) is int and abs(value) < 1 << 64:
        return str(value)
    import json

    try:
        return json.dumps(_plain(value))
    except Exception:
        return json.dumps(f"<{type(value).__name__} object>")


def _plain(value: "Any") -> object:
    kind = type(value)
    if hasattr(kind, "__members__"):
        return value.name
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, dict):
        return {"map": [[_plain(key), _plain(item)] for key, item in value.items()]}
    if isinstance(value, set | frozenset | type({}.keys())):
        return {"set": list(map(_plain, value))}
    if isinstance(value, list | tuple) or (kind.__module__ in _STANDARD and hasattr(kind, "__iter__")):
        return list(map(_plain, value))
    if kind.__module__ == "decimal":
        return float(value)
    return str(value) if has_text(value) else f"<{kind.__name__} object>"


def has_text(value: object) -> bool:
    kind: Any = type(value)
    return kind.__str__ is not object.__str__ or kind.__repr__ is not object.__repr__
