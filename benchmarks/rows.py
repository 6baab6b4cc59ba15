"""One row of the benchmark's table, and whether it meets its target."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

# On a machine that is noisier than this, a miss is still a miss.
_WIDEST_SPREAD = 0.1


@dataclass(frozen=True)
class Row:
    """`ratio` sets what was `measured` against something else, and should be at most `target`.

    `repeats` are the seconds that one command took each time that it was run for this row.
    """

    work: str
    measured: str
    against: str
    ratio: float
    target: float
    repeats: Sequence[float] = ()

    @property
    def spread(self) -> float:
        """How far the repeats lie to either side of their mean, as a share of it. Without repeats it is 0."""
        if not self.repeats:
            return 0
        return (max(self.repeats) - min(self.repeats)) / 2 / mean(self.repeats)

    @property
    def is_met(self) -> bool:
        """Whether the ratio is at most the target, or so little above it that the machine's noise explains it."""
        return self.ratio <= self.target * (1 + min(self.spread, _WIDEST_SPREAD))

    @property
    def verdict(self) -> str:
        if self.ratio <= self.target:
            return "yes"
        return "within the spread" if self.is_met else "NO"
