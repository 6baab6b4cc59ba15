"""What an audit found."""

from dataclasses import dataclass
from typing import Literal

from grader.base.values.edit import Edit

Idleness = Literal["nothing", "echo", "commonest", "starter"]


@dataclass(frozen=True)
class IdleScore:
    """`earned` has the titles of the tiers that gave it points."""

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
    """A mutant that passes every scored case, with its line before and after. It is not `searched` if time ran out."""

    edit: Edit
    before: str
    after: str
    witness: Witness | None = None
    searched: bool = True


@dataclass(frozen=True, kw_only=True)
class Audit:
    """`tried` counts the mutants that compiled and ran. `model` is None where the assignment has no model program.

    Where the assignment file gives its `only_group` no name, examples go straight under "cases".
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
    def passed(self) -> bool:
        return not any(idle.score for idle in self.idle) and not any(one.witness for one in self.survivors)
