"""A failing case in plain text: the picture of its grid, its input files, and the dialogue of its run."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from grader.base.text import plain, shorten
from grader.base.values.case import Input
from grader.base.values.dialect import PLAIN, Dialect
from grader.base.values.finding import Cell, Finding, Picture, Route
from grader.base.values.transcript import Transcript
from grader.engine.kinds.registry import kind_of

_MOST_OFF_GRID = 3
_SIGNS = {"!": "! is the step at fault", "+": "+ stands for more visits"}
# A step's number takes the place of these marks, and stands beside any other.
_GROUND = ". #\u2588"
_MOST_LINES = 40
_WIDEST_LINE = 400
_WIDEST_PICTURE = 110
END_OF_INPUT = "end of input"


def picture_of(findings: Sequence[Finding]) -> Picture | None:
    """The first picture, with the paths that the other findings draw on the same grid."""
    pictures = [finding.picture for finding in findings if finding.picture]
    if not pictures:
        return None
    grid = replace(pictures[0], routes=())
    routes = list(pictures[0].routes)
    for picture in pictures[1:]:
        if replace(picture, routes=()) == grid:
            drawn = [(route.role, route.cells) for route in routes]
            routes += [route for route in picture.routes if (route.role, route.cells) not in drawn]
    return replace(grid, routes=tuple(routes))


def draw(picture: Picture) -> list[str]:
    """The grid once for each path, side by side where they fit. A path's cells are numbered from 0."""
    paths = [_step_labels(route) for route in picture.routes]
    rows = _widened(picture.rows, (row for steps in paths for row, _ in steps))
    columns = _widened(picture.columns, (column for steps in paths for _, column in steps))
    panels = [
        [route.title, *_panel(picture, rows, columns, steps)]
        for route, steps in zip(picture.routes, paths, strict=True)
    ] or [_panel(picture, rows, columns, {})]
    widths = [max(map(len, panel)) + 4 for panel in panels]
    if sum(widths) > _WIDEST_PICTURE:
        lines = [line for panel in panels for line in (*panel, "")][:-1]
    else:
        lines = ["".join(map(str.ljust, row, widths)).rstrip() for row in zip(*panels, strict=True)]
    key = ["Numbers are steps, counted from 0"] if paths else []
    written = "".join(step for steps in paths for step in steps.values())
    key += [meaning for sign, meaning in _SIGNS.items() if sign in written]
    if [*rows, *columns] != [*picture.rows, *picture.columns]:
        key.append("blank cells are off the grid")
    return [*lines, *filter(None, [picture.legend.rstrip("."), "; ".join(key)])]


def _step_labels(route: Route) -> dict[Cell, str]:
    """What to write on each cell of a path, beginning with the cell at fault.

    A cell shows two visits at most. "2,6+" is one that steps 2, 6 and later ones visit, and "6!" the step at fault.
    """
    visits: dict[Cell, list[int]] = {}
    for step, (row, column) in enumerate(route.cells):
        visits.setdefault((row, column), []).append(step)
    written = {}
    for cell, steps in sorted(visits.items(), key=lambda visit: route.fault not in visit[1]):
        shown = [step for step in steps if step in (steps[0], route.fault)] if route.fault in steps else steps[:2]
        written[cell] = ",".join(f"{step}!" if step == route.fault else str(step) for step in shown)
        if len(steps) > len(shown):
            written[cell] += "+"
    return written


def _widened(axis: Sequence[int], wanted: Iterable[int]) -> list[int]:
    """The axis, extended to show steps off the grid: the first few `wanted` numbers each go past the nearer end."""
    extra = [*dict.fromkeys(number for number in wanted if number not in axis)][:_MOST_OFF_GRID] if axis else []
    before = [number for number in extra if abs(number - axis[0]) < abs(number - axis[-1])]
    after = [number for number in extra if number not in before]
    return [
        *sorted(before, key=lambda number: -abs(number - axis[0])),
        *axis,
        *sorted(after, key=lambda number: abs(number - axis[-1])),
    ]


