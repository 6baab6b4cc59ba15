"""How long a case may run in the warm lane before it is cut short."""

from grader.base.values.suite import Suite
from grader.engine.kinds.registry import kind_named

_TIMES_THE_SLOWEST = 20


def patience(suite: Suite, slowest: float) -> float:
    """The share of the time limits that a warm case may use, which may be over 1.

    `slowest` is the time of the longest case that finished, in seconds.
    """
    least = kind_named(suite.target.kind).least_patience
    return max(least, _TIMES_THE_SLOWEST * slowest) / suite.limits.cpu
