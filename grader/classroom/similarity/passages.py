"""The passages that two hand-ins share, for a person to read.

Wherever the same `_SHORTEST` tokens stand in both, the match is extended as far as it goes. The longest matches are
taken first, and no token is in two passages. A passage stays within one method, so moving methods about breaks none.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from grader.base.values.submission import Source
from grader.base.values.token import Token
from grader.classroom.similarity.ranking import RUN_LENGTHS, Pair
from grader.classroom.similarity.work import TokenRun, Work, evenly_spaced, read_units, runs_in

_SHORTEST = 6
_SHORTEST_GIVEN = 10
_MOST_CANDIDATES = 20
_RARE_WEIGHT = 0.1
_GAP = ""

FileLine = tuple[Source, int]


@dataclass(frozen=True)
class Passage:
    """A stretch of code that two hand-ins share, with its lines in each. It is `rare` if few others have some of it."""

    sides: tuple[list[FileLine], list[FileLine]]
    rare: bool


@dataclass(frozen=True)
class Overlap:
    """What two hand-ins share. `given` holds, for each side, the lines that are the starter's or were provided."""

    passages: tuple[Passage, ...]
    given: tuple[set[FileLine], set[FileLine]]


class _TokenRow:
    """A hand-in's own tokens in one row. `_GAP` stands between units and for given code, and matches nothing."""

    def __init__(self, work: Work, given: Sequence[Source], given_runs: set[TokenRun]) -> None:
        self.texts: list[str] = []
        self.lines: list[FileLine] = []
        for source, units in read_units(work.sources, given).items():
            for unit in units or ():
                self.texts += [*_without_given(unit, given_runs), _GAP]
                self.lines += [(source, token.line) for token in (*unit, unit[-1])]
        own_lines = {line for line, text in zip(self.lines, self.texts, strict=True) if text != _GAP}
        self.given_lines = _word_for_word(set(self.lines) - own_lines, given)

    def starts(self) -> Iterator[tuple[int, TokenRun]]:
        """Each place at which a passage could begin, with its first tokens."""
        for start in range(len(self.texts)):
            opening = tuple(self.texts[start : start + _SHORTEST])
            if _GAP not in opening:
                yield start, opening


def _word_for_word(lines: set[FileLine], given: Sequence[Source]) -> set[FileLine]:
    """Those of the lines that stand in a given file. Tokens cannot tell: without names, most signatures are alike."""
    given_texts = {evenly_spaced(text) for source in given for text in source.text.split("\n")}
    texts = {source: dict(enumerate(source.text.split("\n"), 1)) for source in {source for source, _ in lines}}
    return {(source, number) for source, number in lines if evenly_spaced(texts[source].get(number, "")) in given_texts}


def _without_given(unit: list[Token], given_runs: set[TokenRun]) -> list[str]:
    """The texts of a unit's tokens, with `_GAP` in place of each run that the given code has too."""
    texts = [token.text for token in unit]
    for start, run in enumerate(runs_in(texts, _SHORTEST_GIVEN)):
        if run in given_runs:
            texts[start : start + _SHORTEST_GIVEN] = [_GAP] * _SHORTEST_GIVEN
    return texts


def overlap(pair: Pair, given: Sequence[Source], weights: Mapping[TokenRun, float]) -> Overlap:
    given_units = (unit for units in read_units(given).values() for unit in units or ())
    given_runs = {run for unit in given_units for run in runs_in([token.text for token in unit], _SHORTEST_GIVEN)}
    left, right = _TokenRow(pair.first, given, given_runs), _TokenRow(pair.second, given, given_runs)
    passages = []
    for here, there, length in sorted(_without_overlaps(_matches(left, right))):
        sides = left.lines[here : here + length], right.lines[there : there + length]
        runs = runs_in(left.texts[here : here + length], max(RUN_LENGTHS))
        heaviest = max(weights.get(run, 0) for run in runs)
        passages.append(Passage(sides, rare=heaviest >= _RARE_WEIGHT))
    return Overlap(tuple(passages), (left.given_lines, right.given_lines))


_Match = tuple[int, int, int]
"""A run of tokens that both sides have: where it starts on the left, where on the right, and its length."""


def _matches(left: _TokenRow, right: _TokenRow) -> Iterator[_Match]:
    places = defaultdict(list)
    for there, opening in right.starts():
        places[opening].append(there)
    reached: dict[int, int] = {}  # For each shift between the sides, where the latest match ended on the left.
    for here, opening in left.starts():
        for there in places.get(opening, [])[:_MOST_CANDIDATES]:
            if here < reached.get(there - here, 0):
                continue
            length = _SHORTEST
            while left.texts[here + length] == right.texts[there + length] != _GAP:
                length += 1
            reached[there - here] = here + length
            yield here, there, length


def _without_overlaps(matches: Iterator[_Match]) -> Iterator[_Match]:
    """Takes the matches longest first, and keeps of each only the stretches that are still free on both sides."""
    taken_left, taken_right = set[int](), set[int]()
    for here, there, length in sorted(matches, key=lambda match: -match[2]):
        free = [here + step not in taken_left and there + step not in taken_right for step in range(length)]
        for is_free, stretch in groupby(range(length), free.__getitem__):
            steps = list(stretch)
            if is_free and len(steps) >= _SHORTEST:
                taken_left.update(here + step for step in steps)
                taken_right.update(there + step for step in steps)
                yield here + steps[0], there + steps[0], len(steps)
