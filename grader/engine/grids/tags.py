"""The first and last cells of a list that words them differently: "Start: (2,1)" above "Move 1: (4,2)".

An echo or a summary names the same cells, so a tag counts only where the layout makes it part of the list.
"""

from itertools import pairwise

from grader.engine.grids.chains import Chain, Ends


def find_tags(chains: list[Chain], listed: set[Chain], ends: Ends) -> set[Chain]:
    """A start tag counts above steps that are labelled or numbered, and an end tag only along with a start tag."""
    tags: set[Chain] = set()
    opening = None
    for previous, chain in pairwise(chains):
        if chain in listed and previous not in listed and previous.cells == (ends.start,) != chain.cells[:1]:
            opening = previous if _may_open(previous, chain) else None
            if opening and _surely_opens(previous, chain):
                tags.add(previous)
        elif chain.cells[0] == ends.start:
            opening = None
        if opening and previous in listed and chain not in listed:
            in_kind = opening.label.names or (previous.style and chain.label.colon and not opening.label.path)
            if in_kind and _may_close(chain, previous, ends):
                tags |= {opening, chain}
            opening = None
    if tags and not ends.single:
        tags |= _tagged_alike(chains, tags, ends)
    return tags


def _may_open(tag: Chain, first: Chain) -> bool:
    if first.before.speaks_of_path or first.worded:
        return False
    return not tag.label.heads_output and not tag.after.remark.verb


def _surely_opens(tag: Chain, first: Chain) -> bool:
    if not tag.label.names or (tag.before.heading.path and tag.before.heading.colon and not tag.label.path):
        return True
    counted = first.style or first.label.numbered or first.label.arrow or first.before.heading.step
    return first.joint is None and bool(counted)


def _may_close(tag: Chain, last: Chain, ends: Ends) -> bool:
    summary = (tag.after.remark.counts and not tag.label.colon) or tag.label.counts or tag.label.path
    if tag.joint or not tag.label.style or summary:
        return False
    if ends.is_end(last.cells[-1]):
        # "End:" on another cell says that the path went on.
        return tag.label.end and tag.label.colon and ends.is_between(tag.cells[0])
    return ends.is_end(tag.cells[0])


def _tagged_alike(chains: list[Chain], tags: set[Chain], ends: Ends) -> set[Chain]:
    """Among several paths that are tagged, the tags of those that are too short or too wrong to be found so."""
    openings = {tag.style for tag in tags if tag.cells[0] == ends.start}
    closings = {tag.style for tag in tags} - openings
    announcing = {tag.style for tag in tags if not tag.label.names} & openings
    found = {chain for chain in chains if chain.style in announcing}
    for previous, chain in pairwise(chains):
        if chain.joint is None and chain.style in closings:
            found.add(chain)
            if previous.style in openings:
                found.add(previous)
    return found
