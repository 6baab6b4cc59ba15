"""A grade in the form of Gradescope's results.json, which the student reads."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from grader.base.text import one_line, points_text, printable
from grader.base.values.grade import Grade, Problem, TierResult
from grader.base.values.scheme import Scheme
from grader.engine.feedback.notes import notes_for_student
from grader.engine.feedback.rubric_and_lateness import not_given_here
from grader.engine.feedback.secrecy import as_told
from grader.engine.feedback.text import judged_lines, show_example


def gradescope_results(scheme: Scheme, grade: Grade) -> dict[str, Any]:
    """The content of results.json: one of Gradescope's tests for each tier, and others for rules and advice."""
    grade = as_told(grade)
    assert grade.score is not None
    tests = [
        _test(result.title, _gained(result, worth), worth, _about(index, grade))
        for index, (result, worth) in enumerate(zip(grade.tiers, _worths(scheme), strict=True))
    ]
    # Each test has a score, so one more must account for penalties, caps and the points for an attempt.
    rest = round(grade.score - sum(test["score"] for test in tests), 6)
    broken = [line for problem in grade.problems if problem.rule for line in _explain(problem)]
    if broken:
        tests.append({**_test("Rules of the assignment", rest, 0, broken), "status": "failed"})
    elif rest:
        tests.append(_test("Points for an attempt", rest, 0, []))
    if grade.advisories:
        advice = [line for problem in grade.advisories for line in _explain(problem)]
        tests.append(_test("Advice, which costs no points", 0, 0, advice))
    return {
        "score": grade.score,
        "output": printable("\n".join(_summary(grade))),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {"status": grade.status, "review": [doubt.code for doubt in grade.review], "hash": grade.digest},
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


def _summary(grade: Grade) -> Iterator[str]:
    yield from judged_lines(grade)
    yield f"Score: {points_text(grade.score or 0)} of {points_text(grade.automatic_max)}"
    if grade.rubric:
        yield one_line(not_given_here(grade.rubric))
    if grade.status == "review":
        yield "This score is marked for an instructor to look at, and may change."
    for problem in grade.problems:
        if not _is_of_a_tier(problem, grade) and not problem.rule:
            yield from ("", *_explain(problem))
    if notes_for_student(grade):
        yield from ("", "Notes", *(f"- {one_line(note)}" for note in notes_for_student(grade)))


def _about(index: int, grade: Grade) -> list[str]:
    """The lines that are shown under the tier at this index."""
    result = grade.tiers[index]
    if result.passed:
        return [] if result.counts else ["Passed, but it counts only with the tiers before it."]
    if not result.judged:
        return ["Not judged."]
    own = (problem for problem in grade.problems if problem.tier_index == index and _is_of_a_tier(problem, grade))
    lines = [line for problem in own for line in _explain(problem)]
    passing = [f"{result.partly}.", ""] if result.partly else []
    return passing + (lines or ["It fails for a reason given above."])


def _is_of_a_tier(problem: Problem, grade: Grade) -> bool:
    """Whether the problem is shown under a tier. The others are broken rules, or kept the program from running."""
    return problem.tier_index is not None and problem.findings[0].code not in {part.obstacle for part in grade.parts}


def _explain(problem: Problem) -> Iterator[str]:
    if problem.rule:
        yield problem.rule
    if problem.example:
        yield from show_example(problem.findings, problem.example)
    else:
        yield from (finding.message for finding in problem.findings)
    yield ""
