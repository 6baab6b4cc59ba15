"""Laying out a finding's picture as SVG shapes, with one panel for each path. `board.html` draws them.

A mark is drawn by its kind alone. A dot or a space is an empty cell and `#` a filled one. Anything else is a
counter that bears the mark: dashed for a small letter, and black or white where the legend calls it so. A grid with
filled cells is terrain, and any other is chequered. The mark hides what kind of terrain lies under a counter, so that
cell gets a colour of its own.
"""

import math
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from grader.base.values.finding import Cell, Picture, Route

_CELL = 40
_EMPTY, _FILLED = ". ", "#\u2588"
_MOST_CELLS = 10_000
_MOST_STEPS = 300
_MOST_SPOKEN = 30
_CLEARANCE = 14
_ENTRY = re.compile(r"[,;] (?=\S )")

Point = tuple[int, int]


@dataclass(frozen=True)
class BoardText:
    """A label, with its centre at x, y. `kind` chooses its style."""

    x: int
    y: int
    text: str
    kind: str = ""


@dataclass(frozen=True)
class Trail:
    """One path, ready to be drawn. The lines and arrows are SVG path data, and `spoken` is for a screen reader."""

    title: str
    role: str
    spoken: str
    lines: str
    arrows: str
    fault_line: str
    fault_arrow: str
    steps: tuple[BoardText, ...]
    fault: BoardText | None


@dataclass(frozen=True)
class KeyEntry:
    mark: str
    kind: str
    meaning: str


@dataclass(frozen=True, kw_only=True)
class Board:
    """All the shapes of a picture, with the grid's top left corner at 0,0.

    `view` is the SVG's viewBox. `filled`, `marked` and `chequers` are path data for those cells, and `rules` for the
    lines between cells. `caption` is a legend that could not be read as a `key`.
    """

    view: tuple[int, int, int, int]
    width: int
    height: int
    filled: str
    marked: str
    chequers: str
    rules: str
    axes: tuple[BoardText, ...]
    counters: tuple[BoardText, ...]
    trails: tuple[Trail, ...]
    key: tuple[KeyEntry, ...]
    caption: str

    @property
    def has_more_visits(self) -> bool:
        """Whether some cell is visited more often than its label can show."""
        return any(step.text.endswith("+") for trail in self.trails for step in trail.steps)


