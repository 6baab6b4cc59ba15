"""What things are worth."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from grader.domain.lateness import LatePolicy
from grader.domain.rubric import RubricItem, rubric_points


@dataclass(frozen=True)
class Requirement:
    group: str
    checks: tuple[str, ...]


@dataclass(frozen=True)
class Tier:
    """Passes when, in each group, `share` of the cases pass all of the checks.

    A `partial` one has one group, and earns its points times the share of the cases that pass.
    """

    points: float
    title: str
    require: tuple[Requirement, ...]
    share: Fraction = Fraction(1)
    partial: bool = False


@dataclass(frozen=True)
class Rule:
    says: str
    penalty: float = 0
    cap: float | None = None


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

    def without_points(self) -> "Scheme":
        """Which tier needs which cases, and nothing that an instructor can change without running a program again."""
        return Scheme(tuple(replace(tier, points=0, title="") for tier in self.tiers), gated=self.gated)
