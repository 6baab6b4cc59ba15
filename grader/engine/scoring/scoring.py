"""The score, and the reasons for a person to look at it."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from grader.base.text import points_text
from grader.base.values.cells import speaking_of_cells
from grader.base.values.evidence import Doubt, Evidence
from grader.base.values.finding import UNTOUCHED, Finding
from grader.base.values.grade import FREE_RULE, Grade, Problem
from grader.base.values.scheme import Rule, Scheme
from grader.base.values.submission import Submission
from grader.engine.scoring import tiers
from grader.engine.scoring.explaining import explain
from grader.engine.scoring.near_misses import near_misses, with_credible_doubts
from grader.engine.scoring.parts import joined, left_out_note, obstacles, of_its_program, part_result
from grader.engine.scoring.unearned import ScoreOf, only_with_work, style_without_work, unearned

_NOT_GRADED = "Not graded, through no fault of the student"


def score(scheme: Scheme, submission: Submission, *as_judged: Evidence) -> Grade:
    """The grade for the evidence of each of the assignment's parts, which come in their order."""
    parts = only_with_work(as_judged)
    evidence = joined(parts)
    problems, advisories = ([of_its_program(one, parts) for one in found] for found in explain(scheme, evidence))
    for obstacle in obstacles(scheme, parts):
        (advisories if obstacle.tier_index is None else problems).append(obstacle)
    problems.sort(key=lambda problem: problem.tier_index or 0)
    for_trying = _attempt_points(scheme, submission, parts)
    score_of = partial(_final, scheme, for_trying)
    problems += (Problem(breach.findings, rule=_describe(scheme.rules[breach.rule])) for breach in evidence.breaches)
    status: Literal["graded", "review", "error"]
    if evidence.error:
        finding = Finding("grader-error", f"{_NOT_GRADED}: {evidence.error}")
        problems = [Problem((finding,), told_instead=f"{_NOT_GRADED}." if evidence.is_secret else None)]
        status, points, review = "error", None, []
    else:
        points = score_of(evidence)
        review = list(_review(scheme, submission, parts, problems, score_of))
        review += style_without_work(as_judged, parts, score_of)
        status = "review" if review else "graded"
    return Grade(
        student=submission.student,
        status=status,
        score=points,
        automatic_score=points,
        max_score=scheme.full_score,
        language=parts[0].language,
        entry=parts[0].entry,
        toolchain=parts[0].toolchain,
        parts=tuple(part_result(scheme, part) for part in parts),
        digest=_digest(submission),
        origin=submission.origin,
        cases_run=evidence.cases_run,
        tiers=tiers.tier_results(scheme, evidence),
        problems=_in_cells(problems, submission),
        advisories=_in_cells(advisories, submission),
        review=tuple(replace(one, message=speaking_of_cells(one.message, submission.sources)) for one in review),
        notes=(*_attempt_note(scheme, for_trying, evidence), *submission.notes, *evidence.notes, *left_out_note(parts)),
        sources=submission.sources,
        gated=scheme.gated,
        misses=evidence.misses,
        rubric=scheme.rubric,
        late_policy=scheme.late,
    )


def _in_cells(problems: Sequence[Problem], submission: Submission) -> tuple[Problem, ...]:
    """The problems with each place in a notebook given as a cell and a line, as its author knows it."""

    def reworded(finding: Finding) -> Finding:
        return replace(finding, message=speaking_of_cells(finding.message, submission.sources))

    return tuple(replace(problem, findings=tuple(map(reworded, problem.findings))) for problem in problems)


def _digest(submission: Submission) -> str:
    """The hand-in's hash. Those without a source file differ too, so that an override of one never fits another."""
    if submission.sources:
        return submission.digest()
    held = [submission.others, submission.refusal and submission.refusal.code]
    return hashlib.sha256(json.dumps(held).encode()).hexdigest()


