"""The page of similar pairs. It names classmates, so it is for the instructor alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.base.values.cells import Cells
from grader.base.values.submission import Source
from grader.classroom.pages.rendering import render
from grader.classroom.reports.pairs import NO_PROOF, remark, shown_pairs, verdict
from grader.classroom.similarity.passages import FileLine, Overlap, overlap
from grader.classroom.similarity.ranking import RankedPairs
from grader.classroom.similarity.work import Work

_MOST_LINES = 2000


@dataclass(frozen=True)
class PaneLine:
    """One line of source. Its `kind` is rare, common, given or empty.

    `opens` has the numbers of the passages that begin on it, each of which links to the other side.
    """

    label: str
    text: str
    kind: str
    opens: tuple[int, ...]


@dataclass(frozen=True)
class PaneFile:
    """One file of a hand-in. `left_out` counts the lines at its end for which there was no room."""

    path: str
    rows: list[PaneLine]
    left_out: int


def similar_page(title: str, ranking: RankedPairs, given: Sequence[Source]) -> str:
    shown = []
    for pair in shown_pairs(ranking):
        shared = overlap(pair, given, ranking.weights)
        sides = [(work.student, _listings(work, shared, side)) for side, work in enumerate((pair.first, pair.second))]
        shown.append((pair, remark(pair), sides))
    return render("similar", title=title, verdict=verdict(ranking), no_proof=NO_PROOF, usual=ranking.usual, shown=shown)


def _listings(work: Work, shared: Overlap, side: int) -> list[PaneFile]:
    """One side's files. Those with the most in common come first, since a very long hand-in is cut short."""
    kinds: dict[FileLine, str] = dict.fromkeys(shared.given[side], "given")
    opens: dict[FileLine, tuple[int, ...]] = {}
    for number, passage in enumerate(shared.passages, 1):
        lines = passage.sides[side]
        opens[lines[0]] = (*opens.get(lines[0], ()), number)
        for line in lines:
            if kinds.get(line) != "rare":
                kinds[line] = "rare" if passage.rare else "common"
    marked = [source for (source, _), kind in kinds.items() if kind != "given"]
    listings, room = [], _MOST_LINES
    for source in sorted(work.sources, key=marked.count, reverse=True):
        texts, cells = source.text.removesuffix("\n").split("\n"), Cells(source)
        rows = [
            PaneLine(
                cells.in_the_margin(number), text, kinds.get((source, number), ""), opens.get((source, number), ())
            )
            for number, text in enumerate(texts[:room], 1)
        ]
        listings.append(PaneFile(source.path, rows, len(texts) - len(rows)))
        room -= len(rows)
    return listings
