"""What things are worth: an assignment's tiers, penalties and rubric. Start with `Scheme`.

The scheme is kept apart from the suite, so that a change of points runs no program again.
"""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from grader.base.values.lateness import LatePolicy
from grader.base.values.rubric import RubricItem, rubric_points
from grader.base.values.suite import Group, whole_of


@dataclass(frozen=True)
class Requirement:
    """The checks that the cases of one group must pass."""

    group: str
    checks: tuple[str, ...]


@dataclass(frozen=True)
class Tier:
    """Points for passing some checks on some groups. A group with its own `points` is a tier too.

    It passes when, in each group, `share` of the cases, by their weight, pass all of the checks.

    A `partial` one has one group, and earns its points times the share of the cases that pass. One that is
    `partial_if_weighted` becomes partial if the course's own tests turn out to carry weights.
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
        """The tier's requirements for all the pieces of this one's group. They are met or missed together."""
        return [need for need in self.require if whole_of(need.group) == whole_of(requirement.group)]


@dataclass(frozen=True)
class Rule:
    """What it costs to break a source rule: a `penalty`, or a `cap` on the score.

    A rule for one `program` lists that program's `groups`, and costs only their points.
    """

    says: str
    penalty: float = 0
    cap: float | None = None
    program: str = ""
    groups: tuple[str, ...] = ()


@dataclass(frozen=True)
class Scheme:
    """How an assignment is scored.

    Where it is `gated`, a tier's points are the whole score for passing it and all before it. Otherwise the tiers'
    points add up. The `advisory` checks are reported but cost nothing. An attempt that reaches no tier gets
    `attempt_points`.
    """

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
        """The most that a student can get, with the rubric's points. It becomes a grade's `max_score`."""
        return round(self.max_score + rubric_points(self.rubric), 6)

    def total(self, tiers: Iterable[Tier]) -> float:
        """The score for these tiers."""
        return self.total_of([tier.points for tier in tiers])

    def total_of(self, points: Sequence[float]) -> float:
        """The score for tiers that earned these points."""
        return max(points, default=0) if self.gated else round(sum(points), 6)

    def of_groups(self, names: Container[str]) -> "Scheme":
        """The scheme with only what is asked of these groups, and the tiers that ask it."""

        def own(requirements: Iterable[Requirement]) -> tuple[Requirement, ...]:
            return tuple(need for need in requirements if need.group in names)

        tiers = tuple(replace(tier, require=own(tier.require)) for tier in self.tiers if own(tier.require))
        return replace(self, tiers=tiers, advisory=own(self.advisory))

    def fitted(self, groups: Sequence[Group]) -> "Scheme":
        """The scheme with what only making the cases shows: which groups are in pieces, and which are weighted."""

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
        """The stakes: which tier needs which cases, and nothing that can change without a program being run again."""
        tiers = []
        for tier in self.tiers:
            # Pieces run apart, so neither can tell how many failures a share leaves to it. Each case is decided.
            shares_among_pieces = tier.share < 1 and any(len(tier.pieces_of(need)) > 1 for need in tier.require)
            tiers.append(replace(tier, points=0, per_finding=0, title="", partial=tier.partial or shares_among_pieces))
        return Scheme(tuple(tiers), gated=self.gated)