def _final(scheme: Scheme, for_trying: float, evidence: Evidence, view: tiers.View = "all") -> float:
    """The tiers' points, or those `for_trying` if they are more, after the penalties and caps of the broken rules."""
    broken = [scheme.rules[breach.rule] for breach in evidence.breaches]
    earned = tiers.points(scheme, evidence, view)
    for groups in {rule.groups for rule in broken if rule.groups}:
        own = tiers.points(scheme.of_groups(groups), evidence, view)
        earned -= own - _after(own, [rule for rule in broken if rule.groups == groups])
    return round(_after(max(earned, for_trying), [rule for rule in broken if not rule.groups]), 6)


def _after(points: float, broken: Sequence[Rule]) -> float:
    caps = [rule.cap for rule in broken if rule.cap is not None]
    return max(0, min([points - sum(rule.penalty for rule in broken), *caps]))


def _attempt_points(scheme: Scheme, submission: Submission, parts: Sequence[Evidence]) -> float:
    """The points for trying. An untouched starter is no attempt, with or without the files of other parts."""
    codes = {part.obstacle.code if part.obstacle else "" for part in parts}
    if UNTOUCHED in codes and codes <= {UNTOUCHED, "no-program"}:
        return 0
    return scheme.attempt_points if any(source.text.strip() for source in submission.sources) else 0


def _attempt_note(scheme: Scheme, for_trying: float, evidence: Evidence) -> Iterator[str]:
    if for_trying and not evidence.error and for_trying > tiers.points(scheme, evidence):
        yield f"An attempt is worth {points_text(for_trying)} of the {points_text(scheme.max_score)} points."


def _describe(rule: Rule) -> str:
    costs = []
    whose = f" for {rule.program}" if rule.groups else ""
    if rule.penalty:
        costs.append(f"It costs {points_text(rule.penalty)} points{whose}.")
    if rule.cap is not None:
        costs.append(f"It caps the score{whose} at {points_text(rule.cap)}.")
    return " ".join([rule.says, *(costs or [FREE_RULE])])


def _review(
    scheme: Scheme, submission: Submission, parts: Sequence[Evidence], problems: list[Problem], score_of: ScoreOf
) -> Iterator[Doubt]:
    """The reasons for a person to look at the score."""
    evidence = joined(parts)
    if scheme.tiers and submission.origin.attempts and not tiers.points(scheme, evidence):
        why = problems[0].headline if problems else "No case could be judged."
        secret = bool(problems and problems[0].told_instead)
        yield Doubt("no-tier", f"{'Reached no tier' if scheme.gated else 'Passed no part'}. {why}", secret=secret)
    if problems:
        credible = joined([with_credible_doubts(part, submission) for part in parts])
        yield from _doubts_of_lost_points(scheme, evidence, credible, problems[0], score_of)
    yield from unearned(scheme, parts, score_of)
    for breach in evidence.breaches:
        yield Doubt("broken-rule", f'{breach.findings[0].message} The rule: "{scheme.rules[breach.rule].says}"')
    yield from (Doubt("hand-in", message) for message in submission.doubts)
    yield from evidence.doubts


def _doubts_of_lost_points(
    scheme: Scheme, evidence: Evidence, credible: Evidence, first: Problem, score_of: ScoreOf
) -> Iterator[Doubt]:
    """The doubts that could raise the score. `credible` is the evidence with only the believable near misses."""
    actual, on_examples, lenient = score_of(evidence), score_of(evidence, "examples"), score_of(credible, "lenient")
    # Where a near miss accounts for the whole difference, its own doubt says so.
    if on_examples > lenient and tiers.examples_all_pass(scheme, evidence):
        scores = f"{points_text(on_examples)} on the examples, {points_text(actual)} on all cases"
        message = f"{first.in_brief} It passes every listed example ({scores})."
        yield Doubt("examples-only", message, secret=bool(first.told_instead))
    yield from near_misses(credible, actual, lenient)
