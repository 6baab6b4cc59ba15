"""Putting the evidence of an assignment's parts together, and telling how each part did."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.base.text import first_few
from grader.base.values.evidence import Breach, Evidence
from grader.base.values.grade import PartResult, Problem
from grader.base.values.misses import Misses
from grader.base.values.scheme import Scheme
from grader.engine.scoring import tiers

_MOST_LISTED = 8


def joined(parts: Sequence[Evidence]) -> Evidence:
    """The evidence of all parts as one. It lacks what belongs to one part alone: its file, and why that did not run."""
    failed = next((part for part in parts if part.error), Evidence())
    misses = [part.misses for part in parts if part.misses]
    return Evidence(
        groups=tuple(group for part in parts for group in part.groups),
        cases_run=sum(part.cases_run for part in parts),
        breaches=tuple(_each_rule_once([breach for part in parts for breach in part.breaches])),
        notes=tuple(dict.fromkeys(note for part in parts for note in part.notes)),
        doubts=tuple(dict.fromkeys(doubt for part in parts for doubt in part.doubts)),
        error=failed.error,
        is_secret=failed.is_secret,
        misses=Misses.together(misses) if misses else None,
    )


def _each_rule_once(breaches: Sequence[Breach]) -> Iterator[Breach]:
    """A rule costs its penalty once, in however many parts it is broken."""
    for rule in sorted({breach.rule for breach in breaches}):
        findings = (finding for breach in breaches if breach.rule == rule for finding in breach.findings)
        yield Breach(rule, tuple(dict.fromkeys(findings)))


def left_out_note(parts: Sequence[Evidence]) -> Iterator[str]:
    """The note that names the student's files which no part uses, if there are any."""
    used = {path for part in parts for path, is_used in part.uses.items() if is_used}
    unused = list(dict.fromkeys(path for part in parts for path in part.uses if path not in used))
    if unused:
        yield f"Left out of the program, which does not use them: {first_few(unused, _MOST_LISTED)}."


def groups_by_program(parts: Sequence[Evidence]) -> dict[str, set[str]]:
    names: dict[str, set[str]] = {}
    for part in parts:
        names.setdefault(part.program, set()).update(part.group_names)
    return names


def without_groups(evidence: Evidence, names: set[str]) -> Evidence:
    return replace(evidence, groups=tuple(group for group in evidence.groups if group.name not in names))


def part_result(scheme: Scheme, part: Evidence) -> PartResult:
    own = scheme.of_groups(part.group_names)
    return PartResult(
        part.program,
        part.language,
        part.entry,
        part.toolchain,
        groups=tuple(group.name for group in part.groups),
        passed=has_passed(scheme, part),
        points=None if scheme.gated else own.max_score,
        earned=None if scheme.gated else tiers.points(own, part),
        obstacle=part.obstacle.code if part.obstacle else None,
    )


def has_passed(scheme: Scheme, part: Evidence) -> bool:
    """Whether a part meets all that any tier asks of its groups."""
    asking = scheme.of_groups(part.group_names).tiers
    return not part.obstacle and all(tiers.meets(tier, need, part) for tier in asking for need in tier.require)


def obstacles(scheme: Scheme, parts: Sequence[Evidence]) -> Iterator[Problem]:
    """Why parts could not be run, each under the first tier that it costs. What several share is told once.

    A problem has no tier if its part earns no points.
    """
    told = set()
    for part in parts:
        if not part.obstacle or part.obstacle in told:
            continue
        instead = "The program could not be built for the hidden cases." if part.is_secret else None
        problem = Problem((part.obstacle,), told_instead=instead)
        costs = (
            at for at, tier in enumerate(scheme.tiers) if any(one.group in part.group_names for one in tier.require)
        )
        index = next(costs, None) if part.groups else 0
        if index is not None:
            problem = replace(problem, tier=scheme.tiers[index].points, tier_index=index)
            told.add(part.obstacle)
        is_shared = any(other.obstacle == part.obstacle and other.program != part.program for other in parts)
        yield problem if is_shared else of_its_program(problem, parts, part)


def of_its_program(problem: Problem, parts: Sequence[Evidence], part: Evidence | None = None) -> Problem:
    """The problem with its program named, where there are several: that of its `part`, or else that of its case."""
    if len(groups_by_program(parts)) < 2:
        return problem
    group = problem.example.case.rpartition("/")[0] if problem.example else None
    part = part or next((one for one in parts if group in one.group_names), None)
    return replace(problem, program=part.program) if part else problem
