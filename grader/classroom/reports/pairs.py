"""A ranking of similar hand-ins, as text and as JSON."""

from grader.base.tables import table
from grader.base.text import plural
from grader.classroom.similarity.ranking import Pair, RankedPairs

NO_PROOF = "Likeness is no proof of copying: read both programs, and ask the students."

_FORMAT = 1
_LEAST_SHOWN, _MOST_SHOWN = 10, 50


def shown_pairs(ranking: RankedPairs) -> tuple[Pair, ...]:
    """The pairs to show: the flagged ones up to a limit, and always enough to see what is ordinary."""
    return ranking.pairs[: min(max(ranking.flagged, _LEAST_SHOWN), _MOST_SHOWN)]


def verdict(ranking: RankedPairs) -> str:
    """A sentence that says how many pairs stand out."""
    if ranking.compared < 2:
        return "No pair stands out, since fewer than two hand-ins have code of their own."
    among = f"among {ranking.compared:,} hand-ins with code of their own"
    if not ranking.flagged:
        return f"No pair stands out {among}."
    verb = "stands" if ranking.flagged == 1 else "stand"
    cut = f" The first {_MOST_SHOWN} are shown, and --json lists all." if ranking.flagged > _MOST_SHOWN else ""
    return f"{plural(ranking.flagged, 'pair')} {verb} out {among}.{cut}"


def remark(pair: Pair) -> str:
    """What is said beside a pair's figure, such as "stands out, identical in task2". For most pairs, nothing."""
    words = ["stands out"] if pair.flagged else []
    if pair.identical:
        words.append("identical")
    return ", ".join(words) + (f" in {pair.program}" if pair.program else "")


def pairs_text(ranking: RankedPairs) -> str:
    rows = [
        (pair.first.student, pair.second.student, f"{pair.similarity:.2f}", remark(pair))
        for pair in shown_pairs(ranking)
    ]
    if not rows:
        return verdict(ranking)
    return f"{table(rows, ['student', 'and', 'similarity', ''], 'simple')}\n\n{verdict(ranking)}\n{NO_PROOF}"


def pairs_record(ranking: RankedPairs) -> dict[str, object]:
    pairs = [
        {
            "students": [pair.first.student, pair.second.student],
            "similarity": round(pair.similarity, 4),
            "flagged": pair.flagged,
            **({"program": pair.program} if pair.program else {}),
        }
        for pair in ranking.pairs
    ]
    return {"format": _FORMAT, "pairs": pairs}
