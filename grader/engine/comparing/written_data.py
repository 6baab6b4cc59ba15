"""Written files that hold data for another program: a table is compared by its fields, and JSON by its value.

`a,"b"` and `a,b` are then the same row, while `a, b` is another: whatever reads it gets " b" with its space.
"""

import csv
import io
import json
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import PurePosixPath
from typing import Any

from grader.base.text import plural, shorten
from grader.base.values import causes
from grader.base.values.dialect import PLAIN
from grader.base.values.finding import Finding
from grader.base.values.suite import Comparison
from grader.engine.comparing.difference import quoted
from grader.engine.comparing.output import ignored
from grader.engine.comparing.sameness import first_unequal, same
from grader.engine.comparing.scanning import agreement, tokens

Row = list[str]

_SEPARATORS = {".csv": ",;\t", ".tsv": "\t"}
_LONGEST_VALUE = 120
# Rows that have no exact twin are tried against each other. With more tries than this, the rest count as different.
_MOST_TRIES = 1_000_000


class NotData(Exception):
    """The file must be compared as text: it is no table or JSON, or the settings under `compare` ask for its text."""


def data_difference(name: str, due: str, text: str, how: Comparison) -> Finding | None:
    """The finding for a table or a JSON file that differs from the `due` text, or None. Raises NotData."""
    suffix = PurePosixPath(name).suffix.lower()
    if how.exact or how.numbers:
        raise NotData
    if suffix in _SEPARATORS:
        heading = due.partition("\n")[0]
        return _table_difference(quoted(name), due, text, max(_SEPARATORS[suffix], key=heading.count), how)
    if suffix == ".json":
        return _json_difference(quoted(name), due, text, how)
    raise NotData


def _wrong(message: str) -> Finding:
    return Finding("wrong-file", message)


def _json_difference(name: str, due: str, text: str, how: Comparison) -> Finding | None:
    try:
        expected = _json(due, how)
    except (ValueError, RecursionError):
        raise NotData from None
    try:
        actual = _json(text, how)
        if same(expected, actual, how):
            return None
        want, got = first_unequal(expected, actual, how) or (expected, actual)
        return _wrong(f"The file {name} has {_spelt(got)} where {_spelt(want)} is expected.")
    except RecursionError:
        return _wrong(f"The file {name} is nested far more deeply than expected.")
    except ValueError as error:
        return _wrong(f"The file {name} is not JSON. {error}.")


def _json(text: str, how: Comparison) -> Any:
    """Parses JSON. A key that `ignore_lines` names is left out with its value, wherever the lines break."""

    def without_ignored(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        return {key: value for key, value in pairs if not ignored(f'"{key}":', how)}

    return json.loads(text, object_pairs_hook=without_ignored)


def _spelt(value: Any) -> str:
    return shorten(PLAIN.value(value), _LONGEST_VALUE)


def _table_difference(name: str, due: str, text: str, separator: str, how: Comparison) -> Finding | None:
    try:
        expected = _rows(due, separator, how)
    except csv.Error:
        raise NotData from None
    try:
        actual = _rows(text, separator, how)
    except csv.Error as error:
        return _wrong(f"The file {name} cannot be read as a table: {error}.")
    fault = _fault(expected, actual, how)
    if not fault:
        return None
    finding = _wrong(f"The file {name} {fault}")
    unpadded = [[field.strip() for field in row] for row in expected]
    return finding if _fault(unpadded, actual, how) else finding.in_doubt(causes.UNPADDED)


def _rows(text: str, separator: str, how: Comparison) -> list[Row]:
    rows = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
    lines = ((row, separator.join(row)) for row in rows)
    return [row for row, line in lines if line.strip(" ") and not ignored(line, how)]


def _fault(expected: Sequence[Row], actual: Sequence[Row], how: Comparison) -> str:
    """How the tables first differ, as the end of a sentence about the file. It is empty if they agree."""
    if how.any_order:
        return _unordered_fault(expected, actual, how)
    for number, (want, got) in enumerate(zip_longest(expected, actual), 1):
        if got is None:
            return f"lacks row {number}, {_shown(want)}."
        if want is None:
            return f"has the row {_shown(got)}, which is more than expected."
        if len(want) != len(got):
            fields = plural(len(got), "field")
            return f"has {fields} in row {number}, {_shown(got)}, where {_shown(want)} is expected."
        for column, (one, other) in enumerate(zip(want, got, strict=True), 1):
            if not _same_field(one, other, how):
                return f"has {quoted(other)} in row {number}, field {column}, where {quoted(one)} is expected."
    return ""


def _unordered_fault(expected: Sequence[Row], actual: Sequence[Row], how: Comparison) -> str:
    """As `_fault`, for rows in any order. Both sides are sorted, so that the first try nearly always matches."""

    def order(row: Row) -> list[tuple[bool, Any]]:
        return [(isinstance(token, str), token) for field in row for token in (*tokens(field, how), "")]

    unmatched, tries = sorted(actual, key=order, reverse=True), 0
    for want in sorted(expected, key=order):
        for place in reversed(range(len(unmatched))):
            tries += 1
            if _same_row(want, unmatched[place], how) and tries <= _MOST_TRIES + len(expected):
                del unmatched[place]
                break
        else:
            return f"lacks the row {_shown(want)}."
    return f"has the row {_shown(unmatched[-1])}, which is more than expected." if unmatched else ""


def _same_row(want: Row, got: Row, how: Comparison) -> bool:
    return len(want) == len(got) and all(_same_field(one, other, how) for one, other in zip(want, got, strict=True))


def _same_field(expected: str, actual: str, how: Comparison) -> bool:
    """Whether two fields agree as printed text would. The spaces around a field count too, unless it is a number."""
    if expected == actual:
        return True
    want, got = tokens(expected, how), tokens(actual, how)
    is_a_number = len(want) == 1 and not isinstance(want[0], str)
    if not (how.ignore_whitespace or is_a_number) and _padding(expected) != _padding(actual):
        return False
    return len(want) == len(got) == agreement(want, got, how)


def _padding(field: str) -> tuple[int, int]:
    return len(field) - len(field.lstrip()), len(field) - len(field.rstrip())


def _shown(row: Row) -> str:
    return shorten(PLAIN.value(row), 2 * _LONGEST_VALUE)
