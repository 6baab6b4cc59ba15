"""Showing two texts one under the other, with whitespace visible and a mark where they differ."""

import unicodedata
from collections.abc import Iterator, Sequence

from grader.base.text import one_line, plural, shorten
from grader.engine.comparing.aligning import Point

LINES_AROUND = 100
FEW_LINES = 8
"""How many lines to show on each side of the mark, in a file or a very long output."""
_COLUMNS_AROUND = 150
_SIGNS = {" ": "\u00b7", "\t": "\u2192"}
_LINE_END = "\u21b5"
LEGEND = f"({_SIGNS[' ']} is a space, {_SIGNS[chr(9)]} a tab and {_LINE_END} the end of a line.)"


def quoted(text: str) -> str:
    return f'"{shorten(one_line(text), 160)}"'


def marked(
    title: str, lines: Sequence[str], point: Point | None, *, end: str = _LINE_END, around: int = LINES_AROUND
) -> Iterator[str]:
    """The lines around `point` under a title, with a caret at it.

    A point past the last line shows that more was due.
    """
    yield f"{title}:" if lines else f"{title}: nothing"
    centre = point.line if point else 0
    first, stop = max(0, centre - around), centre + around
    if first:
        yield f"    [{plural(first, 'line')} before these]"
    for number, line in enumerate(lines[first:stop], first):
        here = point is not None and number == point.line
        column = point.column if point and here else 0
        start = max(0, column - _COLUMNS_AROUND)
        cut = max(start + 2 * _COLUMNS_AROUND, column + _COLUMNS_AROUND)
        before = ("..." if start else "") + _visible(line[start:column])
        after = _visible(line[column:cut]) + ("..." if line[cut:] else end)
        if here:
            yield f"  > {before}{after}"
            yield " " * (4 + _width(before)) + "^"
        else:
            yield f"    {before}{after}"
    if lines[stop:]:
        yield f"    [{plural(len(lines) - stop, 'line')} after these]"
    if lines and point and point.line >= len(lines):
        yield "  > [no more]"


def _visible(text: str) -> str:
    """The text with a sign or an escape for each character that could not be seen."""
    return "".join(_SIGNS.get(char) or _escaped(char) for char in text)


def _escaped(char: str) -> str:
    return char if char.isprintable() else ascii(char)[1:-1]


def _width(text: str) -> int:
    """The text's width in a terminal's columns: two for a wide character, and none for a combining accent."""
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else not unicodedata.combining(char) for char in text)
