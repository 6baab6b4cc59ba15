"""Swamps of each tier's shape, grown outwards from the drop-in cell.

A cell is made firm only where it touches just the cell that it grows from. So the firm cells form a tree, and each exit
has one firm neighbour, until a bridge is laid on purpose.
"""

import random
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import cycle

from grader import Cell, Input

_SIDES = range(6, 11)
_WIDE_SIDES = range(11, 17)
_MOST_PATHS = 30
# Steps of a plain depth-first search, so that the simplest right program is quick on every swamp.
_MOST_STEPS = 400
# Each size gets this many tries in its turn, since the smallest has only so many different swamps.
_TRIES = 200
_LONG_NUMBERS = range(10_000_000, 100_000_000)


class _Swamp:
    def __init__(self, side: int, start: Cell) -> None:
        self.side, self.start = side, start
        self.around, self.inner = _neighbours(side), _inner_cells(side)
        self.firm: list[Cell] = []
        self.touching = dict.fromkeys(self.around, 0)
        self.lay(start)

    def lay(self, cell: Cell) -> None:
        self.firm.append(cell)
        for near in self.around[cell]:
            self.touching[near] += 1

    def exits(self) -> list[Cell]:
        return [cell for cell in self.firm if cell not in self.inner]

    def has_dead_end(self) -> bool:
        return any(cell in self.inner and self.touching[cell] == 1 for cell in self.firm[1:])

    def shoots(self, cell: Cell, *, inside: bool) -> list[Cell]:
        """The soft neighbours that touch no other firm cell."""
        lone = [near for near in self.around[cell] if self.touching[near] == 1]
        return [near for near in lone if (near in self.inner) == inside and near not in self.firm]

    def grow(self, rng: random.Random, cell: Cell, steps: int) -> Cell:
        """Lays up to so many cells in a line, short of the edge, and returns the last."""
        for _ in range(steps):
            if not (shoots := self.shoots(cell, inside=True)):
                break
            self.lay(cell := rng.choice(shoots))
        return cell

    def dig_out(self, rng: random.Random, cell: Cell, wander: int) -> bool:
        cell = self.grow(rng, cell, wander)
        while not (exits := self.shoots(cell, inside=False)):
            if (further := self.grow(rng, cell, 1)) == cell:
                return False
            cell = further
        self.lay(rng.choice(exits))
        return True

    def fork(self, rng: random.Random) -> Cell:
        """A firm cell from which a new branch can grow, or the start if there is none."""
        cells = rng.sample(self.firm, len(self.firm))
        return next((cell for cell in cells if cell in self.inner and self.shoots(cell, inside=True)), self.start)

    def bridge(self, rng: random.Random, *, ring: bool) -> None:
        """Closes a cycle: a `ring` around soft ground if it can, or else any, such as three cells in a corner."""
        taken = {*self.firm, *(near for cell in self.exits() for near in self.around[cell])}
        spots = [cell for cell, n in self.touching.items() if n in (2, 3) and cell not in taken and cell in self.inner]
        rings = [cell for cell in spots if self._joins_far_cells(cell)] if ring else []
        if spots:
            self.lay(rng.choice(rings or spots))

    def _joins_far_cells(self, cell: Cell) -> bool:
        ends = [near for near in self.around[cell] if near in self.firm]
        return len(ends) == 2 and ends[0] not in self.around[ends[1]]

    def count_paths(self) -> int | None:
        """None if there are too many, or the search for them is too long."""
        firm = set(self.firm)
        links = {cell: [near for near in self.around[cell] if near in firm] for cell in self.firm}
        exits, paths = set(self.exits()), 0
        pending: list[tuple[Cell, ...]] = [(self.start,)]
        for _ in range(_MOST_STEPS):
            path = pending.pop()
            if path[-1] in exits:
                paths += 1
            else:
                pending += [(*path, near) for near in links[path[-1]] if near not in path]
            if not pending:
                return paths if paths <= _MOST_PATHS else None
        return None


def corridor(rng: random.Random) -> Iterator[Input]:
    """One way out, no dead end, no cycle."""
    return _files(rng, _corridor)


def dead_ends(rng: random.Random) -> Iterator[Input]:
    """One way out, with dead ends, no cycle."""
    return _files(rng, _dead_ends)


def branches(rng: random.Random) -> Iterator[Input]:
    """Several ways out, with dead ends, no cycle."""
    return _files(rng, _branches)


def cycles(rng: random.Random) -> Iterator[Input]:
    """Several ways out, with dead ends and cycles, and more than one path to some exit."""
    return _files(rng, _cycles)


def edge_drop(rng: random.Random) -> Iterator[Input]:
    """The drop-in cell is on the edge."""
    return _files(rng, _edge_drop)


def no_way_out(rng: random.Random) -> Iterator[Input]:
    """Only dead ends."""
    return _files(rng, _no_way_out)


def shared_exit(rng: random.Random) -> Iterator[Input]:
    """An exit with several firm neighbours."""
    return _files(rng, _shared_exit)


