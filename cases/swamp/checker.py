"""The check for the swamp: the printed paths are the complete set, in any order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from grader import Cell, Finding, Input, Picture, Reading, Route, Transcript, read_near_misses, read_paths

Path = tuple[Cell, ...]

_MOST_SHOWN = 60


@dataclass(frozen=True)
class _Swamp:
    grid: Sequence[str]
    start: Cell
    paths: Sequence[Path]

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < len(self.grid) and 0 <= cell[1] < len(self.grid)

    def on_edge(self, cell: Cell) -> bool:
        return 0 in cell or len(self.grid) - 1 in cell


def all_paths(input: Input, expected: dict[str, Any], transcript: Transcript) -> Iterator[Finding]:
    """No path is missing, illegal or printed twice."""
    # Most programs print the published format, which needs no reading.
    published = ["".join([f"[{row},{column}]" for row, column in path]) for path in expected["paths"]]
    printed = transcript.output.split()
    if sorted(printed) == sorted(published):
        return
    paths = [tuple((row, column) for row, column in path) for path in expected["paths"]]
    swamp = _Swamp(expected["grid"], (expected["start"][0], expected["start"][1]), paths)
    # Nor does the commonest fault, which is to leave some paths out.
    found = set(printed)
    if len(found) == len(printed) and found.issubset(published) and not transcript.errors:
        yield from _faults(swamp, [path for path, text in zip(paths, published, strict=True) if text in found])
        return
    reading, right = _read(swamp, transcript), sorted(paths)
    if sorted(reading.paths) != right:
        causes = _near_miss(swamp, reading, transcript.output)
        for finding in _faults(swamp, _as_printed(swamp, reading, transcript.output)):
            yield finding.in_doubt(*causes)


def _near_miss(swamp: _Swamp, reading: Reading, text: str) -> tuple[str, ...]:
    """Why the output would be right on another reading, if it would."""
    right = sorted(swamp.paths)
    if any(sorted(other) == right for other in reading.others):
        return ("its paths can be read two ways",)
    for paths, causes in read_near_misses(text, swamp.start, swamp.on_edge, first=0):
        if sorted(paths) == right:
            return causes
    return ()


def _read(swamp: _Swamp, transcript: Transcript) -> Reading:
    reading = read_paths(transcript.output, swamp.start, swamp.on_edge)
    # Cells that are only mentioned, as in a banner, are a path only if they lead out of the swamp.
    if not reading.listed and not any(path and swamp.on_edge(path[-1]) for path in reading.paths):
        reading = Reading(others=reading.others)
    if not reading.paths and swamp.paths and transcript.errors:
        other = read_paths(transcript.errors, swamp.start, swamp.on_edge)
        return other if other.listed else reading
    return reading


def _as_printed(swamp: _Swamp, reading: Reading, text: str) -> Sequence[Path]:
    """The paths to quote. The reader parts them at the drop-in cell, which misleads it where they begin elsewhere."""
    first = reading.paths[0][0] if reading.paths else swamp.start
    if first == swamp.start:
        return reading.paths
    paths = read_paths(text, first, lambda cell: cell != first).paths
    return paths if paths and all(path[0] == first for path in paths) else reading.paths


def _faults(swamp: _Swamp, printed: Sequence[Path]) -> Iterator[Finding]:
    if not printed:
        there = "There is 1 way out:" if len(swamp.paths) == 1 else f"There are {len(swamp.paths)} ways out, such as"
        path = min(swamp.paths, key=len)
        yield Finding("no-path", f"The output holds no path. {there} {_spell(path)}", _draw(swamp, _missing(path)))
        return
    times, right = Counter(printed), set(swamp.paths)
    missing = [path for path in swamp.paths if path not in times]
    wrong = sorted((path for path in times if path not in right), key=len)
    if wrong:
        yield _wrong(swamp, wrong, missing)
    if missing:
        path = _likeliest(missing, wrong[0]) if wrong else min(missing, key=len)
        share = f"{len(missing)} of {len(right)} paths" if len(right) > 1 else "the only path"
        message = f"Missing {share}{', such as' if len(missing) > 1 else ':'} {_spell(path)}"
        yield Finding("missing-path", message, _draw(swamp, _missing(path)))
    if repeated := [path for path in swamp.paths if times[path] > 1]:
        path = min(repeated, key=len)
        message = f"Print each path once. This one is printed {times[path]:,} times: {_spell(path)}"
        yield Finding("repeated-path", message, _draw(swamp, Route("Your repeated path", path)))


def _likeliest(missing: Sequence[Path], printed: Path) -> Path:
    """The one that the printed path was most likely meant to be."""
    return max(missing, key=lambda path: len(set(path).intersection(printed)))


def _wrong(swamp: _Swamp, wrong: Sequence[Path], missing: Sequence[Path]) -> Finding:
    path = wrong[0]
    code, why, at = _first_fault(swamp, path)
    if missing:
        return Finding(code, f"{why} The path is {_spell(path)}", _draw(swamp, _printed(path, at)))
    extra = "1 extra path:" if len(wrong) == 1 else f"{len(wrong):,} extra paths, such as"
    return Finding("extra-path", f"The output has {extra} {_spell(path)}. {why}", _draw(swamp, _printed(path, at)))


def _first_fault(swamp: _Swamp, path: Path) -> tuple[str, str, int]:
    """The code, the reason and the index of the cell at which a path that is not a way out goes wrong."""
    if path[0] != swamp.start:
        return "wrong-start", f"A path starts on {_spell(path[:1])}, but the drop-in is {_spell([swamp.start])}.", 0
    for at in range(1, len(path)):
        here, there = path[at - 1], path[at]
        if swamp.on_edge(here):
            problem = "but a path ends as soon as it reaches the edge"
        elif not swamp.holds(there):
            problem = "which is outside the swamp"
        elif there in path[:at]:
            problem = "which is already on the path"
        elif max(abs(there[0] - here[0]), abs(there[1] - here[1])) > 1:
            problem = "which is not next to it"
        elif swamp.grid[there[0]][there[1]] != "1":
            problem = "which is not firm ground"
        else:
            continue
        return "illegal-step", f"Step {at} goes from {_spell([here])} to {_spell([there])}, {problem}.", at
    return "wrong-end", f"A path stops on {_spell(path[-1:])}, which is not on the edge.", len(path) - 1


def _spell(path: Sequence[Cell]) -> str:
    rest = f"... ({len(path):,} cells in all)" if len(path) > _MOST_SHOWN else ""
    return "".join(f"[{row},{column}]" for row, column in path[:_MOST_SHOWN]) + rest


def _printed(path: Path, fault: int) -> Route:
    return Route("Your path", path[: max(_MOST_SHOWN, fault + 1)], fault=fault)


def _missing(path: Path) -> Route:
    return Route("A missing path", path, "expected")


def _draw(swamp: _Swamp, *routes: Route) -> Picture:
    grid = [line.replace("0", ".").replace("1", "#") for line in swamp.grid]
    row, column = swamp.start
    grid[row] = f"{grid[row][:column]}S{grid[row][column + 1 :]}"
    numbers, legend = tuple(range(len(grid))), "S drop-in cell, # firm ground, . soft ground"
    return Picture(grid=tuple(grid), rows=numbers, columns=numbers, legend=legend, routes=routes)
