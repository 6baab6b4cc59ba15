"""Which tiers the evidence passes."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from grader.base.values.evidence import Evidence, GroupEvidence, Tally
from grader.base.values.grade import Passing, TierResult
from grader.base.values.scheme import Requirement, Scheme, Tier

View = Literal["all", "examples", "lenient"]
"""All cases; the listed examples alone; or all, with doubtful output read in the student's favour."""


def group_of(evidence: Evidence, name: str) -> GroupEvidence:
    for group in evidence.groups:
        if group.name == name:
            return group
    return GroupEvidence(name, "cases", 0, (), ())


def _with_its_pieces(tier: Tier, requirement: Requirement, evidence: Evidence) -> GroupEvidence:
    """A group's evidence, as if its hidden tests had not been set apart."""
    pieces = [group_of(evidence, need.group) for need in tier.pieces_of(requirement)]
    return replace(
        pieces[0],
        total=sum(piece.total for piece in pieces),
        tallies=tuple(tally for piece in pieces for tally in piece.tallies),
        weight=sum(piece.weight or piece.total for piece in pieces),
    )


def count(tallies: Sequence[Tally], checks: Sequence[str], view: View = "all") -> tuple[int, int]:
    """How many cases failed any of the checks, and how many were judged."""
    wrong = judged = 0
    for tally in tallies:
        if tally.example or view != "examples":
            judged += tally.count
            if _fails(tally, checks, view):
                wrong += tally.count
    return wrong, judged


def weigh(tallies: Sequence[Tally], checks: Sequence[str], view: View = "all") -> tuple[int, int]:
    """The weight of the cases that failed any of the checks, and of those that were judged."""
    return count([replace(tally, count=tally.count * tally.weight) for tally in tallies], checks, view)


def _fails(tally: Tally, checks: Sequence[str], view: View) -> bool:
    for check in checks:
        forgiven = view == "lenient" and check in tally.doubtful
        if check in tally.failed and not forgiven:
            return True
    return False


def meets(tier: Tier, requirement: Requirement, evidence: Evidence, view: View = "all") -> bool:
    group = _with_its_pieces(tier, requirement, evidence)
    tallies = group.tallies
    # A linter's findings are the same in every view: no example or near miss bears on them.
    wrong, judged = weigh(tallies, requirement.checks, "all" if group.deductions else view)
    return bool(tallies) and (not wrong or judged - wrong >= tier.share * judged)


def _decided(tier: Tier, evidence: Evidence) -> bool:
    """Whether the tier is won or lost, whatever the cases that were not tried would give."""
    could_still_fail = False
    for requirement in tier.require:
        group = _with_its_pieces(tier, requirement, evidence)
        wrong, judged = weigh(group.tallies, requirement.checks)
        total = group.weight or group.total
        allowed = total - math.ceil(tier.share * total)
        if wrong > allowed:
            return True
        could_still_fail |= wrong + (total - judged) > allowed
    return not could_still_fail


def tier_results(scheme: Scheme, evidence: Evidence, view: View = "all") -> tuple[TierResult, ...]:
    results, unbroken = [], True
    for tier in scheme.tiers:
        passed = all(meets(tier, requirement, evidence, view) for requirement in tier.require)
        judged = any(group_of(evidence, requirement.group).tallies for requirement in tier.require)
        # Above a failed tier the score is settled, so its cases may have been left unfinished.
        out_of_reach = scheme.gated and not unbroken
        if out_of_reach and view == "all" and not _decided(tier, evidence):
            passed = judged = False
        unbroken &= passed
        result = TierResult(tier.points, tier.title, passed, unbroken if scheme.gated else passed, judged)
        if tier.partial and judged and not passed:
            result = replace(result, partly=_passing(tier, evidence, view))
        results.append(result)
    return tuple(results)


def _passing(tier: Tier, evidence: Evidence, view: View) -> Passing:
    """How much passed of a partial tier, which has just one group."""
    requirement = tier.require[0]
    group = _with_its_pieces(tier, requirement, evidence)
    if group.deductions:
        lost = group.deductions.unread + group.deductions.count * tier.per_finding / tier.points
        return Passing(0, 1, by_weight=max(0, 1 - lost), findings=group.deductions.count)
    tallies = group.tallies
    wrong, judged = count(tallies, requirement.checks, view)
    failing = (tally for tally in tallies if _fails(tally, requirement.checks, view))
    credit = sum(tally.count * tally.weight * tally.credit for tally in failing)
    if not judged or (len({tally.weight for tally in tallies}) == 1 and not credit):
        return Passing(judged - wrong, judged, means=group.passed_means)
    lost, whole = weigh(tallies, requirement.checks, view)
    return Passing(judged - wrong, judged, by_weight=(whole - lost + credit) / whole)


def points(scheme: Scheme, evidence: Evidence, view: View = "all") -> float:
    return scheme.total_of([result.earned for result in tier_results(scheme, evidence, view) if result.earned])


def examples_all_pass(scheme: Scheme, evidence: Evidence) -> bool:
    """Whether every scored example passed. One that was not run, or was cut short, has not."""
    requirements = [requirement for tier in scheme.tiers for requirement in tier.require]
    groups = [group_of(evidence, requirement.group) for requirement in requirements]
    if any(group.examples_unjudged for group in groups):
        return False
    counts = [count(group_of(evidence, r.group).tallies, r.checks, "examples") for r in requirements]
    return any(judged for _, judged in counts) and not any(wrong for wrong, _ in counts)


def earned_on_free_cases_alone(scheme: Scheme, evidence: Evidence) -> bool:
    """Whether every pass that brings it points is one that a program gets without work. Full marks never are."""
    results = tier_results(scheme, evidence)
    if all(result.counts for result in results):
        return False
    needs = [need for tier, result in zip(scheme.tiers, results, strict=True) if result.earned for need in tier.require]
    needs = [need for need in needs if not group_of(evidence, need.group).deductions]
    return bool(needs) and all(
        (_fails(tally, need.checks, "all") and not tally.credit) or set(need.checks) <= set(tally.free)
        for need in needs
        for tally in group_of(evidence, need.group).tallies
    )
