"""The doubt about a program that loses points only where the grader is unsure: by its spelling, or by a trick."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from grader.base.text import points_text
from grader.base.values import causes
from grader.base.values.evidence import Doubt, Evidence, Tally
from grader.base.values.finding import TAMPERING
from grader.base.values.submission import Submission

_ROUNDS = r"\b(?:round|rint) ?\(|RoundingMode|ROUND_|\.0f|DecimalFormat|\+ ?0?\.5\b"
_CUTS_OFF = r"floor|ceil|trunc|[._]DOWN|\( ?(?:int|long) ?\)|\bint ?\((?! ?input)"
# Even where every second result is a half, the languages part on only a quarter of them.
_OFTEN, _NEARLY_ALWAYS = 1 / 3, 3 / 4
_ENOUGH_CASES = 10


def near_misses(evidence: Evidence, actual: float, lenient: float) -> Iterator[Doubt]:
    """The doubt, if there is one. `lenient` is the score with all doubtful output accepted, and `actual` with none."""
    if lenient <= actual:
        return
    named = [cause for cause, _ in _cases_by_cause(evidence).most_common()] or [causes.TWO_READINGS]
    scores = f"{points_text(actual)} as judged, {points_text(lenient)} if that is accepted"
    if causes.TAMPERED in named:
        secret, message = min(_tamperings(evidence), default=(False, "A unit test may have passed by a trick."))
        yield Doubt(TAMPERING, f"{message} It scores {scores}.", lenient, secret)
    else:
        secret = any(tally.doubtful for group in evidence.groups if group.secret for tally in group.tallies)
        yield Doubt("output-in-doubt", f"A near miss: {'; '.join(named)}. It scores {scores}.", lenient, secret)


def _tamperings(evidence: Evidence) -> Iterator[tuple[bool, str]]:
    """For each sign of tampering: whether its group is secret, and what was found."""
    for group in evidence.groups:
        findings = (one for failure in group.failures for found in failure.findings.values() for one in found)
        yield from ((group.secret, finding.message) for finding in findings if finding.code == TAMPERING)


def with_credible_doubts(evidence: Evidence, submission: Submission) -> Evidence:
    """The evidence, with each number that is off by one as a plain fault unless the rounding of halves can explain it.

    In one case, a rounded half looks just like a digit that was cut off, or a loop that ran once too often. The source
    and the share of the cases tell them apart.
    """
    counts = _cases_by_cause(evidence)
    judged = sum(tally.count for tally in _tallies(evidence))
    source = "\n".join(source.text for source in submission.sources)

    def is_credible(cause: str) -> bool:
        share = counts[cause] / judged
        if cause == causes.WHOLE_HALF and not re.search(_ROUNDS, source):
            return False
        if share > _NEARLY_ALWAYS and judged >= _ENOUGH_CASES:
            return False
        return share <= _OFTEN or not re.search(_CUTS_OFF, source)

    refuted = {cause for cause in (causes.HALF, causes.WHOLE_HALF) if counts[cause] and not is_credible(cause)}
    if not refuted:
        return evidence

    def firmed(tally: Tally) -> Tally:
        return tally if refuted.isdisjoint(tally.causes) else replace(tally, doubtful=(), causes=())

    groups = (replace(group, tallies=tuple(map(firmed, group.tallies))) for group in evidence.groups)
    return replace(evidence, groups=tuple(groups))


def _tallies(evidence: Evidence) -> Iterator[Tally]:
    return (tally for group in evidence.groups for tally in group.tallies)


def _cases_by_cause(evidence: Evidence) -> Counter[str]:
    counts = Counter[str]()
    for tally in _tallies(evidence):
        counts.update(dict.fromkeys(tally.causes, tally.count))
    return counts
