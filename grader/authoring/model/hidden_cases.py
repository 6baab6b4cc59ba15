"""Setting apart the cases that a course's own file marks as hidden, so that they are hidden as a hidden group's are."""

from collections.abc import Iterator
from dataclasses import replace

from grader.base.values.suite import Group, Suite

_SUFFIXES = {1: "until_graded", 2: "hidden"}


def with_hidden_cases_apart(suite: Suite) -> Suite:
    return replace(suite, groups=tuple(piece for group in suite.groups for piece in _pieces(group)))


def _pieces(group: Group) -> Iterator[Group]:
    """Splits a group by the secrecy of its cases.

    The least hidden piece keeps the group's name. Each numbers its cases from 1, so that no gap tells of another's.
    """
    if all(case.secrecy <= group.secrecy for case in group.cases):
        yield group
        return
    levels = sorted({max(case.secrecy, group.secrecy) for case in group.cases})
    for level in levels:
        name = group.name if level == levels[0] else f"{group.name}:{_SUFFIXES[level]}"
        own = (case for case in group.cases if max(case.secrecy, group.secrecy) == level)
        cases = tuple(replace(case, id=f"{name}/{number}") for number, case in enumerate(own, 1))
        yield replace(group, name=name, cases=cases, hidden=level > 0, secret=level > 1)
