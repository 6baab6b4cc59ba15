"""Choosing the runs that list paths, from among those that only mention cells."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from grader.checks.reading.chains import Chain, Ends


def without_asides(runs: list[Chain], ends: Ends) -> list[Chain]:
    """Leaves out what the program itself calls something else: a trace, a list of exits, an example."""
    return [run for run in runs if not (run.after.remark.trace or (run.style and _is_aside(run, ends)))]


def _is_aside(run: Chain, ends: Ends) -> bool:
    label, cells = run.label, run.cells
    if label.trace or label.inventory:
        return True
    called_ends = label.end and not label.path
    only_ends = cells[0] != ends.start and all(map(ends.is_end, cells))
    return len(cells) > 1 and called_ends and only_ends


def find_listed(runs: list[Chain], ends: Ends) -> set[Chain]:
    """The plainest kind of list decides: rows and bare cells, else labelled steps, else paths of one move."""
    rows = [run for run in runs if run.joint and _is_row(run, ends)]
    openings = [run for run in runs if run.joint is None and run.style and _opens_list(run, ends)]
    styles = {run.style for run in rows} | {run.style for run in openings if run.label.finished}
    listed = {*rows, *openings}
    for run in runs:
        if run.joint is None:
            if not run.style or (run.style in styles and not run.label.is_start_tag):
                listed.add(run)
        elif run.style in styles and not _is_echo(run, ends):
            listed.add(run)
    bare = {run.cells[0] for run in listed if not run.style}
    # With one destination, the start and the end alone may be the question said back.
    bare_exits = not ends.single and bool(bare - {ends.start}) and len(listed) > 1
    if rows or any(map(ends.is_between, bare)) or bare_exits:
        return listed
    labelled = _moves(runs, ends) or _steps(runs, ends)
    if not _is_whole_answer(runs, listed, set(labelled), ends):
        listed.update(labelled)
    return listed or set(_single_moves(runs, ends))


def _is_whole_answer(runs: list[Chain], listed: set[Chain], labelled: set[Chain], ends: Ends) -> bool:
    """An echo comes before the steps, so the start and the end with no steps after them are a path of one move."""
    for at, (first, last) in enumerate(pairwise(runs)):
        if first in listed and last in listed and ends.are(first.cells + last.cells):
            later = [cell for run in runs[at + 2 :] if run in labelled for cell in run.cells]
            return len(later) < 2 and not any(map(ends.is_between, later))
    return False


def _is_row(run: Chain, ends: Ends) -> bool:
    """Three cells in a line list a path. Two do unless they are an echo, one move, or a heading such as "Path from"."""
    if len(run.cells) > 2:
        return True
    if run.worded or _is_echo(run, ends) or (run.label.step and not run.label.path):
        return False
    return not (run.label.names and run.label.start and run.label.path)


def _is_echo(run: Chain, ends: Ends) -> bool:
    """The question said back, or a heading that gives a path's two ends."""
    return ends.are(run.cells) and (ends.single or run.after.remark.introduces)


def _opens_list(run: Chain, ends: Ends) -> bool:
    """True of the cell in "Steps: (2,1)", and not of those in "Path to exit: [7,9]" or "Path from (2,1):"."""
    label = run.label
    if label.names or run.after.remark.verb:
        return False
    if run.cells[0] == ends.start:
        return label.path or (label.finished and not label.start)
    return label.path and not (label.end or run.after.remark.introduces)


def _moves(runs: list[Chain], ends: Ends) -> list[Chain]:
    """One move on each line: "Move 2: from (4,2) to (3,4)"."""
    pairs = [run for run in runs if len(run.cells) == 2]
    styles = set()
    for move, following in pairwise(pairs):
        chained = move.cells[1] == following.cells[0] != ends.start
        if chained and not ends.are(move.cells):
            styles.add(move.style)
    for run in pairs:
        touches = run.cells[0] == ends.start or ends.is_end(run.cells[1])
        if not ends.are(run.cells) and (touches or run.label.step):
            styles.add(run.style)
    return [run for run in pairs if run.style in styles and not _is_echo(run, ends)]


def _steps(runs: list[Chain], ends: Ends) -> list[Chain]:
    """One cell at a time, each under a label: "Step 2: (3,4)"."""
    lone = [run for run in runs if run.joint is None]
    cells = defaultdict(set)
    for run in lone:
        cells[run.style].add(run.cells[0])
    styles = {run.style for run in lone if _is_step(run, ends)} | set(_styles_on_the_way(lone, ends))
    # A label that repeats over ends alone is "Exit found at".
    styles |= {style for style, seen in cells.items() if len(seen) > 1 and not all(map(ends.is_end, seen))}
    steps = [run for run in lone if run.style in styles]
    # "Moving to (2,2)" above the first step, in words of its own, only says where the steps lead.
    announced = len(steps) > 1 and ends.is_end(steps[0].cells[0]) and steps[1].cells[0] == ends.start
    if announced and all(run.style != steps[0].style for run in steps[1:]):
        return steps[1:]
    return steps


def _is_step(run: Chain, ends: Ends) -> bool:
    """False for "Moves to (2,2): 3" and "Steps to (2,2):"."""
    remark = run.after.remark
    sums_up = run.label.names and remark.counts and not ends.is_between(run.cells[0])
    return run.label.step and not remark.introduces and not sums_up


def _styles_on_the_way(lone: list[Chain], ends: Ends) -> Iterator[str]:
    """Whatever is named between the start and an end, or a cell called one, is a step, however it is worded."""
    on_the_way: list[str] | None = None
    for run in lone:
        if run.cells[0] == ends.start:
            on_the_way = []
        elif on_the_way is not None and ends.is_end(run.cells[0]):
            yield from on_the_way
            on_the_way = None
        elif on_the_way is not None:
            on_the_way.append(run.style)
            if run.label.end:
                yield run.style


def _single_moves(runs: list[Chain], ends: Ends) -> list[Chain]:
    """With nothing else to go on, the start and an end side by side are a path."""
    pairs = [run for run in runs if ends.are(run.cells) and not run.after.remark.introduces]
    if ends.single:
        return [run for run in pairs if not run.worded or (run.label.step and run.label.numbered)][-1:]
    tagged = []
    for first, last in pairwise(runs):
        opens = first.label.is_start_tag and not first.label.heads_output
        if opens and last.label.end and not last.before.speaks_of_path and ends.are(first.cells + last.cells):
            tagged += [first, last]
    return tagged or [run for run in pairs if not run.label.names] or pairs
