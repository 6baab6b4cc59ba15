"""Returned values against the expected ones."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from grader.checks.built_in.aligning import Point
from grader.checks.built_in.difference import marked
from grader.checks.built_in.tokens import agreement, close
from grader.domain.case import Input, Value
from grader.domain.dialect import PLAIN, Dialect
from grader.domain.finding import Finding
from grader.domain.suite import Comparison
from grader.domain.text import shorten, typed_signs
from grader.domain.transcript import Transcript
from grader.domain.values import is_finite_number, rank

_READ_AT_A_GLANCE = 20


def name_call(given: Input, index: int, dialect: Dialect = PLAIN) -> str:
    call = shorten(dialect.call(given.calls[index]), 120)
    return call if len(given.calls) == 1 else f"Call {index + 1}, {call},"


def compare_values(
    given: Input, values: Sequence[Value], transcript: Transcript, how: Comparison, dialect: Dialect = PLAIN
) -> Finding | None:
    """The first call that is wrong, since those after it work on a spoiled object."""
    for wanted in values:
        if wanted.call >= len(transcript.returned):
            return Finding("no-value", f"{name_call(given, len(transcript.returned), dialect)} did not return.")
        value = transcript.returned[wanted.call]
        if not same(wanted.value, value, how):
            message = _explain(name_call(given, wanted.call, dialect), wanted.value, value, how, dialect)
            if value is None and _prints(wanted.value, transcript):
                message += " Printing the answer does not return it."
            return Finding("wrong-value", message)
    return None


def same(expected: Any, actual: Any, how: Comparison, *, outermost: bool = True) -> bool:
    if isinstance(expected, list) and isinstance(actual, list):
        if len(expected) != len(actual):
            return False
        if how.any_order and outermost:
            expected, actual = sorted(expected, key=rank), sorted(actual, key=rank)
        return all(same(one, other, how, outermost=False) for one, other in zip(expected, actual, strict=True))
    if isinstance(expected, dict) and isinstance(actual, dict):
        alike = (same(value, actual[key], how, outermost=False) for key, value in expected.items())
        return expected.keys() == actual.keys() and all(alike)
    if isinstance(expected, str) and isinstance(actual, str):
        return _folded(expected, how) == _folded(actual, how)
    if is_finite_number(expected) and is_finite_number(actual):
        return close(Decimal(repr(expected)), Decimal(repr(actual)), how)
    return type(expected) is type(actual) and (expected == actual or repr(expected) == repr(actual))


def _folded(text: str, how: Comparison) -> str:
    text = text if how.exact else typed_signs(text)
    text = " ".join(text.split()) if how.ignore_whitespace else text
    return text.casefold() if how.ignore_case else text


def _prints(answer: Any, transcript: Transcript) -> bool:
    return str(answer).casefold() in transcript.output.casefold().splitlines()


def _explain(call: str, expected: Any, actual: Any, how: Comparison, dialect: Dialect) -> str:
    want, got = dialect.value(expected), dialect.result(actual)
    summary = f"{call} returned {shorten(got, 120)}, but the answer is {shorten(want, 120)}."
    if actual is None:
        return f"{summary} {dialect.missing_return}".rstrip()
    if max(len(want), len(got)) <= _READ_AT_A_GLANCE and " " not in f"{want}{got}".replace(", ", ""):
        return summary
    if how.any_order:
        return "\n".join([summary, *marked("Expected, in any order", [want], None, end="")])
    at, other = _first_difference(expected, actual, how, dialect)
    blocks = (*marked("Expected", [want], Point(0, at), end=""), *marked("Returned", [got], Point(0, other), end=""))
    return "\n".join([summary, *blocks])


def _first_difference(expected: Any, actual: Any, how: Comparison, dialect: Dialect) -> tuple[int, int]:
    """Its offset in the spelling of each."""
    spelled = dialect.value
    if isinstance(expected, list) and isinstance(actual, list):
        at = other = 1
        for one, two in zip(expected, actual, strict=False):
            if not same(one, two, how):
                inner = _first_difference(one, two, how, dialect)
                return at + inner[0], other + inner[1]
            at, other = at + len(spelled(one)) + 2, other + len(spelled(two)) + 2
        return min(at, len(spelled(expected)) - 1), min(other, len(spelled(actual)) - 1)
    shared = agreement(spelled(expected), spelled(actual), how) if isinstance(expected, str) else 0
    return shared, shared
