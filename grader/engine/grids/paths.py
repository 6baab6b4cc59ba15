"""Telling the paths in a program's output from the cells that it only mentions.

The reader knows where paths begin and end, which the input says, and nothing of which steps are legal. So it cannot
pick a right answer out of a wrong one.

It works in five steps. Take this output, for the start (2,1) and the end (2,2):

    From (2,1) to (2,2):
    Trying (1,3)
    Start: (2,1)
    Move 1: (4,2)
    Move 2: (3,4)
    Move 3: (2,2)

1. `cells` cuts the text into cells and the gaps between them, in the most telling notation that lists a path.
2. `chains` joins the cells that follow one another on a line, and `wording` says what the words around them mean.
   Here each line is a chain. The last three have one style, "move", and so come from one print statement.
3. `listed_paths` drops asides, such as "Trying", and chooses the chains that list a path: the three moves. The first
   line only says the question back.
4. `tags` adds a first or last cell that is worded differently: "Start:".
5. This module strings the chosen chains into paths, here (2,1) (4,2) (3,4) (2,2), and notes other readings.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from grader.base.text import plain
from grader.base.values.finding import Cell
from grader.engine.grids.cells import BRACKETED, FAR_FETCHED, LOOSE, NOTATIONS, split, with_chess_names_as_cells
from grader.engine.grids.chains import Chain, Ends, Path, find_chains
from grader.engine.grids.listed_paths import find_listed, without_asides
from grader.engine.grids.tags import find_tags

Paths = tuple[Path, ...]
End = Cell | Callable[[Cell], bool]
"""The one destination, or a test for the cells at which a path may end."""
_Shape = list[list[int]]

_MOST_STYLES = 4
_LONGEST_KEPT, _CELL_WIDTH = 4000, 5
_MOST_CHAINS_IN_DOUBT = 20_000


@dataclass(frozen=True)
class Reading:
    """The `paths` in a text, and the `others`: less likely ways to read the same text.

    `listed` is false when the text has no list of cells, and `paths` only strings together the cells that it mentions.
    """

    paths: Paths = ()
    others: tuple[Paths, ...] = ()
    listed: bool = False


def read_paths(text: str, start: Cell | None = None, end: End | None = None) -> Reading:
    """The paths in free text. `end` is the one destination, or a test for the cells at which a path may end."""
    text = plain(text)
    best = Reading()
    for notation in NOTATIONS:
        cells, gaps = split(text, notation)
        if not cells:
            continue
        # A drawn grid can pass for cells in a loose notation, so these must come by one of the path's own ends.
        anchored = not start or start in cells or (not best.paths and end in cells)
        if notation in LOOSE and not anchored:
            continue
        reading = _read_cells(cells, gaps, start, end)
        # An echo may use one notation and the path another.
        if reading.listed and reading.paths[0] != (start, end):
            if not best.paths or any(len(path) > 1 for path in reading.paths):
                return reading
        elif not best.paths or (reading.listed and not best.listed):
            best = reading
        # A word stands in for each cell, so that the next notation does not find it again.
        text = "there".join(gaps)
    chess = _read_chess_names(text, start, end)
    if best.listed:
        # It is no more than the two ends, and gives way to a longer path from the start.
        path = chess.paths[0] if chess else ()
        is_longer_path = len(path) > 2 and path[0] == start
        return chess if chess and is_longer_path else best
    return chess or _read_far_fetched(text, _ends(start, end)) or best


def _read_cells(cells: Path, gaps: tuple[str, ...], start: Cell | None, end: End | None) -> Reading:
    worth_keeping = sum(map(len, gaps)) + _CELL_WIDTH * len(cells) <= _LONGEST_KEPT
    if worth_keeping and start and isinstance(end, tuple):
        return _read_by_shape(cells, gaps, start, end)
    return _read(cells, gaps, _ends(start, end))


def _read_chess_names(text: str, start: Cell | None, end: End | None) -> Reading | None:
    """A word such as "b2" may be anything, so these must make a list that has one of the path's own ends."""
    cells, gaps = split(with_chess_names_as_cells(text), BRACKETED)
    if start not in cells and end not in cells:
        return None
    reading = _read_cells(cells, gaps, start, end)
    return reading if reading.listed else None


def _ends(start: Cell | None, end: End | None) -> Ends:
    if callable(end):
        return Ends(start, end, single=False)
    return Ends(start, lambda cell: cell == end, single=True)


