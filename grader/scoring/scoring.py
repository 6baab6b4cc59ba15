"""The score, and the reasons for a person to look at it."""

import hashlib
import json
from collections.abc import Iterator
from functools import partial
from typing import Literal

from grader.domain.evidence import Doubt, Evidence
from grader.domain.finding import UNTOUCHED, Finding
from grader.domain.grade import FREE_RULE, Grade, Problem
from grader.domain.scheme import Rule, Scheme
from grader.domain.submission import Submission
from grader.scoring import tiers
from grader.scoring.explaining import explain
from grader.scoring.near_misses import near_misses, with_credible_doubts
from grader.scoring.unearned import unearned

_NOT_GRADED = "Not graded, through no fault of the student"


def score(scheme: Scheme, submission: Submission, evidence: Evidence) -> Grade:
    problems, advisories = explain(scheme, evidence)
    if evidence.obstacle:
        told = "The program could not be built for the hidden cases." if evidence.is_secret else None
        problems = [Problem((evidence.obstacle,), scheme.tiers[0].points, tier_index=0, told_instead=told)]
    problems += (Problem(breach.findings, rule=_describe(scheme.rules[breach.rule])) for breach in evidence.breaches)
    status: Literal["graded", "review", "error"]
    if evidence.error:
        finding = Finding("grader-error", f"{_NOT_GRADED}: {evidence.error}")
        problems = [Problem((finding,), told_instead=f"{_NOT_GRADED}." if evidence.is_secret else None)]
        status, points, review = "error", None, []
    else:
        points = _final(scheme, submission, evidence)
        review = list(_review(scheme, submission, evidence, problems, points))
        status = "review" if review else "graded"
    return Grade(
        student=submission.student,
        status=status,
        score=points,
        automatic_score=points,
        max_score=scheme.full_score,
        language=evidence.language,
        entry=evidence.entry,
        toolchain=evidence.toolchain,
        digest=_digest(submission),
        origin=submission.origin,
        cases_run=evidence.cases_run,
        tiers=tiers.tier_results(scheme, evidence),
        problems=tuple(problems),
        advisories=tuple(advisories),
        review=tuple(review),
        notes=(*_attempt_note(scheme, submission, evidence), *submission.notes, *evidence.notes),
        sources=submission.sources,
        gated=scheme.gated,
        misses=evidence.misses,
        rubric=scheme.rubric,
        late_policy=scheme.late,
    )


def _digest(submission: Submission) -> str:
    """Hand-ins without a source file differ too, and an override that is about one must not pass for the next."""
    if submission.sources:
        return submission.digest()
    held = [submission.others, submission.refusal and submission.refusal.code]
    return hashlib.sha256(json.dumps(held).encode()).hexdigest()


def _final(scheme: Scheme, submission: Submission, evidence: Evidence, view: tiers.View = "all") -> float:
    """The tiers' points, or an attempt's if those are more, after the penalties and caps of the broken rules."""
    broken = [scheme.rules[breach.rule] for breach in evidence.breaches]
    earned = max(tiers.points(scheme, evidence, view), _attempt_points(scheme, submission, evidence))
    earned -= sum(rule.penalty for rule in broken)
    caps = [rule.cap for rule in broken if rule.cap is not None]
    return round(max(0, min([earned, *caps])), 6)


def _attempt_points(scheme: Scheme, submission: Submission, evidence: Evidence) -> float:
    if evidence.obstacle and evidence.obstacle.code == UNTOUCHED:
        return 0
    return scheme.attempt_points if any(source.text.strip() for source in submission.sources) else 0


def _attempt_note(scheme: Scheme, submission: Submission, evidence: Evidence) -> Iterator[str]:
    for_trying = _attempt_points(scheme, submission, evidence)
    if for_trying and not evidence.error and for_trying > tiers.points(scheme, evidence):
        yield f"An attempt is worth {for_trying:g} of the {scheme.max_score:g} points."


def _describe(rule: Rule) -> str:
    costs = []
    if rule.penalty:
        costs.append(f"It costs {rule.penalty:g} points.")
    if rule.cap is not None:
        costs.append(f"It caps the score at {rule.cap:g}.")
    return " ".join([rule.says, *(costs or [FREE_RULE])])


def _review(
    scheme: Scheme, submission: Submission, evidence: Evidence, problems: list[Problem], actual: float
) -> Iterator[Doubt]:
    """The reasons for a person to look at the `actual` score."""
    if submission.origin.attempts and not tiers.points(scheme, evidence):
        why = problems[0].headline if problems else "No case could be judged."
        secret = bool(problems and problems[0].told_instead)
        yield Doubt("no-tier", f"{'Reached no tier' if scheme.gated else 'Passed no part'}. {why}", secret=secret)
    if problems:
        yield from _doubts_of_lost_points(scheme, submission, evidence, problems[0], actual)
    yield from unearned(scheme, evidence, partial(_final, scheme, submission))
    for breach in evidence.breaches:
        yield Doubt("broken-rule", f'{breach.findings[0].message} The rule: "{scheme.rules[breach.rule].says}"')
    yield from (Doubt("hand-in", message) for message in submission.doubts)
    yield from evidence.doubts


def _doubts_of_lost_points(
    scheme: Scheme, submission: Submission, evidence: Evidence, first: Problem, actual: float
) -> Iterator[Doubt]:
    on_examples = _final(scheme, submission, evidence, "examples")
    credible = with_credible_doubts(evidence, submission)
    lenient = _final(scheme, submission, credible, "lenient")
    # Where a near miss accounts for the whole difference, its own doubt says so.
    if on_examples > lenient and tiers.examples_all_pass(scheme, evidence):
        scores = f"{on_examples:g} on the examples, {actual:g} on all cases"
        message = f"{first.in_brief} It passes every listed example ({scores})."
        yield Doubt("examples-only", message, secret=bool(first.told_instead))
    yield from near_misses(credible, actual, lenient)
