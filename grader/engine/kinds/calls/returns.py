"""Comparing what calls returned with the expected values, and wording the difference."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from grader.base.text import shorten
from grader.base.values import causes
from grader.base.values.case import Input, Value
from grader.base.values.dialect import Dialect
from grader.base.values.finding import Finding
from grader.base.values.forms import holds, is_object
from grader.base.values.suite import Comparison
from grader.base.values.transcript import Transcript
from grader.engine.comparing.aligning import Point
from grader.engine.comparing.difference import marked
from grader.engine.comparing.endings import did_not_return
from grader.engine.comparing.sameness import Objects, first_unequal, is_optional, same
from grader.engine.comparing.scanning import agreement

_READ_AT_A_GLANCE = 20


def compare_values(
    given: Input, values: Sequence[Value], transcript: Transcript, how: Comparison, dialect: Dialect
) -> Finding | None:
    """The finding for the first call that returns a wrong value. Those after it work on a spoiled object."""
    for wanted in values:
        if wanted.call >= len(transcript.returned):
            return did_not_return(given, transcript, dialect)
        value = transcript.returned[wanted.call]
        # In a language that has an Optional, null does not pass for an empty one.
        is_null_for_optional = value is None and is_optional(wanted.value) and dialect.language == "java"
        if is_null_for_optional or not same(wanted.value, value, how):
            message = _explain(dialect.call_among(given.calls, wanted.call), wanted.value, value, how, dialect)
            if value is None and _prints(wanted.value, transcript):
                message += " Printing the answer does not return it."
            finding = Finding("wrong-value", message, call=wanted.call)
            return finding if value is None else with_doubt(finding, wanted.value, value, how)
    return None


def with_doubt(finding: Finding, expected: Any, actual: Any, how: Comparison, objects: Objects = "usual") -> Finding:
    """The finding, put in doubt if the value differs only in its spacing or in how its class is built."""
    respaced = how if how.exact else replace(how, ignore_whitespace=True)
    if respaced != how and same(expected, actual, respaced, objects):
        return finding.in_doubt(causes.SPACING)
    if holds(actual, is_object) and same(expected, actual, how, objects="lenient"):
        return finding.in_doubt(causes.OTHER_OBJECT)
    return finding


def _prints(answer: Any, transcript: Transcript) -> bool:
    return str(answer).casefold() in transcript.output.casefold().splitlines()


def _explain(call: str, expected: Any, actual: Any, how: Comparison, dialect: Dialect) -> str:
    want, got = dialect.value(expected), dialect.result(actual)
    summary = f"{call} returned {shorten(got, 120)}, but the answer is {shorten(want, 120)}."
    if actual is None:
        return f"{summary} {dialect.missing_return}".rstrip()
    return "\n".join([summary, *side_by_side(expected, actual, "Returned", how, dialect)])


def side_by_side(expected: Any, actual: Any, title: str, how: Comparison, dialect: Dialect) -> list[str]:
    """Lines that point at the first difference, unless it is plain at a glance."""
    want, got = dialect.value(expected), dialect.value(actual)
    if max(len(want), len(got)) <= _READ_AT_A_GLANCE and " " not in f"{want}{got}".replace(", ", ""):
        return []
    if how.any_order:
        return [*marked("Expected, in any order", [want], None, end="")]
    if holds([expected, actual], is_object):
        return _within_objects(expected, actual, how, dialect)
    at, other = _first_difference(expected, actual, how, dialect)
    return [*marked("Expected", [want], Point(0, at), end=""), *marked(title, [got], Point(0, other), end="")]


def _within_objects(expected: Any, actual: Any, how: Comparison, dialect: Dialect) -> list[str]:
    """A line that names the first parts in which two objects differ.

    The names of their fields may differ too, so a mark under the first differing letter would mislead.
    """
    pair = first_unequal(expected, actual, how)
    if not pair or pair[1] is actual:
        return []
    want, got = (shorten(dialect.value(part), 120) for part in pair)
    return [f"The first difference is {got} in the place of {want}."]


def _first_difference(expected: Any, actual: Any, how: Comparison, dialect: Dialect) -> tuple[int, int]:
    """The offset of the first difference in each of the two values, as the dialect spells them."""
    spelled = dialect.value
    if isinstance(expected, list) and isinstance(actual, list):
        at, other = (len(dialect.form(items).partition("...")[0]) for items in (expected, actual))
        for one, two in zip(expected, actual, strict=False):
            if not same(one, two, how):
                inner = _first_difference(one, two, how, dialect)
                return at + inner[0], other + inner[1]
            at, other = at + len(spelled(one)) + 2, other + len(spelled(two)) + 2
        return min(at, len(spelled(expected)) - 1), min(other, len(spelled(actual)) - 1)
    shared = agreement(spelled(expected), spelled(actual), how) if isinstance(expected, str | dict) else 0
    return shared, shared