def wide(rng: random.Random) -> Iterator[Input]:
    """Like `branches`, but wider than any scored swamp."""
    return _files(rng, _branches, _WIDE_SIDES)


def size(input: Input) -> tuple[int, int]:
    """Narrow swamps first, and among them those with the least firm ground."""
    words = " ".join(input.files.values()).split()
    return len(words), words[3:].count("1")


def describe(input: Input) -> str:
    words = " ".join(input.files.values()).split()
    if len(words) < 3:
        return input.describe()
    return f"{input.describe()} ({words[0]} x {words[0]}, from [{words[1]},{words[2]}])"


@cache
def _neighbours(side: int) -> dict[Cell, list[Cell]]:
    steps = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
    return {
        (row, column): [(row + r, column + c) for r, c in steps if 0 <= row + r < side and 0 <= column + c < side]
        for row in range(side)
        for column in range(side)
    }


@cache
def _inner_cells(side: int) -> frozenset[Cell]:
    return frozenset((row, col) for row in range(1, side - 1) for col in range(1, side - 1))


def _drop(rng: random.Random, side: int) -> _Swamp:
    return _Swamp(side, (rng.randrange(1, side - 1), rng.randrange(1, side - 1)))


def _corridor(rng: random.Random, side: int) -> _Swamp | None:
    swamp = _drop(rng, side)
    return swamp if swamp.dig_out(rng, swamp.start, rng.randint(1, side)) else None


def _with_dead_ends(rng: random.Random, swamp: _Swamp) -> _Swamp | None:
    for _ in range(rng.randint(1, swamp.side - 4)):
        swamp.grow(rng, swamp.fork(rng), rng.randint(1, 4))
    return swamp if swamp.has_dead_end() else None


def _dead_ends(rng: random.Random, side: int) -> _Swamp | None:
    swamp = _corridor(rng, side)
    return swamp and _with_dead_ends(rng, swamp)


def _branches(rng: random.Random, side: int) -> _Swamp | None:
    swamp = _drop(rng, side)
    for _ in range(rng.randint(2, 4)):
        swamp.dig_out(rng, swamp.fork(rng), rng.randint(1, side // 2))
    return _with_dead_ends(rng, swamp) if len(swamp.exits()) > 1 else None


def _cycles(rng: random.Random, side: int) -> _Swamp | None:
    swamp = _branches(rng, side)
    if not swamp:
        return None
    for _ in range(rng.randint(1, 3)):
        swamp.bridge(rng, ring=rng.random() < 0.75)
    if not swamp.has_dead_end():
        return None
    # A search that never unmarks a cell finds one path to each exit, so there must be more paths than that.
    paths = swamp.count_paths() or 0
    return swamp if paths > len(swamp.exits()) else None


def _edge_drop(rng: random.Random, side: int) -> _Swamp | None:
    along, edge = rng.randrange(side), rng.choice((0, side - 1))
    swamp = _Swamp(side, rng.choice(((edge, along), (along, edge))))
    swamp.grow(rng, swamp.start, rng.randint(1, 3))
    return swamp


def _no_way_out(rng: random.Random, side: int) -> _Swamp | None:
    return _with_dead_ends(rng, _drop(rng, side))


def _shared_exit(rng: random.Random, side: int) -> _Swamp | None:
    if not (swamp := _corridor(rng, side)):
        return None
    spots = [cell for cell in swamp.around[swamp.exits()[0]] if cell in swamp.inner and cell not in swamp.firm]
    if not spots:
        return None
    swamp.lay(rng.choice(spots))
    return swamp if (swamp.count_paths() or 0) > 1 else None


def _files(
    rng: random.Random, make: Callable[[random.Random, int], _Swamp | None], sides: Sequence[int] = _SIDES
) -> Iterator[Input]:
    """Different swamps without end, of each width in turn."""
    seen: set[tuple[int, Cell, frozenset[Cell]]] = set()
    for side in cycle(sides):
        for _ in range(_TRIES):
            swamp = make(rng, side)
            if not swamp:
                continue
            key = (side, swamp.start, frozenset(swamp.firm))
            if key not in seen:
                seen.add(key)
                yield _file(rng, swamp)
                break


def _file(rng: random.Random, swamp: _Swamp) -> Input:
    """In either of the course's two layouts, and under a name that a program cannot count on.

    The name is of the course's form, but its number is long and follows from the text. So no other swamp has it, be it
    one of the course's, of another group or of another seed.
    """
    space, last_line_end = rng.choice(((" ", "\r\n"), ("", "")))
    grid = [["0"] * swamp.side for _ in range(swamp.side)]
    for row, column in swamp.firm:
        grid[row][column] = "1"
    lines = [f"{swamp.side} {swamp.start[0]} {swamp.start[1]}{space}", *map(" ".join, grid)]
    text = "\r\n".join(lines) + last_line_end
    checksum = zlib.crc32(text.encode(), rng.randrange(10))
    name = f"input{_LONG_NUMBERS[checksum % len(_LONG_NUMBERS)]}.txt"
    return Input(args=(name,), files={name: text})
