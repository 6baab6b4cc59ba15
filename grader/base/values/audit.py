"""What `grader audit` found: the wrong programs that an assignment's cases fail to catch."""

from dataclasses import dataclass
from typing import Literal

from grader.base.values.edit import Edit

Idleness = Literal["nothing", "echo", "commonest", "starter"]
"""What a program does in place of the task: nothing, echo its input, give the commonest answer, or be the starter."""


@dataclass(frozen=True)
class IdleScore:
    """The score of a program that does none of the task. `earned` has the titles of the tiers that gave it points."""

    does: Idleness
    score: float
    earned: tuple[str, ...] = ()


@dataclass(frozen=True)
class Witness:
    """A case that the model passes and a mutant fails. `example` is its input as the assignment file would list it."""

    group: str
    label: str
    example: str


@dataclass(frozen=True)
class Survivor:
    """A mutant that passes every scored case, with its line before and after the edit.

    `searched` is false if time ran out before the search for a `witness` was done.
    """

    edit: Edit
    before: str
    after: str
    witness: Witness | None = None
    searched: bool = True
    had_fresh_cases: bool = True
    """False if there was no case beyond the scored ones to try it on, so that nothing is known of it."""


@dataclass(frozen=True, kw_only=True)
class Audit:
    """The outcome of an audit: what idle programs score, and which mutants of the model survive.

    `tried` counts the mutants that compiled and ran. `model` is None where the assignment has no model program.
    `only_group` is true where the file has one unnamed group, so that a suggested example goes straight under "cases".
    """

    max_score: float
    idle: tuple[IdleScore, ...]
    model: str | None = None
    tried: int = 0
    untried: tuple[Edit, ...] = ()
    survivors: tuple[Survivor, ...] = ()
    fresh_cases: int = 0
    only_group: bool = False

    @property
    def caught(self) -> int:
        return self.tried - len(self.survivors)

    @property
    def undecided(self) -> tuple[Survivor, ...]:
        return tuple(one for one in self.survivors if not one.had_fresh_cases)

    @property
    def passed(self) -> bool:
        return not any(idle.score for idle in self.idle) and not any(one.witness for one in self.survivors)
