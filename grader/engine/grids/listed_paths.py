"""Choosing the chains that list paths, from among those that only mention cells."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from grader.engine.grids.chains import Chain, Ends


def without_asides(chains: list[Chain], ends: Ends) -> list[Chain]:
    """Leaves out what the program itself calls something else: a trace, a list of exits, an example."""
    return [chain for chain in chains if not (chain.after.remark.trace or (chain.style and _is_aside(chain, ends)))]


def _is_aside(chain: Chain, ends: Ends) -> bool:
    label, cells = chain.label, chain.cells
    if label.trace or label.inventory:
        return True
    called_ends = label.end and not label.path
    only_ends = cells[0] != ends.start and all(map(ends.is_end, cells))
    return len(cells) > 1 and called_ends and only_ends


def find_listed(chains: list[Chain], ends: Ends) -> set[Chain]:
    """The plainest kind of list decides: rows and bare cells, else labelled steps, else paths of one move."""
    rows = [chain for chain in chains if chain.joint and _is_row(chain, ends)]
    openings = [chain for chain in chains if chain.joint is None and chain.style and _opens_list(chain, ends)]
    styles = {chain.style for chain in rows} | {chain.style for chain in openings if chain.label.finished}
    listed = {*rows, *openings}
    for chain in chains:
        if chain.joint is None:
            if not chain.style or (chain.style in styles and not chain.label.is_start_tag):
                listed.add(chain)
        elif chain.style in styles and not _is_echo(chain, ends):
            listed.add(chain)
    bare = {chain.cells[0] for chain in listed if not chain.style}
    # With one destination, the start and the end alone may be the question said back.
    bare_exits = not ends.single and bool(bare - {ends.start}) and len(listed) > 1
    if rows or any(map(ends.is_between, bare)) or bare_exits:
        return listed
    labelled = _moves(chains, ends) or _steps(chains, ends)
    if not _is_whole_answer(chains, listed, set(labelled), ends):
        listed.update(labelled)
    return listed or set(_single_moves(chains, ends))


def _is_whole_answer(chains: list[Chain], listed: set[Chain], labelled: set[Chain], ends: Ends) -> bool:
    """An echo comes before the steps, so the start and the end with no steps after them are a path of one move."""
    for at, (first, last) in enumerate(pairwise(chains)):
        if first in listed and last in listed and ends.are(first.cells + last.cells):
            later = [cell for chain in chains[at + 2 :] if chain in labelled for cell in chain.cells]
            return len(later) < 2 and not any(map(ends.is_between, later))
    return False


def _is_row(chain: Chain, ends: Ends) -> bool:
    """Three cells in a line list a path. Two do unless they are an echo, one move, or a heading such as "Path from"."""
    if len(chain.cells) > 2:
        return True
    if chain.worded or _is_echo(chain, ends) or (chain.label.step and not chain.label.path):
        return False
    return not (chain.label.names and chain.label.start and chain.label.path)


def _is_echo(chain: Chain, ends: Ends) -> bool:
    """The question said back, or a heading that gives a path's two ends."""
    return ends.are(chain.cells) and (ends.single or chain.after.remark.introduces)


def _opens_list(chain: Chain, ends: Ends) -> bool:
    """True of the cell in "Steps: (2,1)", and not of those in "Path to exit: [7,9]" or "Path from (2,1):"."""
    label = chain.label
    if label.names or chain.after.remark.verb:
        return False
    if chain.cells[0] == ends.start:
        return label.path or (label.finished and not label.start)
    return label.path and not (label.end or chain.after.remark.introduces)


def _moves(chains: list[Chain], ends: Ends) -> list[Chain]:
    """One move on each line: "Move 2: from (4,2) to (3,4)"."""
    pairs = [chain for chain in chains if len(chain.cells) == 2]
    styles = set()
    for move, following in pairwise(pairs):
        chained = move.cells[1] == following.cells[0] != ends.start
        if chained and not ends.are(move.cells):
            styles.add(move.style)
    for chain in pairs:
        touches = chain.cells[0] == ends.start or ends.is_end(chain.cells[1])
        if not ends.are(chain.cells) and (touches or chain.label.step):
            styles.add(chain.style)
    return [chain for chain in pairs if chain.style in styles and not _is_echo(chain, ends)]


def _steps(chains: list[Chain], ends: Ends) -> list[Chain]:
    """One cell at a time, each under a label: "Step 2: (3,4)"."""
    lone = [chain for chain in chains if chain.joint is None]
    cells = defaultdict(set)
    for chain in lone:
        cells[chain.style].add(chain.cells[0])
    styles = {chain.style for chain in lone if _is_step(chain, ends)} | set(_styles_on_the_way(lone, ends))
    # A label that repeats over ends alone is "Exit found at".
    styles |= {style for style, seen in cells.items() if len(seen) > 1 and not all(map(ends.is_end, seen))}
    steps = [chain for chain in lone if chain.style in styles]
    # "Moving to (2,2)" above the first step, in words of its own, only says where the steps lead.
    announced = len(steps) > 1 and ends.is_end(steps[0].cells[0]) and steps[1].cells[0] == ends.start
    if announced and all(chain.style != steps[0].style for chain in steps[1:]):
        return steps[1:]
    return steps


def _is_step(chain: Chain, ends: Ends) -> bool:
    """False for "Moves to (2,2): 3" and "Steps to (2,2):"."""
    remark = chain.after.remark
    sums_up = chain.label.names and remark.counts and not ends.is_between(chain.cells[0])
    return chain.label.step and not remark.introduces and not sums_up


def _styles_on_the_way(lone: list[Chain], ends: Ends) -> Iterator[str]:
    """Whatever is named between the start and an end, or a cell called one, is a step, however it is worded."""
    on_the_way: list[str] | None = None
    for chain in lone:
        if chain.cells[0] == ends.start:
            on_the_way = []
        elif on_the_way is not None and ends.is_end(chain.cells[0]):
            yield from on_the_way
            on_the_way = None
        elif on_the_way is not None:
            on_the_way.append(chain.style)
            if chain.label.end:
                yield chain.style


def _single_moves(chains: list[Chain], ends: Ends) -> list[Chain]:
    """With nothing else to go on, the start and an end side by side are a path."""
    pairs = [chain for chain in chains if ends.are(chain.cells) and not chain.after.remark.introduces]
    if ends.single:
        return [chain for chain in pairs if not chain.worded or (chain.label.step and chain.label.numbered)][-1:]
    tagged = []
    for first, last in pairwise(chains):
        opens = first.label.is_start_tag and not first.label.heads_output
        if opens and last.label.end and not last.before.speaks_of_path and ends.are(first.cells + last.cells):
            tagged += [first, last]
    return tagged or [chain for chain in pairs if not chain.label.names] or pairs
