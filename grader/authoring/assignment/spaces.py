"""Sets of values that can be counted, listed and drawn from. Each member is a `Stretch` of values.

Most often that is one value. It is several where a repetition stands among answers: `{repeat: 1..2, times: 2}` has the
members [1, 1], [1, 2], [2, 1] and [2, 2]. A list of such answers is their stretches, joined.
"""

import math
import random
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from itertools import chain, product
from typing import Any, Literal, Protocol

Stretch = list[Any]
End = Literal[0, -1] | None
"""Which member to draw: the first, the last, or with None a random one."""

# Mistakes gather at the ends of a range, and at zero.
_EDGE_SHARE, _UNTRIED_EDGE_SHARE = 0.1, 0.5
COUNTLESS = 10**18


@dataclass(frozen=True)
class Dice:
    """The source of chance for drawing.

    It remembers the edges of each range that have yet to come up, so that a sample does not miss one by bad luck.
    Values near the `landmarks` count as edges too.
    """

    rng: random.Random
    landmarks: tuple[Decimal, ...] = ()
    untried: dict["Progression", list[int]] = field(default_factory=dict)


class Space(Protocol):
    """A set of members, which `every` lists and `draw` picks from."""

    @property
    def size(self) -> int:
        """How many members it has. A count that is too large to be of any use may stop short."""

    @property
    def weight(self) -> int:
        """How many values its largest member is made of."""

    def every(self) -> Iterator[Stretch]: ...

    def draw(self, dice: Dice, end: End) -> Stretch: ...


@dataclass(frozen=True)
class Progression:
    """A range, such as 1..9. `spell` makes the value from its number, so that decimals and letters are ranges too."""

    numbers: range
    spell: Callable[[int], Any]
    weight: int = 1

    @property
    def size(self) -> int:
        return (self.numbers[-1] - self.numbers[0]) // self.numbers.step + 1

    def every(self) -> Iterator[Stretch]:
        return ([self.spell(number)] for number in self.numbers)

    def draw(self, dice: Dice, end: End) -> Stretch:
        return [self.spell(self._random(dice) if end is None else self.numbers[end])]

    def _random(self, dice: Dice) -> int:
        numbers, rng = self.numbers, dice.rng
        edges = [numbers[0], numbers[-1], *([0] if 0 in numbers else [])]
        if self not in dice.untried:
            dice.untried[self] = edges
            edges += self._around(dice.landmarks)
        untried = dice.untried[self]
        if untried and rng.random() < _UNTRIED_EDGE_SHARE:
            return untried.pop(rng.randrange(len(untried)))
        if rng.random() < _EDGE_SHARE:
            return rng.choice(edges)
        return numbers[rng.randrange(self.size)]

    def _around(self, landmarks: Sequence[Decimal]) -> list[int]:
        """The members that are spelt as a landmark, and those on either side. Letters have none."""
        found: list[int] = []
        for landmark in landmarks if self.size > 1 else ():
            try:
                place = bisect_left(self.numbers, landmark, key=lambda number: Decimal(self.spell(number)))
            except InvalidOperation:
                return []
            found += self.numbers[max(0, place - 1) : place + 2]
        return list(dict.fromkeys(found))


def only(value: Any) -> Progression:
    """The space that has just this value."""
    return Progression(range(1), lambda _: value)


@dataclass(frozen=True)
class OneOf:
    """The members of all the options. A draw picks an option first, so small ones come up as often as large ones."""

    options: Sequence[Space]

    @property
    def size(self) -> int:
        return sum(option.size for option in self.options)

    @property
    def weight(self) -> int:
        return max(option.weight for option in self.options)

    def every(self) -> Iterator[Stretch]:
        return chain.from_iterable(option.every() for option in self.options)

    def draw(self, dice: Dice, end: End) -> Stretch:
        return (dice.rng.choice(self.options) if end is None else self.options[end]).draw(dice, end)


@dataclass(frozen=True)
class Combination:
    """Every way to take one member of each part. `build` makes the whole from their values."""

    parts: Sequence[Space]
    build: Callable[[Stretch], Stretch]

    @property
    def size(self) -> int:
        return min(math.prod(part.size for part in self.parts), COUNTLESS)

    @property
    def weight(self) -> int:
        return 1 + sum(part.weight for part in self.parts)

    def every(self) -> Iterator[Stretch]:
        return (self.build(list(chain(*stretches))) for stretches in product(*(part.every() for part in self.parts)))

    def draw(self, dice: Dice, end: End) -> Stretch:
        return self.build([value for part in self.parts for value in part.draw(dice, end)])


@dataclass(frozen=True)
class Repetition:
    """Several members of `item` in a row. `build` makes the whole from their number and their values."""

    item: Space
    times: range
    build: Callable[[int, Stretch], Stretch]

    @property
    def size(self) -> int:
        each = self.item.size
        return min(sum(int(each ** min(count, 64)) for count in self.times[:100]) + len(self.times[100:]), COUNTLESS)

    @property
    def weight(self) -> int:
        return 1 + self.times[-1] * self.item.weight

    def every(self) -> Iterator[Stretch]:
        return chain.from_iterable(self._exactly(count).every() for count in self.times)

    def draw(self, dice: Dice, end: End) -> Stretch:
        # The longest member is drawn at random: were all of its values the same, it would show little.
        return self._exactly(Progression(self.times, int).draw(dice, end)[0]).draw(dice, end if end == 0 else None)

    def _exactly(self, count: int) -> Combination:
        return Combination([self.item] * count, lambda values: self.build(count, values))
