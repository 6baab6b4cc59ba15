"""Ranking pairs by what they share and the rest of the class does not.

Programs for one task are alike by nature, so plain likeness says little. Each hand-in is taken as the set of its runs
of one to three tokens, less those of the given files, and each run is weighted by how few hand-ins have it. In a class
of 16, a run that at most two have weighs 1, one that three have 1/4, and one that five have 1/16.

Longer programs use up the short runs between them, so there runs of 6 and 12 tokens count too. Those are rare by
nature: several hand-ins that have one are more likely a ring than an idiom, and its weight falls only as 1/2, 1/3, 1/4.

A pair's similarity is the weight of what both have, over the weight of the lighter of the two plus `_BY_CHANCE`. If
one hand-in weighs 100, and 90 of that is in another that weighs 150, it is 90 / (100 + 5) = 0.86. Taking the lighter
means that padding a copy hides nothing. But a scrap is easily found whole in a full program, so one that is lighter
than the class's median is taken to be half-way to that, or to the other if that is less.
"""

import heapq
from array import array
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import median_high
from sys import intern
from typing import TypeVar

from grader.base.values.submission import Source
from grader.base.values.token import Unit
from grader.classroom.similarity.work import TokenRun, Work, own_texts, read_units, runs_in

RUN_LENGTHS = (1, 2, 3)
_MOST_PAIRS = 1000
"""How many pairs are listed, unless more than that are flagged."""

_LONG_RUNS = (6, 12)
_RUNS_IN_A_PROGRAM = 32
"""A long run counts where the median hand-in is this many times as long."""
_BY_CHANCE = 5
_TUNED_SIZE = 16
_SMALLEST_CLASS = 6
_STANDING_OUT = 0.4
_STANDING_OUT_OF_FEW = 0.85


@dataclass(frozen=True)
class Pair:
    """Two hand-ins, and how alike they are from 0 to 1. A `flagged` pair stands out from the class."""

    first: Work
    second: Work
    similarity: float
    flagged: bool
    identical: bool
    program: str | None = None
    """Set where the two stand out in this one program of a sheet, and only its files are compared."""


@dataclass(frozen=True)
class RankedPairs:
    """The pairs of a class, the most alike first.

    `compared` counts the hand-ins with code of their own, and two in three of them reach the `usual` similarity with
    somebody. `weights` has the weight of each run that at least two share. `unread` names the files that could not be
    parsed, each after its student.
    """

    pairs: tuple[Pair, ...]
    compared: int
    usual: float
    weights: dict[TokenRun, float]
    unread: tuple[tuple[str, str], ...]

    @property
    def flagged(self) -> int:
        return sum(pair.flagged for pair in self.pairs)


_Holders = tuple[int, ...]
"""The indexes, in rising order, of the hand-ins that have a run."""
_Units = list[list[str]]
_Key = TypeVar("_Key")


def rank(works: Sequence[Work], given: Sequence[Source] = ()) -> RankedPairs:
    works = sorted(works, key=lambda work: (work.past, work.student))
    units, unread = _own_units(works, given)
    length = median_high([sum(map(len, own)) for own in units] or [0])
    starter = _texts(read_units(given))
    holders = _holders(units, starter, RUN_LENGTHS, tuple)
    # The long runs would take much memory and are only counted, so their hashes stand for them.
    long_holders = _holders(units, starter, [n for n in _LONG_RUNS if n * _RUNS_IN_A_PROGRAM <= length], hash)
    weights, long_weights = _weights(works, holders.values(), 2), _weights(works, long_holders.values(), 1)
    # Runs that the same hand-ins hold are added up once, here, and not for every pair.
    short, long = Counter(holders.values()), Counter(long_holders.values())
    shares = {
        who: short[who] * weights.get(who, 0) + long[who] * long_weights.get(who, 0) for who in sorted(short | long)
    }

    rows = list(_similarities(works, shares))

    compared = {place for who in shares for place in who}
    usual = _usual(rows, [place for place in compared if not works[place].past])
    threshold = _threshold(usual, len(compared))
    flagged = sum(value >= threshold for row in rows for value in row)
    every = ((first, second) for first, row in enumerate(rows) for second, value in enumerate(row) if value)
    listed = heapq.nlargest(max(_MOST_PAIRS, flagged), every, key=lambda pair: rows[pair[0]][pair[1]])
    texts = [own_texts(work, given) for work in works]
    return RankedPairs(
        pairs=tuple(
            Pair(works[a], works[b], rows[a][b], flagged=rows[a][b] >= threshold, identical=texts[a] == texts[b])
            for a, b in listed
        ),
        compared=len(compared),
        usual=usual,
        weights={run: weights[who] for run, who in holders.items() if len(who) > 1},
        unread=unread,
    )


