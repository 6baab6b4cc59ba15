"""When work is due, and what it costs to hand it in later."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class LatePolicy:
    """An assignment's deadline, and what missing it costs.

    `due` is as a clock in the `zone` shows it: "2026-11-20 23:59". `per_day` and `at_most` are shares of the full
    score.
    """

    due: str
    zone: str
    per_day: float
    at_most: float = 1


@dataclass(frozen=True, kw_only=True)
class Extension:
    """One student's own deadline, written as a policy's `due` is."""

    until: str
    reason: str
    author: str
    date: str


@dataclass(frozen=True, kw_only=True)
class Lateness:
    """How late one hand-in is for its deadline, `due`, and the points that this costs. Times are in the policy's zone.

    `handed_in` is None where the time is unknown, and then nothing is deducted. `days` counts each day begun.
    """

    due: str
    handed_in: str | None = None
    days: int = 0
    penalty: float = 0
    extension: Extension | None = None
