"""From the outcomes of a group's cases to the evidence that is kept of them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from grader.base.values.case import Input
from grader.base.values.evidence import Failure, GroupEvidence, Tally
from grader.base.values.suite import Group
from grader.base.values.transcript import Transcript
from grader.engine.checks.checker import Verdict
from grader.engine.judging.outcomes import Basis, Outcomes, credit_of, doubtful_checks
from grader.engine.kinds.registry import kind_of

_MOST_TOLD = 50

Explain = Callable[[Verdict, Input, Transcript], Verdict]
"""Puts a cause that shows in the source before a verdict's findings."""


def summarise(group: Group, outcomes: Outcomes, explain: Explain, *, estimate: bool) -> GroupEvidence:
    """A group's tallies, and the smallest failure of each kind.

    A case that was cut short is no failure, and is left out of the tallies. Only where the score is an `estimate`, and
    others of the group were seen to hang, is it taken to hang too.
    """
    presumed_to_hang = estimate and outcomes.stopped_afresh[group.name] > 0
    tallies = Counter[Tally]()
    failures: list[Failure] = []
    stopped_early = 0
    shown: set[tuple[str, bool, str]] = set()
    for case, _, outcome in outcomes.tried_by_size(group):
        if outcome.basis is Basis.CUT_SHORT and not presumed_to_hang:
            stopped_early += 1
            continue
        verdict = outcome.verdicts[group.name]
        if not verdict and not outcome.transcript:
            tallies[_passed(case.example, case.free, case.weight)] += 1
            continue
        doubtful = doubtful_checks(verdict)
        causes = {cause for check in doubtful for finding in verdict[check] for cause in finding.causes}
        credit = credit_of(verdict)
        free = tuple(verdict) if 0 < credit <= case.free_credit else case.free
        tally = Tally(tuple(verdict), doubtful, case.example, 0, tuple(sorted(causes)), free, case.weight, credit)
        tallies[tally] += 1
        kinds = {(check, check in doubtful, findings[0].code) for check, findings in verdict.items()}
        stands_alone = kind_of(case.input).each_failure_is_told and len(failures) < _MOST_TOLD
        if outcome.transcript and (stands_alone or not kinds <= shown):
            shown |= kinds
            explained = explain(verdict, case.input, outcome.transcript)
            failures.append(Failure(case.id, case.label, case.input.abridged(), explained, outcome.transcript))
    counted = tuple(replace(tally, count=count) for tally, count in tallies.items())
    unjudged = sum(case.example for case in group.cases) - sum(tally.count for tally in counted if tally.example)
    return GroupEvidence(
        group.name,
        group.noun,
        len(group.cases),
        counted,
        tuple(failures),
        group.hidden,
        unjudged,
        group.secret,
        weight=group.weight,
        stopped_early=stopped_early,
    )


@cache
def _passed(example: bool, free: tuple[str, ...], weight: int) -> Tally:
    return Tally((), (), example, count=0, free=free, weight=weight)