def _own_units(works: Sequence[Work], given: Sequence[Source]) -> tuple[list[_Units], tuple[tuple[str, str], ...]]:
    """The token texts of each hand-in, unit by unit, and the files that could not be parsed."""
    units, unread = [], []
    for work in works:
        files = read_units(work.sources, given)
        unread += [(work.student, source.path) for source, found in files.items() if found is None]
        units.append(_texts(files))
    return units, tuple(unread)


def _texts(files: Mapping[Source, list[Unit] | None]) -> _Units:
    return [[intern(token.text) for token in unit] for units in files.values() for unit in units or ()]


def _holders(
    hand_ins: Sequence[_Units], starter: _Units, lengths: Sequence[int], key: Callable[[TokenRun], _Key]
) -> dict[_Key, _Holders]:
    """For each run that is not in the starter, the hand-ins that have it. `key` makes a run's key in the result."""

    def runs(units: _Units) -> set[_Key]:
        return {key(run) for unit in units for length in lengths for run in runs_in(unit, length)}

    given, holders = runs(starter), defaultdict(list)
    for place, units in enumerate(hand_ins):
        for run in runs(units) - given:
            holders[run].append(place)
    return {run: tuple(places) for run, places in holders.items()}


def _weights(works: Sequence[Work], sets_of_holders: Iterable[_Holders], power: int) -> dict[_Holders, float]:
    """The weight of a run, for each set of hand-ins that holds one. The more they are, the lighter it is.

    A group counts once. In a larger class a run may have more holders and still be rare, as a ring's runs are.
    """
    parties = [work.party for work in works]
    size = len(set(parties))
    leniency = sqrt(max(1, size / _TUNED_SIZE))
    weights = {}
    for who in set(sets_of_holders):
        others = max(0, len({parties[place] for place in who}) - 2)
        is_everyones = others > 1 and others == size - 2
        weights[who] = 0.0 if is_everyones else 1 / (1 + others / leniency) ** power
    return weights


def _similarities(works: Sequence[Work], shares: dict[_Holders, float]) -> Iterator[Sequence[float]]:
    """A row for each hand-in of this term, with its similarity to each later one, and 0 for all others.

    `shares` has the total weight of the runs that each set of hand-ins holds.
    """
    held: list[list[tuple[_Holders, float]]] = [[] for _ in works]
    for who, share in shares.items():
        for place in who:
            held[place].append((who, share))
    totals = [sum(share for _, share in own) for own in held]
    middle = median_high(totals or [0])
    parties = [work.party for work in works]
    for first, work in enumerate(works):
        if work.past:
            return
        shared = [0.0] * len(works)
        for who, share in held[first]:
            for second in who[bisect_right(who, first) :]:
                shared[second] += share
        row = array("d", [0.0]) * len(works)
        for second, both in enumerate(shared):
            if both and parties[first] != parties[second]:
                lighter, heavier = sorted((totals[first], totals[second]))
                row[second] = both / ((lighter + min(max(lighter, middle), heavier)) / 2 + _BY_CHANCE)
        yield row


def _usual(rows: Sequence[Sequence[float]], places: Sequence[int]) -> float:
    """A low quantile of each hand-in's similarity to its nearest, which holds even where many have copied."""
    nearest = sorted(max(0.0, *rows[place], *(row[place] for row in rows)) for place in places)
    return nearest[len(nearest) // 3] if nearest else 0.0


def _threshold(usual: float, compared: int) -> float:
    """The similarity from which a pair stands out: a part of the way from what is usual to 1."""
    if compared < _SMALLEST_CLASS:
        return _STANDING_OUT_OF_FEW
    return usual + _STANDING_OUT * (1 - usual)
