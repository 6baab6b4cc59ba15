"""A run as it looked on a terminal, with the characters that a terminal hides made visible."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from grader.base.text import shorten
from grader.base.values.case import Input
from grader.base.values.dialect import PLAIN, Dialect
from grader.base.values.transcript import Transcript
from grader.engine.feedback.drawing import END_OF_INPUT, how_it_ended
from grader.engine.kinds.registry import kind_of

_MOST_LINES = 80
_WIDEST_LINE = 600
_COLOUR = re.compile(r"\x1b\[[0-9;:]*m")
_UNUSUAL = re.compile(r"([^ -~])")
_NAMES = {"\t": "tab", "\r": "CR", "\b": "backspace", "\x1b": "ESC", "\0": "NUL", "\xa0": "no-break space"}


@dataclass(frozen=True)
class ScreenText:
    """A piece of a line, with the `kind` that styles it.

    The kinds are text, typed, end (of the input), spaces (that end a line), hidden (an invisible character's name) and
    gap (lines left out). In source code there are also those of `colouring.py`.
    """

    kind: str
    text: str


@dataclass(frozen=True)
class ScreenRow:
    """One line on the screen. `error` says that it was printed on standard error."""

    spans: tuple[ScreenText, ...]
    error: bool = False


@dataclass(frozen=True)
class Dialogue:
    """One run, as a page shows it.

    `returned` pairs each call with its result. `kinds` are those of the spans, which the page's key explains, and
    `coloured` says that colour codes were left out.
    """

    lines: tuple[ScreenRow, ...]
    returned: tuple[tuple[str, str], ...]
    output_is_due: bool
    ending: str
    kinds: frozenset[str]
    coloured: bool


def dialogue(input: Input, transcript: Transcript, dialect: Dialect = PLAIN) -> Dialogue:
    lines = _abridged(list(_rows(transcript)))
    kind = kind_of(input)
    results = kind.results(input, transcript, dialect)
    ending = how_it_ended(transcript)
    return Dialogue(
        lines=lines,
        returned=tuple((shorten(asked, _WIDEST_LINE), shorten(result, _WIDEST_LINE)) for asked, result in results),
        output_is_due=kind.prints,
        ending=ending,
        kinds=frozenset(span.kind for line in lines for span in line.spans),
        coloured=any(_COLOUR.search(event.text) for event in transcript.events),
    )


def file_lines(text: str) -> tuple[ScreenRow, ...]:
    """The lines of an input file. Spaces at their ends are none of the student's doing, so they go unmarked."""
    return _abridged([_Row(line.rstrip(" \r")) for line in text.removesuffix("\n").split("\n")])


@dataclass(frozen=True)
class _Row:
    """A printed line, and the answer or the end of input that was `given` at its end."""

    text: str
    error: bool = False
    given: ScreenText | None = None


def _rows(transcript: Transcript) -> Iterator[_Row]:
    """Splits a transcript into lines. A line also ends at an answer, at the end of input and at a change of stream."""
    text, stream = "", "out"

    def lines() -> list[str]:
        return _COLOUR.sub("", text).replace("\r\n", "\n").split("\n")

    def printed() -> Iterator[_Row]:
        *whole, rest = lines()
        return (_Row(line, stream == "err") for line in ([*whole, rest] if rest else whole))

    for event in transcript.events:
        if event.stream in ("typed", "end"):
            *whole, prompt = lines()
            yield from (_Row(line, stream == "err") for line in whole)
            given = END_OF_INPUT if event.stream == "end" else shorten(event.text, _WIDEST_LINE)
            yield _Row(prompt, stream == "err" and bool(prompt), ScreenText(event.stream, given))
            text = ""
        elif event.stream == stream:
            text += event.text
        else:
            yield from printed()
            text, stream = event.text, event.stream
    yield from printed()


def _abridged(rows: list[_Row]) -> tuple[ScreenRow, ...]:
    if len(rows) <= _MOST_LINES:
        return tuple(map(_line, rows))
    half = _MOST_LINES // 2
    gap = ScreenRow((ScreenText("gap", f"{len(rows) - 2 * half:,} more lines"),))
    return (*map(_line, rows[:half]), gap, *map(_line, rows[-half:]))


def _line(row: _Row) -> ScreenRow:
    text = shorten(row.text, _WIDEST_LINE)
    if row.given:
        return ScreenRow((*reveal(text), row.given), row.error)
    body = text.rstrip(" ")
    spaces = [ScreenText("spaces", "\xb7" * (len(text) - len(body)))] if body != text else []
    return ScreenRow((*reveal(body), *spaces), row.error)


def reveal(text: str, *, tabs: bool = True) -> Iterator[ScreenText]:
    """Splits text into spans, with a name in place of each invisible character other than the plain space."""
    start = 0
    for found in _UNUSUAL.finditer(text):
        character = found[0]
        has_no_ink = unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zs", "Zl", "Zp")
        if has_no_ink and (tabs or character != "\t"):
            if start < found.start():
                yield ScreenText("text", text[start : found.start()])
            yield ScreenText("hidden", _NAMES.get(character, f"U+{ord(character):04X}"))
            start = found.end()
    if start < len(text):
        yield ScreenText("text", text[start:])
