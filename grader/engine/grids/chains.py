"""Cutting text into chains: cells that follow one another on a line, with the words around them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from grader.base.values.finding import Cell
from grader.engine.grids.wording import Gap, Label, read_gap

Path = tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Ends:
    """All that the reader is told. `single` says that there is one destination, and so one path to look for."""

    start: Cell | None
    is_end: Callable[[Cell], bool]
    single: bool

    def is_between(self, cell: Cell) -> bool:
        return cell != self.start and not self.is_end(cell)

    def are(self, cells: Path) -> bool:
        return len(cells) == 2 and cells[0] == self.start and self.is_end(cells[1])

    def are_joined_by(self, cells: Path) -> bool:
        return len(cells) > 2 and cells[0] == self.start and self.is_end(cells[-1])


@dataclass(slots=True, eq=False)
class Chain:
    """`joint` is the gap between its first two cells. `style` is empty for cells that stand bare."""

    cells: Path
    before: Gap
    after: Gap
    joint: Gap | None
    label: Label
    style: str

    @property
    def worded(self) -> bool:
        """Words such as "to" join its cells."""
        return self.joint is not None and self.joint.link == "words"


_DASHES = ("-", "--", "=", "|", "->", "=>", "<-", "<=")
_INTRODUCES = read_gap(": ").remark


def find_chains(cells: Path, texts: tuple[str, ...], ends: Ends) -> list[Chain]:
    """`texts` are the gaps around the cells."""
    gaps = [read_gap("\n" + texts[0]), *map(read_gap, texts[1:-1]), read_gap(texts[-1] + "\n")]
    chains: list[Chain] = []
    first = 0
    while first < len(cells):
        before, stop = gaps[first], first + 1
        if gaps[stop].link:
            length = _caption_length(cells[first : first + 3], gaps[first : first + 3], ends)
            if length:
                gaps[first + length] = replace(gaps[first + length], remark=_INTRODUCES, link="")
            while gaps[stop].link and _joins(cells, gaps, first, stop):
                stop += 1
        after, label = gaps[stop], before.label
        if stop - first > 1:
            chains.append(Chain(cells[first:stop], before, after, gaps[first + 1], label, label.style))
        else:
            chains.append(Chain((cells[first],), before, after, None, label, label.style or after.remark.verb))
        first = stop
    _lend_headings(chains, ends)
    _lend_captions(chains, ends)
    return chains


def _joins(cells: Path, gaps: list[Gap], first: int, at: int) -> bool:
    gap, previous = gaps[at], gaps[at - 1]
    if gap.link == "signs":
        # Whole moves on one line: "a -> b, b -> c".
        return at - first != 2 or cells[at] != cells[at - 1] or gap.signs == previous.signs
    if gap.link == "colon":
        return at - first == 1 or previous.link == "colon"
    # Words carry a list on only in its own manner: "a -> b -> exit c" is one path, and "[a][b] -> exit [c]" is not.
    carries_on = at - first == 1 or (bool(previous.signs) and gaps[at + 1].remark.verb != ":")
    # A cell named twice is a step on the spot in "a to a", and two moves in "a to b and b to c".
    in_manner = gap.signs == ("to" if at - first == 1 else previous.signs)
    return carries_on and (cells[at] != cells[at - 1] or in_manner)


def _caption_length(cells: Path, gaps: list[Gap], ends: Ends) -> int:
    """How many of the cells at the head of a line end a caption that was printed without a line break.

    That is two in "From (2,1) to (2,2) - (2,1) (4,2) ...", and one in "Exit [0,4] - [4,4][3,5] ..." or in
    "Paths from [4,4] [4,4][3,5] ...". A cell is `set_off` if another sign follows it than the next cell.
    """
    label, start = gaps[0].label, ends.start
    set_off = bool(gaps[2].link) and gaps[1].signs != gaps[2].signs
    if set_off and cells[2] == start and ends.are((cells[0], cells[1])):
        worded = gaps[1].link == "words"
        # Among several paths the start and an end may be a whole one, so it takes both signs of a caption.
        both_signs, either_sign = worded and label.names, worded or label.names
        if both_signs or (ends.single and either_sign):
            return 2
    if cells[0] != start:
        dashed = gaps[1].link == "colon" or (set_off and gaps[1].signs in _DASHES)
        end_then_start = cells[1] == start and ends.is_end(cells[0])
        return int(end_then_start and (dashed or (label.names and label.end)))
    if not label.names:
        return 0
    if cells[1] == start:
        return int(label.start or not label.end)
    if label.banner and gaps[1].link == "signs" and not gaps[1].label.arrow:
        return 1
    set_off_by_signs = set_off and gaps[1].link == gaps[2].link == "signs"
    return int(label.start and set_off_by_signs and not ends.is_end(cells[1]))


def _lend_headings(chains: list[Chain], ends: Ends) -> None:
    """Reads "Start:" or "Exits:" on the line above as if it stood in front."""
    above = None
    for chain in chains:
        heading = chain.before.heading
        if heading.style or chain.style:
            above = None
        announces_path = (heading.path or heading.step) and not heading.inventory
        lacks_own_label = heading.colon and not chain.style
        if lacks_own_label and not announces_path:
            above = heading
        if above and _belongs_to(above, chain, ends):
            chain.label, chain.style = above, above.style
        else:
            above = None


def _lend_captions(chains: list[Chain], ends: Ends) -> None:
    """Reads what follows "Valid moves from (2,1):" on its line as more of the same."""
    for caption, chain in pairwise(chains):
        aside = caption.label.inventory or caption.label.trace
        if aside and chain.before.signs == ":" and chain.cells[0] != ends.start:
            chain.label, chain.style = caption.label, caption.style


def _belongs_to(heading: Label, chain: Chain, ends: Ends) -> bool:
    if chain.cells[0] == ends.start:
        return heading.start and chain.joint is None and bool(chain.after.heading.style or chain.after.label.style)
    return heading.inventory or (heading.end and all(map(ends.is_end, chain.cells)))
