"""A hand-in as it is compared: whose it is, and its files as tokens."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from grader.base.values.grade import Grade
from grader.base.values.submission import Origin, Source, Submission
from grader.base.values.token import Unit
from grader.classroom.platforms.registry import platform
from grader.engine.languages.protocol import language

_LARGEST_TEAM = 6

TokenRun = tuple[str, ...]
"""The texts of some tokens in a row."""


@dataclass(frozen=True)
class Work:
    """One student's source files. Work of the same `group` is meant to be alike. `past` work is an earlier term's."""

    student: str
    sources: tuple[Source, ...]
    group: str | None = None
    past: bool = False
    entries: Mapping[str, str | None] = field(default_factory=dict, compare=False)
    """The file that was judged for each of the assignment's programs, where that is known."""

    @property
    def party(self) -> tuple[str, str]:
        """A key that the members of a group share, and nobody else."""
        return ("group", self.group) if self.group else ("student", self.student)


def works_of(rows: Iterable[Submission | Grade]) -> list[Work]:
    """The work of each student who handed in some source."""
    hand_ins = [row for row in rows if row.sources and row.origin.is_a_hand_in]
    sizes = Counter(row.origin.group for row in hand_ins)
    return [
        Work(row.student, row.sources, _team(row.origin, sizes[row.origin.group]), entries=_entries(row))
        for row in hand_ins
    ]


def _entries(row: Submission | Grade) -> dict[str, str | None]:
    return {part.program: part.entry for part in row.parts if part.groups} if isinstance(row, Grade) else {}


def _team(origin: Origin, hand_ins_of_group: int) -> str | None:
    """The group that worked together. A roster's group may instead be a tutorial's, whose students work alone."""
    source = platform(origin.platform)
    if source.has_a_row_for_each_member and origin.files:
        return origin.files[0]
    stated_for_this_assignment = origin.members is not None or source.groups_are_teams
    return origin.group if stated_for_this_assignment and hand_ins_of_group <= _LARGEST_TEAM else None


def own_texts(work: Work, given: Sequence[Source]) -> frozenset[str]:
    """The evenly spaced text of each file that is neither empty nor given. Hand-ins are identical if these agree."""
    no_work = {"", *(evenly_spaced(source.text) for source in given)}
    return frozenset(evenly_spaced(source.text) for source in work.sources) - no_work


def evenly_spaced(text: str) -> str:
    return " ".join(text.split())


def read_units(sources: Sequence[Source], given: Sequence[Source] = ()) -> dict[Source, list[Unit] | None]:
    """The tokens of each file, or None for one that cannot be parsed.

    The `given` files are read along, so that a call into one looks the same whether it was handed in or not.
    """
    file_names = {PurePosixPath(source.path).name for source in sources}
    missing = [source for source in given if PurePosixPath(source.path).name not in file_names]
    units: dict[Source, list[Unit] | None] = {}
    for name in sorted({source.language for source in sources}):
        own = [source for source in sources if source.language == name]
        beside = [source for source in missing if source.language == name]
        units.update(zip(own, language(name).tokens([*own, *beside]), strict=False))
    return units


def runs_in(texts: Sequence[str], length: int) -> Iterator[TokenRun]:
    """Every run of `length` tokens in a row, in order."""
    return zip(*(texts[start:] for start in range(length)), strict=False)
