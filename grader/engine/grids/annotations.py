"""Pairs of numbers that are written like cells but only annotate a path, told by their place on the line."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from grader.base.values.finding import Cell
from grader.engine.grids.cells import BRACKETED, split

_Line = list[int]
"""The places, among all of a text's cells, of those on one line."""

_MOST_CELLS = 5_000
_MOST_SHAPES = 3


def without_annotations(text: str, start: Cell, is_end: Callable[[Cell], bool]) -> Iterator[tuple[str, str]]:
    """For each kind of annotation that the text may hold: the text without them, and the cause of doubt."""
    cells, gaps = split(text, BRACKETED)
    if not 0 < len(cells) <= _MOST_CELLS:
        return
    lines: list[_Line] = []
    for at in range(len(cells)):
        if not lines or "\n" in gaps[at]:
            lines.append([])
        lines[-1].append(at)

    def without(places: set[int]) -> str:
        spelled = ("" if at in places else f"({row},{column})" for at, (row, column) in enumerate(cells))
        return "".join(gap + cell for gap, cell in zip(gaps, (*spelled, ""), strict=True))

    for column in _columns(lines, cells, gaps, start, is_end):
        yield without(column), "it prints a second pair of numbers beside each step"
    captions = {at for line in lines for at in _caption(line, cells, start)}
    if captions:
        yield without(captions), "it captions its paths with pairs of numbers that look like cells"
    if _repeats_under_other_words(lines, cells, gaps):
        yield without(set(lines[-1])), "it prints one path again after the list"


def _columns(
    lines: list[_Line], cells: Sequence[Cell], gaps: Sequence[str], start: Cell, is_end: Callable[[Cell], bool]
) -> Iterator[set[int]]:
    """Lines such as "Jump (1,2) to (2,3)" make a table of two columns, either of which may be the path."""
    tables = defaultdict[str, list[_Line]](list)
    for line in lines:
        if len(line) == 2:
            tables[_wording(gaps[line[1]])].append(line)
    for table in list(tables.values())[:_MOST_SHAPES]:
        pairs = [(cells[left], cells[right]) for left, right in table]
        whole_moves = len(pairs) > 1 and all(one[1] == other[0] for one, other in pairwise(pairs))
        # Beside a single move, the question said back cannot be told from a step and its annotation.
        echo = len(cells) > 4 and all(left == start and is_end(right) for left, right in pairs)
        if not whole_moves and not echo:
            yield {left for left, _ in table}
            yield {right for _, right in table}


def _caption(line: _Line, cells: Sequence[Cell], start: Cell) -> _Line:
    """The "(number, length)" before a path, or the "(start -> exit)" after it."""
    own = [cells[at] for at in line]
    cells_after, steps_after = len(own) - 1, len(own) - 2
    if own[1:2] == [start] and own[0][1] in (cells_after, steps_after):
        return line[:1]
    if len(own) > 2 and own[-2:] == [own[0], own[-3]]:
        return line[-2:]
    return []


def _repeats_under_other_words(lines: list[_Line], cells: Sequence[Cell], gaps: Sequence[str]) -> bool:
    """Whether the last line is an earlier one again, after words that come before no other."""
    *earlier, last = lines
    words = _wording(gaps[last[0]])
    if not words or any(_wording(gaps[line[0]]) == words for line in earlier):
        return False
    last_cells = [cells[at] for at in last]
    earlier_cells = ([cells[at] for at in line] for line in earlier)
    return len(last) > 1 and last_cells in earlier_cells


def _wording(gap: str) -> str:
    return re.sub(r"[\d\s]", "", gap)
