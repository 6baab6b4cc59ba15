"""A grade in the form of Gradescope's results.json, which the student reads."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from grader.domain.grade import Grade, Problem, TierResult
from grader.domain.scheme import Scheme, Tier
from grader.domain.text import one_line, printable
from grader.reporting.feedback import show_example
from grader.reporting.rubric_and_lateness import not_given_here


def gradescope_results(scheme: Scheme, final: Grade, visible: Grade | None) -> dict[str, Any]:
    """`final` gives the scores. All that a program wrote comes from `visible`, a run in which it met no hidden case."""
    assert final.score is not None
    told = visible.problems if visible else ()
    tests = [
        _test(tier.title, _gained(result, worth), worth, _about(tier, result, told, final.problems))
        for tier, result, worth in zip(scheme.tiers, final.tiers, _worths(scheme), strict=True)
    ]
    # Each test has a score, so one more must account for penalties, caps and the points for an attempt.
    rest = round(final.score - sum(test["score"] for test in tests), 6)
    broken = [line for problem in final.problems if problem.rule for line in _explain(problem)]
    if broken:
        tests.append({**_test("Rules of the assignment", rest, 0, broken), "status": "failed"})
    elif rest:
        tests.append(_test("Points for an attempt", rest, 0, []))
    if visible and visible.advisories:
        advice = [line for problem in visible.advisories for line in _explain(problem)]
        tests.append(_test("Advice, which costs no points", 0, 0, advice))
    return {
        "score": final.score,
        "output": printable("\n".join(_summary(final, visible))),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {"status": final.status, "review": [doubt.code for doubt in final.review], "hash": final.digest},
        "tests": tests,
    }


def _worths(scheme: Scheme) -> list[float]:
    """What each tier adds to the score."""
    totals = [scheme.total(scheme.tiers[:count]) for count in range(len(scheme.tiers) + 1)]
    return [round(above - below, 6) for below, above in pairwise(totals)]


def _gained(result: TierResult, worth: float) -> float:
    if result.partly:
        return result.earned
    return worth if result.counts else 0


def _test(name: str, score: float, most: float, lines: Sequence[str]) -> dict[str, Any]:
    return {
        "name": one_line(name),
        "score": score,
        "max_score": most,
        "status": "passed" if score >= most else "failed",
        "output": printable("\n".join(lines).strip("\n")),
        "output_format": "text",
        "visibility": "visible",
    }


def _summary(final: Grade, visible: Grade | None) -> Iterator[str]:
    if final.entry:
        yield f"Judged: {one_line(final.entry)} ({str(final.language).title()})"
    yield f"Score: {final.score:g} of {final.automatic_max:g}"
    if final.rubric:
        yield one_line(not_given_here(final.rubric))
    for problem in final.problems:
        if not problem.example and not problem.rule:
            yield from ("", *_explain(problem))
    if visible and visible.notes:
        yield from ("", "Notes", *(f"- {one_line(note)}" for note in visible.notes))


def _about(tier: Tier, result: TierResult, told: Sequence[Problem], found: Sequence[Problem]) -> list[str]:
    """The problems that are `told` come from the visible run. Of those `found` in the final run, only a count is."""
    if result.passed:
        return [] if result.counts else ["Passed, but it counts only with the tiers before it."]
    if not result.judged:
        return ["Not judged."]
    lines = []
    for requirement in tier.require:
        shown, unshown = (_on_group(problems, tier, requirement.group) for problems in (told, found))
        if shown:
            lines += [line for problem in shown for line in _explain(problem)]
            continue
        examples = [problem.example for problem in unshown if problem.example]
        if examples:
            worst = max(examples, key=lambda example: example.wrong)
            share = replace(worst, noun="cases" if worst.visible else "hidden cases").share
            lines += [f"The program is wrong on {share}, which are not shown.", ""]
    passing = [f"{result.partly}.", ""] if result.partly else []
    return passing + (lines or ["It fails for a reason given above."])


def _on_group(problems: Sequence[Problem], tier: Tier, group: str) -> list[Problem]:
    of_the_tier = (problem for problem in problems if problem.tier == tier.points)
    return [problem for problem in of_the_tier if problem.example and problem.example.case.rpartition("/")[0] == group]


def _explain(problem: Problem) -> Iterator[str]:
    if problem.rule:
        yield problem.rule
    if problem.example:
        yield from show_example(problem.findings, problem.example)
    else:
        yield from (finding.message for finding in problem.findings)
    yield ""
