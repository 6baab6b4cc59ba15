"""Choosing a course's tests by their names, as in "test_ring.py::test_add*"."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.base.errors import suggest
from grader.base.keys.document import quote
from grader.base.values.case import BadInput
from grader.base.values.written import stands_for

_EVERY_TEST = "*"
_TAKEN = "\0"
"""The mark before a pattern that belongs to a more hidden group. No assignment file can hold this character."""


def best_fitting(patterns: Iterable[str], names: Sequence[str]) -> str | None:
    """The most specific of the patterns that fit one of a test's names, or None. The first wins a tie."""
    fitting = [pattern for pattern in patterns if any(stands_for(pattern, name) for name in names)]
    return max(fitting, key=lambda pattern: ("*" not in pattern, len(pattern.replace("*", ""))), default=None)


def files_and_pattern(entry: str) -> tuple[str, str]:
    """Splits an entry such as "test_ring.py::test_add*". One with no pattern stands for every test."""
    files, _, pattern = entry.partition("::")
    return files.strip(), pattern.strip() or _EVERY_TEST


def taken_by_a_hidden_group(path: Path, pattern: str) -> str:
    """An entry that leaves these tests out of a group, unless one of its own patterns is more specific."""
    return f"{path}::{_TAKEN}{pattern}"


def is_taken(entry: str) -> bool:
    return _TAKEN in entry


class ChosenTests:
    """Tells which of a file's tests belong to a group.

    It remembers the names that it was asked about, so that it can refuse a pattern that fits none of them.
    """

    def __init__(self) -> None:
        self._own: dict[str, list[str]] = {}
        self._taken: dict[str, list[str]] = {}
        self._names: dict[str, None] = {}

    def add(self, file: str, pattern: str) -> None:
        (self._taken if is_taken(pattern) else self._own).setdefault(file, []).append(pattern.removeprefix(_TAKEN))

    def has(self, file: str, names: Sequence[str]) -> bool:
        """Whether the test with these names belongs to the group."""
        self._names |= dict.fromkeys(names)
        is_named = best_fitting(self._own.get(file, [_EVERY_TEST]), names) is not None
        return is_named and not self.is_anothers(file, names)

    def is_anothers(self, file: str, names: Sequence[str]) -> bool:
        """Whether the test belongs to a group that is more hidden than this one."""
        taken = self._taken.get(file, [])
        return best_fitting([*taken, *self._own.get(file, [])], names) in taken

    def refuse_unused_patterns(self) -> None:
        for file, patterns in self._own.items():
            for pattern in set(patterns) - {_EVERY_TEST}:
                if not best_fitting([pattern], list(self._names)):
                    plain = [name for name in self._names if name.isidentifier()] or list(self._names)
                    raise BadInput(f"{quote(pattern)} fits no test in {file}. {suggest(pattern, plain[:40])}")
