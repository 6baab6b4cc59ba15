"""Trying edits of a program on the scored cases: what a worker is asked, and what it answers."""

from dataclasses import dataclass

from grader.domain.edit import Edit


@dataclass(frozen=True)
class Habits:
    """How the unedited program has to be run, and so its mutants too.

    `slowest` is its longest case, in seconds. A `cold` one needs a process for each case. With `input_ends`, it takes
    all of its input before it answers.
    """

    slowest: float = 0
    cold: bool = False
    input_ends: bool = False
    longest: int | None = None
    """The most characters that it prints on a case, if it is a right program."""


@dataclass(frozen=True)
class TryMutant:
    """Asks for the fate of one edit. It has none if that takes longer than `seconds`.

    With `witness`, the cases run smallest first, and a failure counts only once a fresh process has repeated it.
    """

    edit: Edit
    habits: Habits
    seconds: float
    witness: bool = False


@dataclass(frozen=True)
class FindRepair:
    """Asks for the first edit that passes, past `skip` of them. `failed` has ids of cases that the program fails."""

    failed: tuple[str, ...]
    seconds: float
    skip: int = 0
    away_from: Edit | None = None
    """Edits on the same line as this one are passed over."""


@dataclass(frozen=True)
class Fate:
    """`caught_by` is the id of a case that the edited program fails."""

    edit: Edit
    builds: bool = True
    caught_by: str | None = None

    @property
    def survived(self) -> bool:
        return self.builds and self.caught_by is None


@dataclass(frozen=True)
class Trial:
    """A search keeps only the fate of the edit that it found. It has `reached` that many edits of the `total`.

    `habits` are those that it saw, and `seconds` the time that it took.
    """

    fate: Fate | None = None
    habits: Habits = Habits()
    reached: int = 0
    total: int = 0
    seconds: float = 0
    cases_run: int = 0
    """By one mutant, until its fate was known or its time was up."""
