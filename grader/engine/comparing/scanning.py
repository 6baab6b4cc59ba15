"""Cutting text into the tokens that a comparison looks at: words, numbers and signs."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from grader.base.text import typed_signs
from grader.base.values.suite import Comparison

Token = str | Decimal

# Bounded, so that no output makes a number that is slow or impossible to reckon with.
_FRACTION = r"(?:\.[0-9]{1,400})?(?:[eE][-+]?[0-9]{1,3}(?![0-9]))?"
_SIGN = r"(?:(?<![\w)\]-])-)?"
_PLAIN = r"[0-9]{1,400}|(?<![\w.])(?=\.[0-9])"
_GROUPED = r"(?<![0-9],)[1-9][0-9]{0,2}(?:,[0-9]{3}){1,9}(?!,?[0-9])"
# Chinese and Japanese put no spaces between words, so each of their characters stands alone.
_TOKEN = re.compile(rf"({_SIGN}(?:{_PLAIN}){_FRACTION})|[^\W\d\u2e80-\u9fff]+|.", re.DOTALL)
_NUMBER = re.compile(rf"(?<![A-Za-z^])({_SIGN}(?:{_GROUPED}|{_PLAIN}){_FRACTION})")
_PADDED = re.compile(r"-?0[0-9]")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_JAVA_SPELLING = {"True": "true", "False": "false", "None": "null", "none": "null"}
_ROUNDING_NOISE = Decimal("1e-12")


def scan(text: str, how: Comparison) -> Iterator[tuple[int, Token]]:
    """Yields each token with its offset. Spaces are tokens only where they count: in exact text, and in a drawing."""
    if not how.exact:
        text = typed_signs(text)
    if how.numbers:
        yield from ((found.start(), Decimal(found[0].replace(",", ""))) for found in _NUMBER.finditer(text))
        return
    spaced = how.exact or not (how.ignore_whitespace or _ALPHANUMERIC.search(text))
    by_value = not how.exact or how.tolerance is not None
    for found in _TOKEN.finditer(text if how.exact else text.rstrip()):
        word = found[0].casefold() if how.ignore_case else found[0]
        if found[1] and by_value and not _PADDED.match(word):
            yield found.start(), Decimal(word)
        elif spaced or not word.isspace():
            yield found.start(), word if how.exact else _JAVA_SPELLING.get(word, word)


def tokens(text: str, how: Comparison) -> tuple[Token, ...]:
    return tuple(token for _, token in scan(text, how))


def shape(line: str) -> str:
    """A key that is the same for two lines that differ only in numbers, case, spacing and typographic signs."""
    text = typed_signs(line).casefold()
    return "".join("#" if found[1] else found[0].strip() for found in _TOKEN.finditer(text))


def agreement(expected: Sequence[Token], actual: Sequence[Token], how: Comparison) -> int:
    """How many tokens agree, from the start."""
    for count, (one, other) in enumerate(zip(expected, actual, strict=False)):
        if one != other and not (isinstance(one, Decimal) and isinstance(other, Decimal) and close(one, other, how)):
            return count
    return min(len(expected), len(actual))


def close(expected: Decimal, actual: Decimal, how: Comparison) -> bool:
    """Whether two numbers agree within the tolerance.

    A fraction may also be off by as much as another order of operations could make it.
    """
    allowed = Decimal(str(how.tolerance or 0)) * (abs(expected) if how.relative else 1)
    if expected.as_tuple().exponent:
        allowed += _ROUNDING_NOISE * (abs(expected) or 1)
    return abs(expected - actual) <= allowed
