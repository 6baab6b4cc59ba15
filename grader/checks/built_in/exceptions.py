"""Which exceptions stand for which, within Java or Python and between them."""

import builtins
import re

_ANY = ("any", "Exception", "Throwable")
_JAVA_PARENTS = {
    "NumberFormatException": "IllegalArgumentException",
    "ArrayIndexOutOfBoundsException": "IndexOutOfBoundsException",
    "StringIndexOutOfBoundsException": "IndexOutOfBoundsException",
    "InputMismatchException": "NoSuchElementException",
    "FileNotFoundException": "IOException",
    "NoSuchFileException": "IOException",
}
_IN_PYTHON = {
    "IllegalArgumentException": ("ValueError",),
    "NumberFormatException": ("ValueError",),
    "InputMismatchException": ("ValueError",),
    "IllegalStateException": ("RuntimeError", "ValueError", "IndexError"),
    "RuntimeException": ("RuntimeError",),
    "IndexOutOfBoundsException": ("IndexError",),
    "EmptyStackException": ("IndexError",),
    "NoSuchElementException": ("LookupError", "IndexError", "KeyError", "StopIteration"),
    "ArithmeticException": ("ArithmeticError", "ZeroDivisionError", "OverflowError"),
    "NullPointerException": ("TypeError", "AttributeError"),
    "ClassCastException": ("TypeError",),
    "UnsupportedOperationException": ("NotImplementedError",),
    "FileNotFoundException": ("FileNotFoundError",),
    "NoSuchFileException": ("FileNotFoundError",),
    "IOException": ("OSError",),
    "StackOverflowError": ("RecursionError",),
}
KNOWN = (*_ANY, *_JAVA_PARENTS, *_IN_PYTHON, *(name for name in dir(builtins) if name.endswith("Error")))


def simple_name(kind: str) -> str:
    return re.split(r"[.$]", kind)[-1]


def known_as(wanted: str, language: str) -> str:
    """What to ask of a student who writes this language: ValueError, say, for IllegalArgumentException."""
    wanted = simple_name(wanted)
    if wanted == "any":
        return "an exception"
    if language == "python":
        counterparts = _IN_PYTHON.get(wanted) or _IN_PYTHON.get(_JAVA_PARENTS.get(wanted, ""), (wanted,))
        return counterparts[0]
    if language == "java":
        return next((kind for kind, counterparts in _IN_PYTHON.items() if counterparts[0] == wanted), wanted)
    return wanted


def may_descend(thrown: str) -> bool:
    """Whether it is the program's own, so that only its source tells what it extends."""
    return not thrown.startswith("java.") and thrown not in dir(builtins)


def stands_for(thrown: str, wanted: str) -> bool:
    """Whether it is the wanted exception, a well-known subclass of it, or its counterpart in the other language."""
    thrown, wanted = simple_name(thrown), simple_name(wanted)
    if wanted in _ANY or (wanted == "RuntimeException" and thrown.endswith("Exception")):
        return True
    counterparts = _IN_PYTHON.get(wanted) or _IN_PYTHON.get(_JAVA_PARENTS.get(wanted, ""), ())
    return any(
        _stem(kind) == _stem(wanted) or kind in counterparts or wanted in _IN_PYTHON.get(kind, ())
        for kind in _lineage(thrown)
    )


def _lineage(kind: str) -> list[str]:
    if isinstance(built_in := getattr(builtins, kind, None), type):
        return [parent.__name__ for parent in built_in.__mro__]
    return [kind, _JAVA_PARENTS.get(kind, kind)]


def _stem(kind: str) -> str:
    """An assignment's own OverdrawnException is OverdrawnError in Python."""
    return kind.removesuffix("Exception").removesuffix("Error") or kind
