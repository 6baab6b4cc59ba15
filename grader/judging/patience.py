"""How long a case may run in the warm lane before it is cut short."""

from grader.domain.suite import Suite

_LEAST_SECONDS = 0.15
# The first unit test of a runtime pays for loading its framework.
_LEAST_SECONDS_FOR_TESTS = 1.5
_TIMES_THE_SLOWEST = 20


def patience(suite: Suite, slowest: float) -> float:
    """As a share of the time limits, which may be over 1. `slowest` is the longest case that finished, in seconds."""
    least = _LEAST_SECONDS_FOR_TESTS if suite.target.tests else _LEAST_SECONDS
    return max(least, _TIMES_THE_SLOWEST * slowest) / suite.limits.cpu
