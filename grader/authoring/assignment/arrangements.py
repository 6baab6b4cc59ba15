"""Generating lists whose items are sorted, or distinct, or both, as a task may promise.

They are made so, not picked from among all lists, since hardly one list of twenty numbers in a billion is sorted.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, combinations_with_replacement, permutations
from typing import Any

from grader.authoring.assignment.spaces import COUNTLESS, Dice, End, Progression, Space, Stretch
from grader.base.keys.document import Text
from grader.base.values.call_values import from_word

_MOST_LISTED = 20_000
_DRAWS_PER_ITEM = 20


@dataclass(frozen=True)
class Arrangement:
    """The space of sorted or distinct lists of `item`. `build` makes the one value of a member from its items."""

    item: Space
    asked_lengths: range
    build: Callable[[Stretch], Stretch]
    is_sorted: bool
    is_distinct: bool

    @cached_property
    def variety(self) -> int:
        """How many different items there are."""
        return len(self._items) if self.item.size <= _MOST_LISTED else self.item.size

    @cached_property
    def lengths(self) -> range:
        """The lengths that are possible, which may be none: a distinct list is no longer than there are items."""
        if not self.is_distinct:
            return self.asked_lengths
        return range(self.asked_lengths.start, min(self.asked_lengths.stop, self.variety + 1))

    @cached_property
    def size(self) -> int:
        total = 0
        for length in self.lengths:
            total += self._count(length)
            if total > COUNTLESS:
                return COUNTLESS
        return total

    @property
    def weight(self) -> int:
        return 1 + self.lengths[-1] * self.item.weight

    def every(self) -> Iterator[Stretch]:
        return (self.build(list(items)) for length in self.lengths for items in self._all_of(length))

    def draw(self, dice: Dice, end: End) -> Stretch:
        length = Progression(self.lengths, int).draw(dice, end)[0]
        if self.is_distinct:
            items = self._draw_distinct(dice, length)
        else:
            # As for any list, only the shortest has all of its items at the lower end.
            item_end = end if end == 0 else None
            items = [value for _ in range(length) for value in self.item.draw(dice, item_end)]
        return self.build(sorted(items, key=_order) if self.is_sorted else items)

    @cached_property
    def _items(self) -> list[Any]:
        """Every different item, in order."""
        by_order = {_order(value): value for value in chain.from_iterable(self.item.every())}
        return [by_order[key] for key in sorted(by_order)]

    def _count(self, length: int) -> int:
        if not self.is_distinct:
            return math.comb(self.variety + length - 1, length)
        if self.is_sorted:
            return math.comb(self.variety, length)
        return math.perm(self.variety, length)

    def _all_of(self, length: int) -> Iterable[tuple[Any, ...]]:
        if not length:
            return [()]
        if not self.is_distinct:
            return combinations_with_replacement(self._items, length)
        if self.is_sorted:
            return combinations(self._items, length)
        return permutations(self._items, length)

    def _draw_distinct(self, dice: Dice, length: int) -> Stretch:
        """Draws so many different items.

        Random draws find the last few of a small range slowly, so a list that takes most of one is a sample of all.
        """
        found: dict[Any, Any] = {}
        if 2 * length <= self.variety:
            for _ in range(_DRAWS_PER_ITEM * length):
                found |= {_order(value): value for value in self.item.draw(dice, None)}
                if len(found) >= length:
                    return list(found.values())[:length]
            if self.item.size > _MOST_LISTED:
                return list(found.values())
        return dice.rng.sample(self._items, length)


def _order(written: Any) -> tuple[int, Any]:
    """A key that sorts values as both languages do: numbers by size, texts by their codes, lists item by item."""
    if isinstance(written, dict):
        return 4, tuple((str(key), _order(part)) for key, part in written.items())
    if isinstance(written, list):
        return 3, tuple(map(_order, written))
    is_quoted = isinstance(written, Text) and written.quoted
    value = str(written) if is_quoted else from_word(str(written))
    if isinstance(value, str):
        return 2, value
    if value is None:
        return 0, 0
    return 1, value
