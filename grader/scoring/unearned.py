"""The doubts about points that a program has, and may not have earned. Each offers the lower score."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from grader.domain.evidence import Doubt, Evidence
from grader.domain.scheme import Scheme
from grader.scoring import tiers

ScoreOf = Callable[[Evidence], float]


def unearned(scheme: Scheme, evidence: Evidence, score_of: ScoreOf) -> Iterator[Doubt]:
    actual = score_of(evidence)
    without_any = score_of(replace(evidence, groups=()))
    if without_any < actual and tiers.earned_on_free_cases_alone(scheme, evidence):
        problem = "It earns points only on cases that the starter, or a program that does nothing, passes too"
        yield Doubt("no-work", f"{problem}. It scores {actual:g} as judged, {without_any:g} without them.", without_any)
    for code in dict.fromkeys(finding.code for group in evidence.groups for finding in group.misgivings):
        concerned = {group.name: group for group in evidence.groups if code in {one.code for one in group.misgivings}}
        other = score_of(replace(evidence, groups=tuple(one for one in evidence.groups if one.name not in concerned)))
        if other < actual:
            group = min(concerned.values(), key=lambda group: group.secret)
            message = next(finding.message for finding in group.misgivings if finding.code == code)
            yield Doubt(
                code, f"{message} It scores {actual:g} as judged, {other:g} if that counts.", other, group.secret
            )
