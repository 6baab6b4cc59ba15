"""Where a program stands with the tiers while its cases are still running: what is won, what is lost, what is open."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from grader.base.values.scheme import Scheme
from grader.base.values.suite import Group, Suite
from grader.engine.judging.outcomes import Basis, Outcome, Outcomes, doubtful_checks


@dataclass(frozen=True, eq=False)
class Hurdle:
    """What one tier asks of one group: that `share` of its cases, by their weight, pass all of the checks.

    A `lenient` hurdle counts a doubtful failure as a pass. Such hurdles give the review list its other score.
    At a `partial` hurdle every case is worth points of its own, so it is never lost as a whole, only decided.
    """

    group: Group
    checks: frozenset[str]
    share: Fraction
    lenient: bool
    partial: bool = False

    def allowed(self, weight: int) -> int:
        """How much of that weight may fail before the rest can no longer change the score."""
        if self.partial:
            return weight
        return weight - math.ceil(self.share * weight)

    def cases_in(self, weight: int) -> int:
        """About how many cases have that much weight. It serves to estimate a cost, and decides no score."""
        return math.ceil(weight * len(self.group.cases) / max(1, self.group.weight))

    def is_failed_by(self, outcome: Outcome) -> bool:
        verdict = outcome.verdicts[self.group.name]
        excused = doubtful_checks(verdict) if self.lenient else ()
        return any(check in self.checks and check not in excused for check in verdict)


@dataclass(frozen=True)
class Standing:
    """How far one hurdle is met. Each number is a weight of cases: those `tried`, and those that fail, by their basis.

    `sampled` says that no more of the group will be tried, so that the cases tried must stand for all of it.
    """

    hurdle: Hurdle
    tried: int
    confirmed: int
    unconfirmed: int
    cut_short: int
    sampled: bool

    @property
    def allowed(self) -> int:
        return self.hurdle.allowed(self.hurdle.group.weight)

    @property
    def failing(self) -> int:
        return self.confirmed + self.unconfirmed + self.cut_short

    @property
    def won(self) -> bool:
        """Whether the hurdle is met even if every case that is untried or was cut short should fail.

        A partial hurdle counts as won once all its cases are decided.
        """
        untried = self.hurdle.group.weight - self.tried
        if self.hurdle.partial:
            return not (untried or self.unconfirmed or self.cut_short)
        return self.failing + untried <= self.allowed

    @property
    def seems_lost(self) -> bool:
        """Whether the hurdle is lost if fresh runs bear out the warm lane, and every case that was cut short hangs."""
        return self.failing > (self.hurdle.allowed(self.tried) if self.sampled else self.allowed)

    @property
    def proof_needed(self) -> int:
        """How much more weight must be confirmed to fail before the hurdle is lost for certain."""
        return max(0, self.allowed + 1 - self.confirmed)


class Standings:
    """Works out each tier's standing from the outcomes so far, both as it is judged and leniently."""

    def __init__(self, suite: Suite, stakes: Scheme, outcomes: Outcomes, is_sampled: Callable[[Group], bool]) -> None:
        groups = {group.name: group for group in suite.groups}
        self._gated, self._outcomes, self._is_sampled = stakes.gated, outcomes, is_sampled
        self._tiers = {
            lenient: [
                [
                    Hurdle(groups[need.group], frozenset(need.checks), tier.share, lenient, tier.partial)
                    for need in tier.require
                ]
                for tier in stakes.tiers
            ]
            for lenient in (False, True)
        }

    def deciding_tiers(self, *, lenient: bool) -> Iterator[list[Standing]]:
        """The tiers on which the score depends. Where tiers are gated, the first that seems lost is the last."""
        for hurdles in self._tiers[lenient]:
            tier = [self._standing(hurdle) for hurdle in hurdles]
            yield tier
            if self._gated and seems_lost(tier):
                return

    def deciding_either_way(self) -> Iterator[list[Standing]]:
        """The deciding tiers as they are judged, and then leniently too if any failure is in doubt."""
        yield from self.deciding_tiers(lenient=False)
        if self._outcomes.any_in_doubt():
            yield from self.deciding_tiers(lenient=True)

    def hurdles_on(self, group: Group) -> list[Hurdle]:
        return [hurdle for tier in self._tiers[False] for hurdle in tier if hurdle.group is group]

    def _standing(self, hurdle: Hurdle) -> Standing:
        failing = dict.fromkeys(Basis, 0)
        for pattern, count in self._outcomes.patterns[hurdle.group.name].items():
            if hurdle.checks & (pattern.firmly if hurdle.lenient else pattern.failed):
                failing[pattern.basis] += count
        return Standing(
            hurdle,
            tried=self._outcomes.weight_tried[hurdle.group.name],
            confirmed=failing[Basis.FRESH],
            unconfirmed=failing[Basis.WARM],
            cut_short=failing[Basis.CUT_SHORT],
            sampled=self._is_sampled(hurdle.group),
        )


def seems_lost(tier: list[Standing]) -> bool:
    return any(standing.seems_lost for standing in tier)
