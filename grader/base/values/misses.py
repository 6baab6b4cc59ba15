"""The first few cases that a program fails: just enough to tell whether a class disagrees with the model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Miss:
    """One case that a program fails.

    `answer` is a hash that is equal for programs that gave the same answer, and empty if this one gave none.
    """

    case: str
    fault: str
    answer: str = ""


@dataclass(frozen=True)
class Misses:
    """A program's `first` failing cases, and how far that list is complete.

    `known` says, for each scored group, how many of its smallest cases are covered: of these, those not listed were
    passed. `passes_some` is about all the scored cases, covered or not.
    """

    first: tuple[Miss, ...]
    known: Mapping[str, int]
    passes_some: bool

    @staticmethod
    def together(several: Sequence["Misses"]) -> "Misses":
        """Joins the misses of several parts, which have no group in common."""
        known = {group: count for one in several for group, count in one.known.items()}
        first = tuple(miss for one in several for miss in one.first)
        return Misses(first, known, any(one.passes_some for one in several))
