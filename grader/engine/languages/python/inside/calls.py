"""Calling a student's method."""

from .values import has_text, squash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def invoke(subject: object, method: str, args: "list[Any]") -> object:
    """Calls the method of this name on an object or a module.

    Python's spelling of a Java method will do: snake case, `__str__` for toString, a property for a getter.
    """
    wanted, names = squash(method), dir(subject)
    found = [method] if method in names else [name for name in names if squash(name) == wanted]
    if not args:
        lacks_to_string = wanted == "tostring" and not found
        if lacks_to_string and has_text(subject):
            return str(subject)
        getter = _property(subject, found, wanted)
        if getter:
            return getattr(subject, getter)
    return getattr(subject, found[0] if found else method)(*args)


def _property(subject: object, found: list[str], wanted: str) -> str | None:
    names = found[:1] or [name for name in dir(subject) if wanted in (f"get{squash(name)}", f"is{squash(name)}")]
    return next((name for name in names if isinstance(getattr(type(subject), name, None), property)), None)