def lay_out(picture: Picture) -> Board | None:
    """The shapes that draw the picture, or None for a grid with no cells or with too many to make out."""
    rows, columns = len(picture.rows), len(picture.columns)
    if not 0 < rows * columns <= _MOST_CELLS:
        return None
    marks = {
        (_middle(x), _middle(y)): mark
        for y, line in enumerate(picture.grid[:rows])
        for x, mark in enumerate(line[:columns])
        if mark not in _EMPTY
    }
    meanings = _meanings(picture.legend)
    counters = {at: mark for at, mark in marks.items() if mark not in _FILLED}
    terrain = any(mark in marks.values() or mark in meanings for mark in _FILLED)
    trails = tuple(_trail(picture, route, counters) for route in picture.routes)

    width, height = columns * _CELL, rows * _CELL
    stops = [step for trail in trails for step in (*trail.steps, trail.fault) if step]
    left, right = _extent(width, [stop.x for stop in stops])
    top, bottom = _extent(height, [stop.y for stop in stops])
    margin = 12 + 9 * max(len(str(row)) for row in picture.rows)
    names = picture.column_names or tuple(map(str, picture.columns))
    dark = ((_middle(x), _middle(y)) for y in range(rows) for x in range(columns) if (rows - y + x) % 2)
    return Board(
        view=(left - margin, top - 24, right - left + margin + 6, bottom - top + 30),
        width=width,
        height=height,
        filled=_squares(at for at in marks if at not in counters),
        marked=_squares(counters) if terrain else "",
        chequers="" if terrain else _squares(dark),
        rules="".join(f"M{x} 0v{height}" for x in range(_CELL, width, _CELL))
        + "".join(f"M0 {y}h{width}" for y in range(_CELL, height, _CELL)),
        axes=(
            *(BoardText(left - margin // 2 - 1, _middle(y), str(row)) for y, row in enumerate(picture.rows)),
            *(BoardText(_middle(x), top - 12, name) for x, name in enumerate(names[:columns])),
        ),
        counters=tuple(BoardText(*at, mark, _kind(mark, meanings.get(mark, ""))) for at, mark in counters.items()),
        trails=trails,
        key=tuple(
            KeyEntry(mark, _kind(mark, meaning), meaning)
            for mark, meaning in meanings.items()
            if mark in _EMPTY or mark in marks.values()
        ),
        caption="" if meanings else picture.legend,
    )


def _extent(size: int, stops: Sequence[int]) -> tuple[int, int]:
    """Where the view begins and ends along one axis: a cell further out on each side where a path leaves the grid."""
    start, end = 0, size
    if any(stop < 0 for stop in stops):
        start -= _CELL
    if any(stop > size for stop in stops):
        end += _CELL
    return start, end


def _meanings(legend: str) -> dict[str, str]:
    """The meaning of each mark, from a legend such as "S start, # wall". It is empty for any other legend."""
    entries = _ENTRY.split(legend.strip().removesuffix("."))
    meanings = {entry[0]: entry[2:] for entry in entries if entry[1:2] == " "}
    # A lone "A ..." is more likely a sentence than an entry.
    sentence = len(entries) == 1 and legend.startswith(("A ", "a "))
    return meanings if len(meanings) == len(entries) and not sentence else {}


def _kind(mark: str, meaning: str) -> str:
    """The CSS classes with which a mark is drawn."""
    if mark in _EMPTY + _FILLED:
        return "empty" if mark in _EMPTY else "filled"
    shade = re.match(r"(?:an? |the )?(black|white)\b", meaning.lower())
    colour = shade[1] if shade else "plain"
    return f"{colour} minor" if mark.islower() else colour


def _middle(index: int) -> int:
    return index * _CELL + _CELL // 2


def _squares(middles: Iterable[Point]) -> str:
    half = _CELL // 2
    return "".join(f"M{x - half} {y - half}h{_CELL}v{_CELL}h-{_CELL}z" for x, y in middles)


def _place(number: int, axis: Sequence[int]) -> int:
    """The coordinate of a row or column. One that the axis lacks lies just off the grid, past the nearer end."""
    if number in axis:
        return _middle(axis.index(number))
    return _middle(-1 if abs(number - axis[0]) < abs(number - axis[-1]) else len(axis))


def _trail(picture: Picture, route: Route, counters: dict[Point, str]) -> Trail:
    """Lays out one path. A very long one is cut to a stretch that holds its fault."""
    fault = route.fault if route.fault is not None and 0 <= route.fault < len(route.cells) else None
    first = max(0, (fault or 0) + 1 - _MOST_STEPS)
    cells = route.cells[first : first + _MOST_STEPS]
    points = {
        step: (_place(column, picture.columns), _place(row, picture.rows))
        for step, (row, column) in enumerate(cells, first)
    }
    strokes = {step: _stroke(points[before], points[step]) for before, step in pairwise(points)}
    fault_line, fault_arrow = strokes.pop(fault, ("", "")) if fault else ("", "")
    visits: dict[Point, list[int]] = {}
    for step, at in points.items():
        if step != fault:
            visits.setdefault(at, []).append(step)
    taken = {*counters, *([] if fault is None else [points[fault]])}
    cut = f" (steps {first:,} to {first + len(cells) - 1:,})" if len(cells) < len(route.cells) else ""
    return Trail(
        title=route.title + cut,
        role=route.role,
        spoken=", ".join(_spoken(picture, route.cells)),
        lines="".join(line for line, _ in strokes.values()),
        arrows="".join(arrow for _, arrow in strokes.values()),
        fault_line=fault_line,
        fault_arrow=fault_arrow,
        steps=tuple(_step_numbers(at, steps, taken) for at, steps in visits.items()),
        fault=None if fault is None else _step_numbers(points[fault], [fault], counters),
    )


def _step_numbers(at: Point, steps: Sequence[int], taken: Container[Point]) -> BoardText:
    """The label of a cell that these steps visit, such as "2,6+". It moves aside if something else stands there."""
    more = "+" if steps[2:] else ""
    return BoardText(*at, ",".join(map(str, steps[:2])) + more, "aside" if at in taken else "")


def _stroke(start: Point, end: Point) -> tuple[str, str]:
    """A line, and an arrowhead that stops short of whatever stands on the cell."""
    length = math.dist(start, end)
    if not length:
        return "", ""
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def point(back: float, side: float = 0) -> str:
        return f"{end[0] - dx * back - dy * side:.1f} {end[1] - dy * back + dx * side:.1f}"

    base = _CLEARANCE + 9
    return f"M{start[0]} {start[1]}L{point(base - 1)}", f"M{point(_CLEARANCE)}L{point(base, 5.5)} {point(base, -5.5)}z"


def _spoken(picture: Picture, cells: Sequence[Cell]) -> Iterator[str]:
    names = dict(zip(picture.columns, picture.column_names, strict=False))
    yield from (f"row {row} column {names.get(column, column)}" for row, column in cells[:_MOST_SPOKEN])
    if len(cells) > _MOST_SPOKEN:
        yield f"and {len(cells) - _MOST_SPOKEN:,} more"
