"""The ids of tests, as grader.engine.kinds.unit_tests.exchange describes them."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from enum import Enum

_DEEPEST = 6


class Ids:
    """Gives each run of a test its id.

    `is_the_tests_own` tells whether a class is defined by the course, and so is the same for every student.
    """

    def __init__(self, is_the_tests_own: Callable[[type], bool]) -> None:
        self._is_the_tests_own = is_the_tests_own
        self._runs: Counter[tuple[str, str]] = Counter()

    def next(self, file: str, function: str, given: dict[str, object]) -> str:
        self._runs[file, function] += 1
        id = f"{function}#{self._runs[file, function]}"
        return f"{id}={zlib.crc32(self._spelt(given, 0).encode(errors='replace')):x}" if given else id

    def _spelt(self, value: object, depth: int) -> str:
        """A text for a value that is the same in every process.

        It runs no code of the student's, so all the student's objects get the same text.
        """
        kind = type(value)
        if kind in (type(None), bool, int, float, complex, str, bytes, range):
            return hex(value) if type(value) is int else repr(value)
        if isinstance(value, Enum):
            return value.name
        if depth < _DEEPEST and isinstance(value, list | tuple | set | frozenset | dict):
            if kind.__module__ == "builtins" or self._is_the_tests_own(kind):
                parts = [self._spelt(one, depth + 1) for one in (value.items() if isinstance(value, dict) else value)]
                return str(parts if isinstance(value, list | tuple) else sorted(parts))
        elif depth < _DEEPEST and self._is_the_tests_own(kind):
            return self._spelt(getattr(value, "__dict__", None), depth + 1)
        return "?"


def as_asked(here: Iterable[str], asked: Iterable[str]) -> dict[str, str]:
    """For each of the ids `here` that is asked for, the id under which it was asked for.

    Ids are matched whole if they can be, then by function and arguments, and last by place.
    """
    found: dict[str, str] = {}
    ways: list[Callable[[str], object]] = [str, lambda id: (id.rpartition("#")[0], id.rpartition("=")[2]), place_in]
    free, open = dict.fromkeys(here), list(asked)
    for gist in ways:
        by_gist = {gist(id): id for id in reversed(free)}
        for wanted in list(open):
            id = by_gist.pop(gist(wanted), None)
            if id:
                found[id] = wanted
                del free[id]
                open.remove(wanted)
    return found


def place_in(id: str) -> str:
    """The id without the hash of what its run is given."""
    function, _, rest = id.rpartition("#")
    return f"{function}#{rest.partition('=')[0]}"