def _panel(picture: Picture, rows: list[int], columns: list[int], steps: dict[Cell, str]) -> list[str]:
    """The lines of one grid, with its axes and with the labels of one path's `steps`."""
    texts = {
        (row, column): mark
        for row, marks in zip(picture.rows, picture.grid, strict=False)
        for column, mark in zip(picture.columns, marks, strict=False)
    }
    for cell, step in steps.items():
        mark = texts.get(cell, " ")
        if mark in _GROUND:
            texts[cell] = step
        elif mark.isdigit():
            texts[cell] = f"{mark}:{step}"
        else:
            texts[cell] = mark + step
    names = dict(zip(picture.columns, picture.column_names, strict=False))
    table = [[names.get(column, str(column)) for column in columns]]
    table += [[texts.get((row, column), "") for column in columns] for row in rows]
    # A step's sign hangs to the right, so that its number stays in its column.
    table = [[text if text[1:].endswith(tuple(_SIGNS)) else f"{text} " for text in line] for line in table]
    width = max((len(text) + 1 for line in table for text in line), default=0)
    heading, *body = ("".join(text.rjust(width) for text in line).rstrip() for line in table)
    margin = max((len(str(row)) for row in rows), default=0)
    return [
        " " * (margin + 2) + heading,
        " " * margin + " +" + "-" * width * len(columns),
        *(f"{row:>{margin}} |{line}" for row, line in zip(rows, body, strict=True)),
    ]


def input_files(input: Input) -> Iterator[str]:
    """The lines that quote a case's files and its standard input, each under a title."""
    for name, text in input.files.items():
        yield f"The file {name}:"
        yield from _quoted(plain(text))
    if input.stdin is not None:
        yield f"{stdin_title(input)}:"
        yield from _quoted(plain(input.abridged().stdin or ""))


def stdin_title(input: Input) -> str:
    return f"The input, from {input.stdin_file}" if input.stdin_file else "The input"


def is_shown_whole(text: str) -> bool:
    """Whether a file of the input appears without a cut."""
    lines = plain(text).removesuffix("\n").split("\n")
    return len(lines) <= _MOST_LINES and all(len(line) <= _WIDEST_LINE for line in lines)


def dialogue(input: Input, transcript: Transcript, dialect: Dialect = PLAIN, *, whole: bool = False) -> list[str]:
    """The lines of a run as a terminal shows them, with what was typed in angle quotes."""
    text = ""
    for event in transcript.events:
        if event.stream == "err":
            if text and not text.endswith("\n"):
                text += "\n"
            text += "".join(f"(stderr) {line}\n" for line in event.text.splitlines())
        elif event.stream == "end":
            text += f"<<{END_OF_INPUT}>>\n"
        elif event.stream == "typed":
            text += f"<<{event.text}>>\n"
        else:
            text += event.text
    kind = kind_of(input)
    lines: list[str] = []
    if text:
        lines += _quoted(plain(text), whole=whole)
    elif kind.prints:
        lines.append("| (nothing)")
    for asked, result in kind.results(input, transcript, dialect):
        lines.append(f"{shorten(asked, _WIDEST_LINE)} returned {shorten(result, _WIDEST_LINE)}")
    return [*lines, *filter(None, [how_it_ended(transcript)])]


def how_it_ended(transcript: Transcript) -> str:
    """A sentence on how the run ended, or "" if it ended normally."""
    if transcript.ending == "exited":
        return f"It exited with status {transcript.status}." if transcript.status else ""
    ending = {"crashed": "it crashed", "wants-input": "it waited for more input", "stopped": "it was stopped"}
    return f"Then {ending[transcript.ending]}."


def _quoted(text: str, *, whole: bool = False) -> Iterator[str]:
    """The lines behind a bar. Unless the `whole` is asked for, long texts and long lines lose their middles."""
    lines, half = text.removesuffix("\n").split("\n"), _MOST_LINES // 2
    if not whole:
        if len(lines) > _MOST_LINES:
            lines[half:-half] = [f"[... {len(lines) - 2 * half:,} more lines; replay the case to see them ...]"]
        lines = [shorten(line, _WIDEST_LINE) for line in lines]
    return (f"| {line}".rstrip() for line in lines)
