"""Laying a program's lines against the expected ones, to find the first point at which they differ.

The expected text becomes one flat list of tokens. Some of the program's lines are spare: a prompt may stand for
expected text or for nothing, and only the later lines tell which. So the search does not choose. It goes through the
program's lines once, and keeps every place in the list that some choice reaches. A line moves a place on if it agrees
with the tokens there, and a spare line also lets the place stay. The texts agree if the end of the list is reached.

With the expected lines "Ready" and "7", the list is Ready ↵ 7 ↵, and its end is place 4:

    the program's line    places reached
                          0
    Ready    (spare)      0, 2      passed over, or taken for the first line
    Number?  (spare)      0, 2      it agrees with nothing
    7                     4         it agrees only at 2

Had the last line been "8", no place would be left. The mismatch that came furthest is then reported: "8" at place 2.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from grader.base.values.suite import Comparison
from grader.engine.comparing.prompts import PrintedLine
from grader.engine.comparing.scanning import Token, agreement, scan, tokens
from grader.engine.comparing.turns import asks

# Each line that may be a prompt can double the ways of reading the output. Only those that got furthest are kept.
_MOST_READINGS = 32
_END = "\n"


@dataclass(frozen=True)
class Point:
    """A place in a text. Lines and columns count from 0."""

    line: int
    column: int = 0


@dataclass(frozen=True)
class FirstDifference:
    """Where each of two texts first differs from the other. A side is None if it has nothing there."""

    expected: Point | None
    actual: Point | None


def align(
    expected: Sequence[str],
    actual: Sequence[PrintedLine],
    spare: Container[str],
    echoes: Counter[Token],
    how: Comparison,
) -> FirstDifference | None:
    """Finds the first difference between the expected and the printed lines, or returns None if they agree.

    A line whose role is in `spare` may be passed over. So may the `echoes`, which are the numbers that the program was
    given.
    """
    if how.any_order:
        return _unordered(expected, actual, spare, how)
    wanted = [_units(line, how) for line in expected]
    given = [_units(line.text, how) for line in actual]
    search = _Search(wanted, spare, echoes, how)
    if echoes:
        results = [token for line, own in zip(actual, given, strict=True) if line.role != "prompt" for token in own]
        search.echoes_until = _echoes_until(search.flat, results, echoes, how)
    for index, (line, own) in enumerate(zip(actual, given, strict=True)):
        search.take(index, line, own)
        if not search.reached:
            break
    if len(search.flat) in search.reached:
        return None
    furthest, mismatch = max(search.reached, default=-1), search.mismatch
    if furthest > mismatch.place:
        # Nothing that the program printed is wrong, but it stops short.
        return FirstDifference(_point(expected, search.starts, furthest, how), None)
    column = _column(actual[mismatch.line].text, mismatch.token, how)
    return FirstDifference(_point(expected, search.starts, mismatch.place, how), Point(mismatch.line, column))


class _Mismatch(NamedTuple):
    """A place among the expected tokens, and the program's line and token that did not agree with it."""

    place: int
    line: int
    token: int


class _Search:
    """The state of the search: the places `reached` by the lines so far, and the `mismatch` that came furthest."""

    def __init__(
        self, wanted: Sequence[Sequence[Token]], spare: Container[str], echoes: Counter[Token], how: Comparison
    ) -> None:
        self.flat = [token for line in wanted for token in line]
        self.starts = [0, *accumulate(map(len, wanted))]
        self.echoes_until = 0
        self.reached = {0}
        self.mismatch = _Mismatch(-1, 0, 0)
        self._spare, self._echoes, self._how = spare, echoes, how

    def take(self, index: int, line: PrintedLine, own: tuple[Token, ...]) -> None:
        """Advances the search by the printed line at this index, whose tokens are `own`."""
        before = self.reached
        if self._how.numbers:
            # Any one of a line's numbers may be an echo, so each is a step of its own.
            for offset, number in enumerate(own):
                self._step(index, line, offset, (number,))
        elif own:
            self._step(index, line, 0, own)
        if line.role in self._spare:
            self.reached = self.reached | before
        self.reached = set(sorted(self.reached)[-_MOST_READINGS:])

    def _step(self, index: int, line: PrintedLine, offset: int, piece: tuple[Token, ...]) -> None:
        """Moves each place on by `piece`, the line's tokens from `offset`, and drops those where it disagrees."""
        onward = set()
        if piece[0] in self._echoes:
            onward = {place for place in self.reached if place < self.echoes_until}
        line_break = 1 if piece[-1] == _END else 0
        may_be_blamed = line.role != "prompt" and not onward
        for place in self.reached:
            count = agreement(self.flat[place : place + len(piece)], piece, self._how)
            line_end = place + count + line_break
            if count == len(piece):
                onward.add(place + count)
            elif count and _ends_in_prompt(line) and line_end in self.starts:
                onward.add(line_end)
            elif may_be_blamed and place + count > self.mismatch.place:
                only_trails = place == len(self.flat) and line.role in self._spare
                if not only_trails:
                    self.mismatch = _Mismatch(place + count, index, offset + count)
        self.reached = onward