def _read_far_fetched(text: str, ends: Ends) -> Reading | None:
    for notation in FAR_FETCHED:
        cells, gaps = split(text, notation)
        if ends.start in cells and any(map(ends.is_end, cells)):
            reading = _read(cells, gaps, ends)
            if reading.listed:
                return reading
    return None


def _read_by_shape(cells: Path, gaps: tuple[str, ...], start: Cell, end: Cell) -> Reading:
    """The reader asks of cells only whether they are the same, so it reads each shape of answer once.

    Cells are numbered as they first appear, after the start and the end: (2,1) (4,2) (3,4) (2,2) has the shape 0 2 3 1,
    as has every other path of three moves. The reading of the shape is then put back into cells.
    """
    distinct = list(dict.fromkeys((start, end, *cells)))
    paths, others, listed = _read_shape(tuple(map(distinct.index, cells)), gaps, distinct.index(end))

    def as_cells(shape: _Shape) -> Paths:
        return tuple([tuple([distinct[number] for number in path]) for path in shape])

    return Reading(as_cells(paths), tuple(map(as_cells, others)), listed)


@lru_cache(maxsize=512)
def _read_shape(numbers: tuple[int, ...], gaps: tuple[str, ...], end: int) -> tuple[_Shape, list[_Shape], bool]:
    """The cell (n,0) stands for the number n."""
    reading = _read(tuple((number, 0) for number in numbers), gaps, _ends((0, 0), (end, 0)))

    def as_numbers(paths: Paths) -> _Shape:
        return [[number for number, _ in path] for path in paths]

    return as_numbers(reading.paths), list(map(as_numbers, reading.others)), reading.listed


def _read(cells: Path, gaps: tuple[str, ...], ends: Ends) -> Reading:
    everything = find_chains(cells, gaps, ends)
    chains = without_asides(everything, ends)
    listed = find_listed(chains, ends)
    reading = _as_listed(chains, listed, ends) if listed else Reading(_mentioned(chains, ends))
    if len(chains) == len(everything):
        return reading
    # Among several paths, one more from the start to an end may be an extra path, whatever it is called.
    known = {*reading.paths, *(chain.cells for chain in chains)}
    strays = tuple(chain.cells for chain in everything if ends.are_joined_by(chain.cells) and chain.cells not in known)
    if strays and listed and not ends.single:
        return Reading(reading.paths + strays, (reading.paths, *reading.others), listed=True)
    # "Visiting (4,2)" is a trace beside an answer, and the answer where there is no other.
    whole = _as_listed(everything, find_listed(everything, ends), ends)
    has_answer = any(path[0] == ends.start and ends.is_end(path[-1]) for path in whole.paths)
    if whole.paths == reading.paths or not has_answer:
        return reading
    return replace(reading, others=(*reading.others, whole.paths)) if listed else whole


def _as_listed(chains: list[Chain], listed: set[Chain], ends: Ends) -> Reading:
    chosen = chains
    if len(listed) < len(chains):
        listed = listed | find_tags(chains, listed, ends)
        chosen = [chain for chain in chains if chain in listed]
    paths = _assemble(chosen, ends)
    twice = len(paths) == 2 and paths[0] == paths[1]
    if twice and ends.single and _is_restated(chosen):
        paths = paths[:1]
    if not chosen or len(chains) > _MOST_CHAINS_IN_DOUBT:
        return Reading(paths, listed=True)
    others = dict.fromkeys(other for other in _others(paths, chosen, chains, ends) if other and other != paths)
    return Reading(paths, tuple(others), listed=True)


def _is_restated(chosen: list[Chain]) -> bool:
    """A path that is printed step by step and also on one line is one answer."""
    first_is_row, last_is_row = len(chosen[0].cells) > 2, len(chosen[-1].cells) > 2
    return first_is_row != last_is_row


def _mentioned(chains: list[Chain], ends: Ends) -> Paths:
    """Cells in prose, strung together from each mention of the start."""
    spoken = chains if ends.single else [chain for chain in chains if not chain.label.heads_output]
    strings: list[list[Cell]] = []
    for cell, _ in groupby(cell for chain in spoken for cell in chain.cells):
        if not strings or cell == ends.start:
            strings.append([])
        strings[-1].append(cell)
    paths = tuple(map(tuple, strings))
    begun = tuple(path for path in paths if path[0] == ends.start)
    whole = tuple(path for path in begun if ends.is_end(path[-1]))
    if not ends.single:
        return begun if whole else paths
    walks = tuple(path for path in begun if any(map(ends.is_between, path)))
    return walks or whole[-1:] or paths[:1]


