"""What things are worth."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from grader.base.values.lateness import LatePolicy
from grader.base.values.rubric import RubricItem, rubric_points
from grader.base.values.suite import Group, whole_of


@dataclass(frozen=True)
class Requirement:
    group: str
    checks: tuple[str, ...]


@dataclass(frozen=True)
class Tier:
    """Passes when, in each group, `share` of the cases, by their weight, pass all of the checks.

    A `partial` one has one group, and earns its points times the share of the cases that pass. Where the assignment
    does not say which it is, it is `partial_if_weighted` by the course's own tests.
    """

    points: float
    title: str
    require: tuple[Requirement, ...]
    share: Fraction = Fraction(1)
    partial: bool = False
    partial_if_weighted: bool = False
    per_finding: float = 0
    """What each finding costs, in a partial tier whose group counts them."""

    def pieces_of(self, requirement: Requirement) -> list[Requirement]:
        """The requirements that are met or missed together with this one, and itself."""
        return [need for need in self.require if whole_of(need.group) == whole_of(requirement.group)]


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

    def fitted(self, groups: Sequence[Group]) -> "Scheme":
        """With what only the making of the cases shows: which groups are in pieces, and which are weighted."""

        def of_each_piece(requirements: Iterable[Requirement]) -> tuple[Requirement, ...]:
            return tuple(
                dict.fromkeys(replace(need, group=name) for need in requirements for name in pieces(need.group))
            )

        def pieces(name: str) -> list[str]:
            return [name, *(group.name for group in groups if whole_of(group.name) == name != group.name)]

        weighted = {group.name for group in groups if group.is_weighted}
        tiers = []
        for tier in self.tiers:
            becomes_partial = tier.partial_if_weighted and any(need.group in weighted for need in tier.require)
            tiers.append(replace(tier, require=of_each_piece(tier.require), partial=tier.partial or becomes_partial))
        rules = (
            replace(rule, groups=tuple(dict.fromkeys(piece for name in rule.groups for piece in pieces(name))))
            for rule in self.rules
        )
        return replace(self, tiers=tuple(tiers), advisory=of_each_piece(self.advisory), rules=tuple(rules))

    def without_points(self) -> "Scheme":
        """Which tier needs which cases, and nothing that an instructor can change without running a program again."""
        tiers = []
        for tier in self.tiers:
            # Pieces run apart, so neither can tell how many failures a share leaves to it. Each case is decided.
            shares_among_pieces = tier.share < 1 and any(len(tier.pieces_of(need)) > 1 for need in tier.require)
            tiers.append(replace(tier, points=0, per_finding=0, title="", partial=tier.partial or shares_among_pieces))
        return Scheme(tuple(tiers), gated=self.gated)
