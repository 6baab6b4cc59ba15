"""Reading wrong paths again, as if the program numbered its cells in its own way or put notes among them."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.base.text import plain
from grader.base.values.finding import Cell
from grader.engine.grids.annotations import without_annotations
from grader.engine.grids.cells import read_cells, with_chess_names_as_cells, with_labelled_pairs_as_cells
from grader.engine.grids.paths import End, Paths, read_paths

_OWN_LABELS = "it names rows and columns in words of its own"


@dataclass(frozen=True)
class _Numbering:
    """The program adds `shift` to each row and column, and may print the column first."""

    shift: int
    swapped: bool

    def printed(self, cell: Cell) -> Cell:
        row, column = cell[0] + self.shift, cell[1] + self.shift
        return (column, row) if self.swapped else (row, column)

    def meant(self, cell: Cell) -> Cell:
        row, column = cell[0] - self.shift, cell[1] - self.shift
        return (column, row) if self.swapped else (row, column)

    def causes(self, first: int) -> Iterator[str]:
        if self.shift:
            yield f"it counts rows and columns from {first + self.shift}, not from {first}"
        if self.swapped:
            yield "it prints the column before the row"


def read_near_misses(text: str, start: Cell, end: End, *, first: int) -> Iterator[tuple[Paths, tuple[str, ...]]]:
    """What the text may have meant, each with the causes to give a finding that those paths would clear.

    It may swap rows and columns, count them from the other of 0 and 1, name them in another language, or annotate a
    path with pairs that are no cells. `first` is the assignment's number for the first row, and the paths are in the
    assignment's numbers.
    """
    if first not in (0, 1):
        raise ValueError(f"first must be 0 or 1, not {first!r}")
    text = plain(text)
    yield from _renumbered(text, start, end, first)
    is_end = end if callable(end) else lambda cell: cell == end
    for shorter, cause in without_annotations(text, start, is_end):
        reading = read_paths(shorter, start, end)
        if reading.paths:
            yield reading.paths, (cause,)
    for with_cells in with_labelled_pairs_as_cells(text):
        reading = read_paths(with_cells, start, end)
        if reading.paths:
            yield reading.paths, (_OWN_LABELS,)


def _renumbered(text: str, start: Cell, end: End, first: int) -> Iterator[tuple[Paths, tuple[str, ...]]]:
    named = {*read_cells(text), *read_cells(with_chess_names_as_cells(text))}
    shift = -1 if first else 1
    for numbering in (_Numbering(shift, False), _Numbering(0, True), _Numbering(shift, True)):
        # Most wrong answers never name the start in another numbering, and are not read again.
        if numbering.printed(start) in named:
            paths = _read_as(numbering, text, start, end)
            if paths:
                yield paths, tuple(numbering.causes(first))


def _read_as(numbering: _Numbering, text: str, start: Cell, end: End) -> Paths:
    if callable(end):
        reading = read_paths(text, numbering.printed(start), lambda cell: end(numbering.meant(cell)))
    else:
        reading = read_paths(text, numbering.printed(start), numbering.printed(end))
    # The question may be said back as it was typed, in the assignment's own numbers.
    paths = [path for path in reading.paths if path != (start, end)] or reading.paths
    return tuple(tuple(map(numbering.meant, path)) for path in paths)
