"""Comparing two texts in which every line is a result: a written file, or an output of megabytes.

With no prompts to pass over there is only one way to read them. So they are compared in one pass, which stops at the
first difference and keeps no tokens.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from grader.base.values.suite import Comparison
from grader.engine.comparing.aligning import FirstDifference, Point, align
from grader.engine.comparing.prompts import PrintedLine
from grader.engine.comparing.scanning import Token, agreement, scan

LONG_TEXT = 100_000
"""The length above which an expected text is compared in one pass, and is not searched for near misses."""


class _Placed(NamedTuple):
    token: Token
    line: int
    column: int


def first_difference(expected: Sequence[str], actual: Sequence[str], how: Comparison) -> FirstDifference | None:
    """Where two lists of lines first differ, or None if they agree."""
    if how.any_order:
        return _unordered(expected, actual, how)
    start = _lines_alike(expected, actual, how)
    for want, got in zip_longest(_placed(expected, start, how), _placed(actual, start, how)):
        if want and got and (want.token == got.token or agreement([want.token], [got.token], how)):
            continue
        return FirstDifference(_point(want), _point(got))
    return None


def _lines_alike(expected: Sequence[str], actual: Sequence[str], how: Comparison) -> int:
    """How many lines plainly agree, from the start. Telling that costs far less than finding their tokens."""
    for count, (want, got) in enumerate(zip(expected, actual, strict=False)):
        if want != got and (how.exact or want.rstrip() != got.rstrip()):
            return count
    return min(len(expected), len(actual))


def _placed(lines: Sequence[str], start: int, how: Comparison) -> Iterator[_Placed]:
    """The tokens from line `start` on, with each line's end where that counts."""
    breaks_count = not how.ignore_whitespace and not how.numbers
    for number in range(start, len(lines)):
        is_empty = True
        for column, token in scan(lines[number], how):
            is_empty = False
            yield _Placed(token, number, column)
        if how.exact or (breaks_count and not is_empty):
            yield _Placed("\n", number, len(lines[number]))


def _point(placed: _Placed | None) -> Point | None:
    return Point(placed.line, placed.column) if placed else None


def _unordered(expected: Sequence[str], actual: Sequence[str], how: Comparison) -> FirstDifference | None:
    """Compares lines in any order.

    Identical lines are paired off first, but not under a tolerance: one of them may then be another line's only
    partner.
    """
    wanted, given = Counter(expected), Counter(actual)
    if wanted == given:
        return None
    if how.tolerance is None:
        wanted, given = wanted - given, given - wanted
    lacking, extra = list(wanted.elements()), list(given.elements())
    difference = align(lacking, list(map(PrintedLine, extra)), (), Counter(), how)
    if difference and difference.expected:
        return FirstDifference(Point(expected.index(lacking[difference.expected.line])), None)
    if difference and difference.actual:
        return FirstDifference(None, Point(actual.index(extra[difference.actual.line])))
    return None
