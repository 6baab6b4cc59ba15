"""Rewriting a program's numbers as the expected ones, where they differ only in form or by the rounding of a half.

Java prints 0.125 as 0.13 and Python as 0.12, and 1500.25 may be written 1,500.25 or 1.500,25. No comparison accepts
these. A run that fails is respelled and compared again, only to learn whether it is a near miss.
"""

import re
from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from itertools import groupby
from typing import Any

from grader.base.text import plain, typed_signs
from grader.base.values import causes
from grader.base.values.case import Value
from grader.base.values.forms import Snapshot
from grader.base.values.transcript import Event, Transcript

_LONGEST_TEXT = 100_000

_WITH_COMMA = r"(?<![0-9],)(?:[1-9][0-9]{0,2}(?:[.' ][0-9]{3}){1,9}|[0-9]{1,30}),[0-9]{1,30}(?![.,]?[0-9])"
_IN_THREES = r"[1-9][0-9]{0,2}(?:[,'_ ][0-9]{3}){1,9}(?![0-9])(?:\.[0-9]{1,30})?"
_IN_THREES_BY_POINTS = r"[1-9][0-9]{0,2}(?:\.[0-9]{3}){1,9}(?!\.?[0-9])"
_PLAIN = r"[0-9]{1,30}(?:\.[0-9]{1,30})?"
_NO_VALUE = r"\b(?:Infinity|inf|NaN|nan)\b"
# A plus after a word or a number is an operator.
_SIGN = r"(?:-|(?<![\w)])\+)"
_MINUS_BEFORE_CURRENCY = re.compile(r"-([$€£¥])(?=[0-9])")
_MINUS_AFTER_CURRENCY = re.compile(r"([$€£¥])-(?=[0-9])")
_NUMBER = rf"{_SIGN}?(?:{_WITH_COMMA}|{_IN_THREES}|{_IN_THREES_BY_POINTS}|{_PLAIN})|{_NO_VALUE}"


class Respeller:
    """Rewrites numbers as the expected ones, where the difference has one of the `allowed` causes.

    `used` collects the causes of the changes that it has made.
    """

    def __init__(self, allowed: Collection[str]) -> None:
        self._allowed = allowed
        self.used: set[str] = set()

    def output(self, transcript: Transcript, expected: str) -> Transcript:
        """The transcript with the numbers in its output respelled."""
        if len(transcript.output) > _LONGEST_TEXT or not re.search(_NUMBER, expected):
            return transcript
        # A number may have arrived in two pieces.
        events = []
        for stream, pieces in groupby(transcript.events, lambda event: event.stream):
            if stream == "out":
                events.append(Event("out", plain("".join(piece.text for piece in pieces))))
            else:
                events.extend(pieces)
        texts = iter(self._texts([event.text for event in events if event.stream == "out"], expected))
        respelled = (Event("out", next(texts)) if event.stream == "out" else event for event in events)
        return replace(transcript, events=tuple(respelled))

    def returned(self, transcript: Transcript, expected: Sequence[Value]) -> Transcript:
        """The transcript with the numbers in its returned values respelled."""
        values = list(transcript.returned)
        for wanted in expected:
            if wanted.call < len(values):
                values[wanted.call] = self._value(values[wanted.call], wanted.value)
        return replace(transcript, returned=tuple(values))

    def _value(self, actual: Any, expected: Any) -> Any:
        if isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected):
            return list(map(self._value, actual, expected))
        if isinstance(actual, dict) and isinstance(expected, dict):
            return {key: self._value(item, expected.get(key)) for key, item in actual.items()}
        if _is_text(actual) and isinstance(expected, str) and len(actual) <= _LONGEST_TEXT:
            return self._texts([actual], expected)[0]
        if {type(actual), type(expected)} <= {int, float}:
            spellings = repr(actual), repr(expected)
            if all(map(_is_ordinary, spellings)) and self._takes(*spellings):
                return expected
        return actual

    def _texts(self, texts: Sequence[str], expected: str) -> list[str]:
        parts = [re.split(f"({_NUMBER})", self._with_minus_placed(text, expected)) for text in texts]
        written = [number for pieces in parts for number in pieces[1::2]]
        numbers = iter(self._numbers(written, re.findall(_NUMBER, typed_signs(expected))))
        for pieces in parts:
            pieces[1::2] = [next(numbers) for _ in pieces[1::2]]
        return ["".join(pieces) for pieces in parts]

    def _with_minus_placed(self, text: str, expected: str) -> str:
        """Puts a minus on the expected side of a currency sign, since a debt may be written -$5 or $-5."""
        if causes.NUMBER_FORM not in self._allowed:
            return text
        placed = text
        if _MINUS_BEFORE_CURRENCY.search(expected):
            placed = _MINUS_AFTER_CURRENCY.sub(r"-\1", text)
        elif _MINUS_AFTER_CURRENCY.search(expected):
            placed = _MINUS_BEFORE_CURRENCY.sub(r"\1-", text)
        if placed != text:
            self.used.add(causes.NUMBER_FORM)
        return placed

    def _numbers(self, written: list[str], expected: list[str]) -> list[str]:
        """The `written` numbers, each respelled if it can be.

        Results mostly come last and in order. Where they do not, each number is set against the expected ones nearest
        to it.
        """
        prompts = len(written) - len(expected)
        in_order = list(zip(written[prompts:], expected, strict=True)) if prompts >= 0 else []
        if in_order and all(self._takes(*pair, note=False) for pair in in_order):
            return written[:prompts] + [wanted for own, wanted in in_order if self._takes(own, wanted)]

        right = set(expected)
        missing = sorted((value, wanted) for wanted in right.difference(written) for value in _values(wanted))
        return [own if own in right else self._nearest(own, missing) for own in written]

    def _nearest(self, own: str, missing: list[tuple[Decimal, str]]) -> str:
        for value in _values(own):
            at = bisect_left(missing, (value, ""))
            neighbours = missing[max(at - 1, 0) : at + 1]
            for _, wanted in sorted(neighbours, key=lambda neighbour: abs(neighbour[0] - value)):
                if self._takes(own, wanted):
                    return wanted
        return own

    def _takes(self, own: str, wanted: str, *, note: bool = True) -> bool:
        """Whether `own` may be rewritten as `wanted`. With `note`, the causes are added to `used`."""
        needed = _difference(own, wanted)
        if needed is None or not needed.issubset(self._allowed):
            return False
        if note:
            self.used |= needed
        return True