def _ends_in_prompt(line: PrintedLine) -> bool:
    """Whether the line is unfinished and asks. A whole result may come first: "Too low. Guess again: "."""
    return line.open and asks(line.text)


def _units(line: str, how: Comparison) -> tuple[Token, ...]:
    """A line's tokens, followed by one for its end if line breaks count."""
    own = tokens(line, how)
    breaks_count = not how.ignore_whitespace and not how.numbers
    if how.exact or (own and breaks_count):
        return (*own, _END)
    return own


def _echoes_until(wanted: Sequence[Token], printed: Sequence[Token], echoes: Counter[Token], how: Comparison) -> int:
    """The place among the expected numbers before which an echo may be passed over.

    Where the answer is itself among the inputs, as a maximum is, an echo must not be able to stand in for it.
    """
    if not Counter(printed) - echoes:
        return 0
    apart = not any(agreement([token], [echo], how) for token in set(wanted) for echo in echoes)
    leading = agreement(wanted, printed, how) == len(wanted) and not Counter(printed[len(wanted) :]) - echoes
    # Echoes may follow the last expected number only where they cannot be what matched it.
    return len(wanted) + 1 if apart or leading else len(wanted)


def _point(lines: Sequence[str], starts: Sequence[int], at: int, how: Comparison) -> Point | None:
    index = bisect_right(starts, at) - 1
    return Point(index, _column(lines[index], at - starts[index], how)) if index < len(lines) else None


def _column(line: str, count: int, how: Comparison) -> int:
    offsets = [offset for offset, _ in scan(line, how)]
    return offsets[count] if count < len(offsets) else len(line)


class _Unmatched(NamedTuple):
    """A printed line that has no partner yet. One that must be matched sorts first, and so is used up first."""

    spare: bool
    tokens: tuple[Token, ...]
    line: int


def _unordered(
    expected: Sequence[str], actual: Sequence[PrintedLine], spare: Container[str], how: Comparison
) -> FirstDifference | None:
    """Compares lines in any order. Each expected line takes a partner from the printed lines that have its words."""
    by_words = defaultdict[str, list[_Unmatched]](list)
    for index, line in enumerate(actual):
        own = tokens(line.text, how)
        if own or how.exact:
            by_words[_words(own)].append(_Unmatched(line.role in spare, own, index))
    # Both sides are sorted by their numbers, so that a partner is nearly always the first one tried.
    for alike in by_words.values():
        alike.sort()
    wanted = [tokens(line, how) for line in expected]
    for words, own, index in sorted((_words(own), own, index) for index, own in enumerate(wanted)):
        partner = next((item for item in by_words[words] if agreement(own, item.tokens, how) == len(own)), None)
        if partner:
            by_words[words].remove(partner)
        elif own or how.exact:
            return FirstDifference(Point(index), None)
    extra = [item.line for alike in by_words.values() for item in alike if not item.spare]
    return FirstDifference(None, Point(min(extra))) if extra else None


def _words(line: tuple[Token, ...]) -> str:
    """A key that is the same for two lines that differ only in their numbers."""
    return repr(tuple(token if isinstance(token, str) else None for token in line))
