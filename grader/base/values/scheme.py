"""What things are worth."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from grader.base.values.lateness import LatePolicy
from grader.base.values.rubric import RubricItem, rubric_points


@dataclass(frozen=True)
class Requirement:
    group: str
    checks: tuple[str, ...]


@dataclass(frozen=True)
class Tier:
    """Passes when, in each group, `share` of the cases, by their weight, pass all of the checks.

    A `partial` one has one group, and earns its points times the share of the cases that pass.
    """

    points: float
    title: str
    require: tuple[Requirement, ...]
    share: Fraction = Fraction(1)
    partial: bool = False


@dataclass(frozen=True)
class Rule:
    """With `groups`, the penalty and the cap apply to their points alone. Those are the groups of one `program`."""

    says: str
    penalty: float = 0
    cap: float | None = None
    program: str = ""
    groups: tuple[str, ...] = ()


@dataclass(frozen=True)
class Scheme:
    """A `gated` tier's points are the score for passing it and all before it. Otherwise they are its own worth."""

    tiers: tuple[Tier, ...]
    advisory: tuple[Requirement, ...] = ()
    rules: tuple[Rule, ...] = ()
    attempt_points: float = 0
    gated: bool = True
    rubric: tuple[RubricItem, ...] = ()
    late: LatePolicy | None = None

    @property
    def max_score(self) -> float:
        """The most that a program can earn by itself."""
        return self.total(self.tiers)

    @property
    def full_score(self) -> float:
        """With the rubric's points. It is a grade's `max_score`."""
        return round(self.max_score + rubric_points(self.rubric), 6)

    def total(self, tiers: Iterable[Tier]) -> float:
        """The score for these tiers."""
        return self.total_of([tier.points for tier in tiers])

    def total_of(self, points: Sequence[float]) -> float:
        """The score for tiers that earned these points."""
        return max(points, default=0) if self.gated else round(sum(points), 6)

    def of_groups(self, names: Container[str]) -> "Scheme":
        """What is asked of these groups alone, and the tiers that ask it."""

        def own(requirements: Iterable[Requirement]) -> tuple[Requirement, ...]:
            return tuple(need for need in requirements if need.group in names)

        tiers = tuple(replace(tier, require=own(tier.require)) for tier in self.tiers if own(tier.require))
        return replace(self, tiers=tiers, advisory=own(self.advisory))

    def without_points(self) -> "Scheme":
        """Which tier needs which cases, and nothing that an instructor can change without running a program again."""
        return Scheme(tuple(replace(tier, points=0, title="") for tier in self.tiers), gated=self.gated)
