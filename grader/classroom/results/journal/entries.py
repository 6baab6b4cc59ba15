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
    """A mark for a rubric item, which was worth `out_of` at the time. `sheet` names the file it came from, if any."""

    item: str
    points: float
    out_of: float
    comment: str = ""
    sheet: str | None = None


@dataclass(frozen=True)
class GivenComment:
    """A comment on a source line, which may take points `off` a rubric `item`. Edits keep its `first_text`."""

    file: str
    line: int
    code: str
    text: str
    item: str | None = None
    off: float | None = None
    first_text: str | None = None

    @property
    def thread(self) -> tuple[str, int, str]:
        """A key that is the same for all the versions of one comment, whoever wrote or edited them."""
        return self.file, self.line, self.first_text or self.text


@dataclass(frozen=True)
class GivenExtension:
    until: str
    reason: str


@dataclass(frozen=True)
class GivenScore:
    """An override, with what its author `saw` of the grade.

    `follows` has the ids of the student's other overrides that the author could see, and let stand.
    """

    change: str
    extra_credit: bool
    saw: Seen
    follows: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One line of the journal. It gives one of four things, or none if it only withdraws what it `replaces`.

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
    """The entries that have not been undone, each once, oldest first."""
    distinct = {entry.id: entry for entry in entries}
    undone = {entry.undoes for entry in distinct.values()}
    kept = (entry for entry in distinct.values() if entry.id not in undone)
    return sorted(kept, key=lambda entry: (entry.date, entry.id))


def replacements(entries: Iterable[Entry]) -> dict[str, Entry]:
    """For the id of each decision that is no longer in force, the entry that withdrew it."""
    return {gone: entry for entry in not_undone(entries) for gone in entry.replaces}


def in_force(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """Each student's entries that are neither undone nor replaced, oldest first."""
    replaced = replacements(entries)
    return by_student(entry for entry in not_undone(entries) if entry.id not in replaced)


def by_student(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Groups the entries by student, leaving out those that only withdraw or undo."""
    found: dict[str, list[Entry]] = {}
    for entry in entries:
        if entry.override or entry.mark or entry.comment or entry.extension:
            found.setdefault(entry.student, []).append(entry)
    return found
