"""The check for the tour: the method returns the number of white pieces that the knight can reach."""

from collections.abc import Iterator
from typing import Any

from grader import Cell, Finding, Input, Picture, Route, Transcript

_COLUMNS = "ABCDEFGH"
_MEANINGS = {"N": "knight", "B": "black piece", "W": "white piece in reach", "w": "white piece out of reach"}


def victims(input: Input, expected: dict[str, Any], transcript: Transcript) -> Iterator[Finding]:
    """The result is the right number. Neither True nor "1" is a number."""
    if not transcript.returned:
        message = f"The method did not return. The answer is {expected['victims']}. {_explain(expected)}"
        yield Finding("no-value", message, _draw(expected))
        return
    value = transcript.returned[-1]
    is_number = type(value) in (int, float)
    if is_number and value == expected["victims"]:
        return
    if is_number:
        code, gave = "wrong-count", f"{value!r:.60}"
    elif value is None:
        code, gave = "no-value", "nothing"
    else:
        code, gave = "wrong-type", f"{_describe(value)}, which is not a number"
    message = f"The method returned {gave}, but the answer is {expected['victims']}. {_explain(expected)}"
    if value is None and transcript.output.strip():
        message += " Printing the answer does not return it: a return statement is missing."
    elif value is None:
        message += " Is a return statement missing?"
    yield Finding(code, message, _draw(expected))


def _describe(value: Any) -> str:
    """In words that are true of Java and of Python. The dialogue shows the value itself."""
    if isinstance(value, str):
        return f'the text "{value:.60}"'
    return "a boolean" if isinstance(value, bool) else "a collection"


def _explain(expected: dict[str, Any]) -> str:
    start, reachable, safe = expected["start"], expected["reachable"], expected["unreachable"]
    if not reachable and not safe:
        return "There is no white piece on the board."
    if not reachable:
        return f"From {start}, black pieces keep the knight from {_pieces(safe)}."
    rest = f", but black pieces keep it from {_pieces(safe)}" if safe else ""
    return f"From {start} the knight can reach {_pieces(reachable)}{rest}."


def _pieces(squares: list[str]) -> str:
    if len(squares) == 1:
        return f"the white piece on {squares[0]}"
    return f"the white pieces on {', '.join(squares[:-1])} and {squares[-1]}"


def _cell(square: str) -> Cell:
    return int(square[1]), _COLUMNS.index(square[0]) + 1


def _draw(expected: dict[str, Any]) -> Picture:
    marks = {expected["start"]: "N"}
    for kind, mark in (("black", "B"), ("reachable", "W"), ("unreachable", "w")):
        marks |= dict.fromkeys(expected[kind], mark)
    rows, way = tuple(range(8, 0, -1)), expected["route"]
    return Picture(
        grid=tuple("".join(marks.get(f"{column}{row}", ".") for column in _COLUMNS) for row in rows),
        rows=rows,
        columns=tuple(range(1, 9)),
        column_names=tuple(_COLUMNS),
        legend=", ".join(f"{mark} {meaning}" for mark, meaning in _MEANINGS.items() if mark in marks.values()),
        routes=(Route(f"A way to {way[-1]}", tuple(map(_cell, way)), "expected"),) if way else (),
    )
