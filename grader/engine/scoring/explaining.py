"""Which failures explain the tiers that were lost, and which are only advice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.base.text import plural
from grader.base.values.evidence import Evidence, Failure, GroupEvidence
from grader.base.values.finding import Finding
from grader.base.values.grade import FailingCase, Problem
from grader.base.values.scheme import Requirement, Scheme
from grader.engine.kinds.registry import kind_of
from grader.engine.scoring.tiers import count, group_of, meets, tier_results


def explain(scheme: Scheme, evidence: Evidence) -> tuple[list[Problem], list[Problem]]:
    """The problems that cost points, lowest tier first, and the advisory ones.

    A fault that several checks see comes once.
    """
    costly: list[Problem] = []
    results = tier_results(scheme, evidence)
    for index, tier in enumerate(scheme.tiers):
        for requirement in _secrets_last(tier.require, evidence):
            if results[index].judged and not meets(tier, requirement, evidence):
                for problem in _with_secrecy(_failures_of(requirement, evidence), requirement, evidence):
                    if not any(_same_failure(problem, other) for other in costly):
                        costly.append(replace(problem, tier=tier.points, tier_index=index))
    # An endless loop that loses a tier must not also be called advice that costs nothing.
    told = {_fault(finding) for problem in costly if not problem.told_instead for finding in problem.findings}
    advice: list[Problem] = []
    for requirement in _secrets_last(scheme.advisory, evidence):
        for problem in _with_secrecy(_smallest(requirement, evidence), requirement, evidence):
            if _fault(problem.findings[0]) not in told and not any(_same_failure(problem, other) for other in advice):
                advice.append(problem)
    return costly, advice


def _secrets_last(requirements: Sequence[Requirement], evidence: Evidence) -> list[Requirement]:
    """The requirements with the secret ones last, since the thing to fix next should be one that can be seen."""
    return sorted(requirements, key=lambda requirement: group_of(evidence, requirement.group).secret)


def _with_secrecy(problems: list[Problem], requirement: Requirement, evidence: Evidence) -> list[Problem]:
    group = group_of(evidence, requirement.group)
    if not group.secret:
        return problems
    wrong, judged = count(group.tallies, requirement.checks)
    share = f"{wrong:,} of {plural(judged, 'hidden case')}"
    if judged < group.total:
        share = f"{wrong:,} of the {plural(judged, 'hidden case')} tried (out of {group.total:,})"
    told = f"The program is wrong on {share}. Hidden cases are not shown."
    return [replace(problem, told_instead=told) for problem in problems]


def _failures_of(requirement: Requirement, evidence: Evidence) -> list[Problem]:
    """For a requirement that is not met: the smallest failure of each check, and then its other kinds of fault."""
    group = group_of(evidence, requirement.group)
    problems = _smallest(requirement, evidence)
    codes = {finding.code for problem in problems for finding in problem.findings}
    for failure, findings, checks in _verdicts(group, requirement.checks):
        is_told = any(problem.example and problem.example.case == failure.case for problem in problems)
        stands_alone = kind_of(failure.input).each_failure_is_told and not is_told
        if stands_alone or findings[0].code not in codes:
            codes.add(findings[0].code)
            example = replace(_failing_case(failure, checks, group), smallest=False)
            problems.append(Problem(findings, example=example))
    wrong, judged = count(group.tallies, requirement.checks)
    if wrong and not problems:
        message = f"The program is wrong on {wrong:,} of the {judged:,} {group.noun} tried. No run was kept to show."
        return [Problem((Finding("not-shown", message),))]
    return problems


def _smallest(requirement: Requirement, evidence: Evidence) -> list[Problem]:
    """The first failure of each check, smallest first."""
    group, unexplained = group_of(evidence, requirement.group), set(requirement.checks)
    problems = [Problem(group.findings)] if group.findings else []
    for failure, findings, checks in _verdicts(group, requirement.checks):
        first_for = [check for check in checks if check in unexplained]
        if first_for:
            unexplained.difference_update(checks)
            problems.append(Problem(findings, example=_failing_case(failure, first_for, group)))
    return problems


def _verdicts(group: GroupEvidence, checks: Sequence[str]) -> Iterator[tuple[Failure, tuple[Finding, ...], list[str]]]:
    """Each failure once for every fault that it has, with the checks that saw that fault."""
    for failure in group.failures:
        by_fault: dict[str, list[str]] = {}
        for check in checks:
            if check in failure.findings:
                by_fault.setdefault(failure.findings[check][0].message, []).append(check)
        for seen_by in by_fault.values():
            yield failure, failure.findings[seen_by[0]], seen_by


def _failing_case(failure: Failure, checks: Sequence[str], group: GroupEvidence) -> FailingCase:
    """The failure as the student sees it, with how many of the group's cases fail the same `checks`."""
    wrong, judged = count(group.tallies, checks)
    kind = kind_of(failure.input)
    input, transcript = kind.cut(failure.input, failure.transcript, failure.findings[checks[0]])
    return FailingCase(
        failure.case,
        kind.label(failure.label, failure.input, input, group.dialect),
        input,
        transcript,
        wrong,
        judged,
        group.noun,
        total=group.total,
        visible=not group.hidden,
        dialect=group.dialect,
        stopped_early=group.stopped_early,
    )


def _fault(finding: Finding) -> tuple[object, ...]:
    """A key that is equal for one fault on two cases. A crash on one line is one fault, whatever values it quotes."""
    return (finding.code, finding.file, finding.line) if finding.file else (finding.message,)


def _same_failure(one: Problem, other: Problem) -> bool:
    if not (one.example and other.example):
        return False
    return one.example.case == other.example.case and one.findings[0].message == other.findings[0].message