def _assemble(chains: list[Chain], ends: Ends) -> Paths:
    """Strings the chains into paths. Paths that are glued on one line part where the start follows an end."""
    start = ends.start
    paths: list[list[Cell]] = []
    previous = None
    for chain in chains:
        cells = chain.cells
        if previous and _is_next_move(previous, chain, ends):
            cells = cells[1:]
        elif not previous or _begins_path(previous, chain, ends):
            paths.append([])
        if start in cells:
            for cell in cells:
                if cell == start and paths[-1] and ends.is_end(paths[-1][-1]):
                    paths.append([])
                paths[-1].append(cell)
        else:
            paths[-1] += cells
        previous = chain
    found = tuple(map(tuple, paths))
    if ends.single and len(found) > 1:
        return tuple(path for path in found if not ends.are(path)) or found[:1]
    return found


def _is_next_move(previous: Chain, chain: Chain, ends: Ends) -> bool:
    """True of "b -> c" after "a -> b", which adds only c."""
    if len(chain.cells) != 2 or len(previous.cells) != 2 or chain.cells[0] != previous.cells[1]:
        return False
    return ends.single or chain.cells[0] != ends.start


def _begins_path(previous: Chain, chain: Chain, ends: Ends) -> bool:
    heading, at_start = chain.before.heading, chain.cells[0] == ends.start
    fresh = heading.colon and heading.style != previous.before.heading.style
    if heading.path and (fresh or at_start) and not heading.counts:
        return True
    if chain.joint is None and previous.joint is None:
        # A walk to one destination may cross its own start.
        return at_start and (not ends.single or (chain.label.path and not previous.label.path))
    if at_start or ends.is_end(previous.cells[-1]) or (chain.label.path and chain.style):
        return True
    if previous.after.remark.carries_on or chain.joint is None or previous.joint is None:
        return False
    # What is left is a wrapped line, unless the lines are whole moves of which one is missing.
    both_pairs = len(chain.cells) == len(previous.cells) == 2
    moves = both_pairs and chain.joint.signs not in ("", ",") and not chain.label.arrow
    return moves or bool(chain.style) or ends.start is None


def _others(paths: Paths, chosen: list[Chain], chains: list[Chain], ends: Ends) -> Iterator[Paths]:
    """The less likely readings."""
    if len(chosen) < len(chains):
        labelled_cells = [chain.cells[0] for chain in chains if chain.joint is None and chain.style]
        yield _completed(paths, labelled_cells, ends)
    if len(chosen) > 1:
        start_comes_twice = chosen[0].cells == (ends.start,) == chosen[1].cells[:1]
        if start_comes_twice:
            yield _assemble(chosen[1:], ends)
        end_comes_twice = chosen[-1].cells == chosen[-2].cells[-1:]
        if end_comes_twice:
            yield _assemble(chosen[:-1], ends)
    if len(paths) < 2:
        return
    # One print statement may give the result, and another the working.
    styles = list(dict.fromkeys(chain.style for chain in chosen))
    if len(styles) > 1:
        for style in styles[:_MOST_STYLES]:
            yield _assemble([chain for chain in chosen if chain.style != style], ends)
    # So may the list under the last heading, and all that is above it, if no two headings are alike.
    headed = [at for at, chain in enumerate(chosen) if chain.before.heading.colon]
    headings = {chosen[at].before.heading.style for at in headed}
    last = max(headed, default=0)
    if last > 0 and len(headings) == len(headed):
        yield _assemble(chosen[last:], ends)
        yield _assemble(chosen[:last], ends)


def _completed(paths: Paths, named: list[Cell], ends: Ends) -> Paths:
    """The paths with the starts and ends that they lack, as far as the text names these one by one."""
    head = (ends.start,) if ends.start is not None and ends.start in named else ()
    lasts = [cell for cell in named if cell != ends.start and ends.is_end(cell)]
    lasts = lasts[:1] * len(paths) if ends.single else lasts
    tails = [(cell,) for cell in lasts] if len(lasts) == len(paths) else [()] * len(paths)
    # A program that leaves these to a banner does so for every path.
    if any(path[0] == ends.start for path in paths):
        head = ()
    if any(ends.is_end(path[-1]) for path in paths):
        tails = [()] * len(paths)
    return tuple(head + path + tail for path, tail in zip(paths, tails, strict=True))
