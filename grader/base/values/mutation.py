"""The two things that a worker may be asked to do with edits of a program, and its answers.

`TryMutant` asks whether the cases catch one edit of a right program. `FindRepair` asks for an edit that mends a wrong
one.
"""

from dataclasses import dataclass

from grader.base.values.case import InputMode
from grader.base.values.edit import Edit


@dataclass(frozen=True)
class RunProfile:
    """What is known of the unedited program's runs. Its mutants are run in the same way, and measured against it."""

    slowest: float = 0
    """The seconds that its longest case took."""
    cold: bool = False
    """Whether it needs a process for each case."""
    apart: bool = False
    """Whether its cases affect each other in the warm lane, unless they are kept apart there."""
    feeding: InputMode = "typed"
    """How it must be given its answers."""
    most_printed: int | None = None
    """The most characters that it prints on a case, if it is a right program."""


@dataclass(frozen=True)
class TryMutant:
    """A request to find out, within `seconds`, whether the program with this edit fails a case.

    With `witness`, the cases run smallest first, and a failure counts only once a fresh process has repeated it.
    """

    edit: Edit
    profile: RunProfile
    seconds: float
    witness: bool = False


@dataclass(frozen=True)
class MutantResult:
    """The answer to `TryMutant`. `caught_by` is the id of a case that the edited program fails."""

    builds: bool = True
    caught_by: str | None = None
    out_of_time: bool = False
    """Whether the time was up with no failure so far, and with cases still to run."""
    cases_run: int = 0
    was_stopped: bool = False
    """Whether the run that failed had passed a limit."""

    @property
    def failed(self) -> bool:
        return not self.builds or self.caught_by is not None


@dataclass(frozen=True)
class FindRepair:
    """A request for the first edit with which the program passes, after the first `skip` edits.

    `failed` has ids of cases that the unedited program fails.
    """

    failed: tuple[str, ...]
    seconds: float
    skip: int = 0
    away_from: Edit | None = None
    """Edits on the same line as this one are passed over."""


@dataclass(frozen=True)
class SearchResult:
    """The answer to `FindRepair`. In that many `seconds`, the search has `reached` that many edits of the `total`."""

    found: Edit | None = None
    profile: RunProfile = RunProfile()
    reached: int = 0
    total: int = 0
    seconds: float = 0

    @property
    def out_of_time(self) -> bool:
        return self.found is None and self.reached < self.total
