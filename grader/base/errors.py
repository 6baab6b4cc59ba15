"""The ways in which grading fails without a student being at fault, and the "Did you mean" of their messages."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(Exception):
    """The call, or a file that it names, is wrong. The message says where, and how to mend it."""


class GraderFault(Exception):
    """The sandbox, toolchain, checker or disk failed. Whoever it touches gets `error`, never a score."""


class WriteFault(GraderFault, OSError):
    """Reports or an export could not be written. Callers may catch it as either of its parents."""


def suggest(word: str, known: Iterable[str]) -> str:
    """The sentence that follows an unknown name: the nearest known one, or else all of them."""
    names = {name.lower(): name for name in known}
    close = get_close_matches(word.lower(), names, n=1)
    if close:
        return f'Did you mean "{names[close[0]]}"?'
    return f"Choose from: {', '.join(names.values())}." if names else "There are none to choose from."
