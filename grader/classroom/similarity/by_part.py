"""Ranking the exercises of a sheet one by one, since one that was copied hardly shows among nine that were not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.base.values.submission import Source
from grader.classroom.similarity.ranking import Pair, RankedPairs, rank
from grader.classroom.similarity.work import Work
from grader.engine.languages.source_paths import named_for

# Each exercise is short, and gives each pair one more chance to be alike by luck.
_LEAST_IN_ONE_PART = 0.8


def rank_with_parts(works: Sequence[Work], given: Sequence[Source]) -> RankedPairs:
    """The ranking of the whole hand-ins, with each further pair that stands out in one program."""
    whole = rank(works, given)
    programs = list(dict.fromkeys(program for work in works for program in work.entries))
    if len(programs) < 2:
        return whole
    best = {_students(pair): pair for pair in whole.pairs if pair.flagged}
    in_parts = (pair for program in programs for pair in _standing_out(program, programs, works, given))
    for pair in sorted(in_parts, key=lambda pair: -pair.similarity):
        best.setdefault(_students(pair), pair)
    flagged = sorted(best.values(), key=lambda pair: -pair.similarity)
    return replace(whole, pairs=(*flagged, *(pair for pair in whole.pairs if _students(pair) not in best)))


def _standing_out(
    program: str, programs: Sequence[str], works: Sequence[Work], given: Sequence[Source]
) -> Iterator[Pair]:
    """The pairs that stand out when only the files of this one program are compared."""

    def of_the_program(work: Work) -> Work:
        entry = work.entries.get(program)
        own = (one for one in work.sources if one.path == entry or program in named_for(one.path, programs))
        return replace(work, sources=tuple(own))

    pairs = rank([work for work in map(of_the_program, works) if work.sources], given).pairs
    return (replace(pair, program=program) for pair in pairs if pair.flagged and pair.similarity >= _LEAST_IN_ONE_PART)


def _students(pair: Pair) -> tuple[str, str]:
    return pair.first.student, pair.second.student
