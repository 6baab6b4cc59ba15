"""The entries of the journal: one for each thing that a person did. None is ever changed.

An entry names the entries that it `replaces`, and those that nothing replaces are in force. So their order means
nothing, no clock decides between two people, and git can merge two copies by keeping the lines of both. If two people
mark one item, neither having seen the other's mark, both entries are in force, and the grade says so.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.base.values.grade import Seen


@dataclass(frozen=True)
class GivenPoints:
    """`out_of` is what the item was worth at the time. `sheet` is the name of the file that it was read from."""

    item: str
    points: float
    out_of: float
    comment: str = ""
    sheet: str | None = None


@dataclass(frozen=True)
class GivenComment:
    """It may take points `off` an `item` of the rubric. An edited comment keeps its `first_text`."""

    file: str
    line: int
    code: str
    text: str
    item: str | None = None
    off: float | None = None
    first_text: str | None = None

    @property
    def thread(self) -> tuple[str, int, str]:
        """The same for all the versions of one comment, whoever wrote or edited them."""
        return self.file, self.line, self.first_text or self.text


@dataclass(frozen=True)
class GivenExtension:
    until: str
    reason: str


@dataclass(frozen=True)
class GivenScore:
    """An override. It `follows` the student's others that its author could see, and let stand."""

    change: str
    extra_credit: bool
    saw: Seen
    follows: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Entry:
    """It holds one of the four things that can be given, or none if it only withdraws what it `replaces`.

    `hash` is the start of the submission's, as the author saw it. An entry that another `undoes` is as if it had never
    been made, so what it replaced is in force again.
    """

    student: str
    override: GivenScore | None = None
    mark: GivenPoints | None = None
    comment: GivenComment | None = None
    extension: GivenExtension | None = None
    reason: str | None = None
    author: str
    date: str
    hash: str
    id: str
    replaces: tuple[str, ...] = ()
    undoes: str | None = None


def not_undone(entries: Iterable[Entry]) -> list[Entry]:
    """Each once, oldest first."""
    distinct = {entry.id: entry for entry in entries}
    undone = {entry.undoes for entry in distinct.values()}
    kept = (entry for entry in distinct.values() if entry.id not in undone)
    return sorted(kept, key=lambda entry: (entry.date, entry.id))


def replacements(entries: Iterable[Entry]) -> dict[str, Entry]:
    """By the id of whatever is no longer in force, the entry that withdrew it."""
    return {gone: entry for entry in not_undone(entries) for gone in entry.replaces}


def in_force(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """By student, oldest first."""
    replaced = replacements(entries)
    return by_student(entry for entry in not_undone(entries) if entry.id not in replaced)


def by_student(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Without those that give nothing."""
    found: dict[str, list[Entry]] = {}
    for entry in entries:
        if entry.override or entry.mark or entry.comment or entry.extension:
            found.setdefault(entry.student, []).append(entry)
    return found