@lru_cache(maxsize=1024)
def _difference(own: str, wanted: str) -> frozenset[str] | None:
    """The causes that explain why two numbers are written differently, or None if they are plainly different."""
    if own == wanted or (_is_ordinary(own) and _is_ordinary(wanted) and Decimal(own) == Decimal(wanted)):
        return frozenset()
    if own[0].isalpha() and own[:3].lower() == wanted[:3].lower():
        return frozenset([causes.NUMBER_FORM])
    pairs = [(one, other) for one in _values(own) for other in _values(wanted)]
    if any(one == other for one, other in pairs):
        return frozenset([causes.NUMBER_FORM])
    # "2,3" and "2,4" may be two cells, so one side must have a point for there to be a fraction.
    has_point = "." in own + wanted
    for one, other in pairs:
        rounding = _rounding(one, other)
        if rounding == causes.WHOLE_HALF or (rounding and has_point):
            same_form = _separators(own) == _separators(wanted)
            return frozenset([rounding] if same_form else [rounding, causes.NUMBER_FORM])
    return None


def _is_ordinary(number: str) -> bool:
    """Whether the number is in the plain form that a comparison takes by value anyway."""
    return bool(re.fullmatch(rf"-?(?!0[0-9]){_PLAIN}", number))


def _rounding(one: Decimal, other: Decimal) -> str | None:
    """The cause of the difference, if a half between the two numbers could have been rounded to either."""
    gap = abs(one - other)
    if gap == 1 and one == one.to_integral_value():
        # Python takes a half to the even number and Java takes it up, so they part on 2.5 and agree on 3.5.
        lower = int(min(one, other))
        return causes.WHOLE_HALF if lower % 2 == 0 or lower < 0 else None
    places = max(-int(number.as_tuple().exponent) for number in (one, other))
    return causes.HALF if places and gap == Decimal(10) ** -places else None


def _separators(number: str) -> str:
    """The signs in a number other than its decimal point."""
    return re.sub(r"\.[0-9]+$|[-+0-9]", "", number)


def _is_text(value: Any) -> bool:
    return value.row.has_own_text if isinstance(value, Snapshot) else isinstance(value, str)


@lru_cache(maxsize=1024)
def _values(number: str) -> tuple[Decimal, ...]:
    """The values that a number may stand for: 1,500 is fifteen hundred, or 1.5 where a comma marks decimals."""
    values = []
    for mark, separators in ((".", ",'_ "), (",", ".' ")):
        whole, _, fraction = number.partition(mark)
        well_formed = re.fullmatch(rf"[-+]?(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{separators}][0-9]{{3}})+)", whole)
        if well_formed and (fraction.isdigit() or not fraction):
            digits = re.sub(f"[{separators}]", "", whole)
            values.append(Decimal(f"{digits}.{fraction}"))
    return tuple(dict.fromkeys(values))
