"""Comparing the files that a program wrote with those that are expected."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from grader.base.text import plain, unix_lines
from grader.base.values.case import Input
from grader.base.values.finding import Finding
from grader.base.values.suite import Comparison
from grader.base.values.written import BINARY, stands_for
from grader.engine.comparing.aligning import FirstDifference, Point
from grader.engine.comparing.difference import FEW_LINES, LEGEND, marked, quoted
from grader.engine.comparing.output import ignored, manner_note
from grader.engine.comparing.turns import lines_of
from grader.engine.comparing.whole_texts import first_difference
from grader.engine.comparing.written_data import NotData, data_difference

_MOST_NAMES, _SMALLEST_BUFFER = 5, 4096
_OTHER_CASE = "it writes a file's name in other letter case"
_UNASKED = "it writes a file where the model program writes none"


def compare_files(
    given: Input, expected: Mapping[str, str], written: Mapping[str, str], how: Comparison
) -> Iterator[Finding]:
    for name, text in expected.items():
        if name in written and name in given.files and written[name] == unix_lines(given.files[name]):
            yield from map(_as_unchanged, _difference(name, text, written[name], how))
        elif name in written:
            yield from _difference(name, text, written[name], how)
        else:
            yield _missing(name, text, written, how)
    for pattern in given.writes or ():
        if not any(stands_for(pattern, name) for name in expected):
            yield from _unasked(pattern, given, written)


def _as_unchanged(finding: Finding) -> Finding:
    return replace(finding, message=f"The program left the file as it was given. {finding.message}")


def _missing(name: str, text: str, written: Mapping[str, str], how: Comparison) -> Finding:
    message = f"The program did not write the file {quoted(name)} in its working folder."
    if written:
        message += f" It wrote {', '.join(map(quoted, list(written)[:_MOST_NAMES]))}."
    finding = Finding("missing-file", message)
    # On Windows and macOS that is the same file.
    namesakes = (other for other in written if other.casefold() == name.casefold())
    if any(not any(_difference(name, text, written[other], how)) for other in namesakes):
        return finding.in_doubt(_OTHER_CASE)
    return finding


def _unasked(pattern: str, given: Input, written: Mapping[str, str]) -> Iterator[Finding]:
    """Findings for files that must not be written. An empty one does no harm: a program may open it early."""
    for name, text in written.items():
        if stands_for(pattern, name) and text.strip() and text != unix_lines(given.files.get(name, "")):
            message = f"The program wrote the file {quoted(name)}, which it must not do in this case."
            yield Finding("extra-file", message).in_doubt(_UNASKED)


def _difference(name: str, due: str, text: str, how: Comparison) -> Iterator[Finding]:
    if text == due:
        return
    if due.startswith(BINARY):
        how = Comparison(exact=True)
    # A file that is empty or cut off is better told of as text: it was probably never closed.
    with suppress(NotData):
        finding = data_difference(name, due, text, how)
        if not (finding and due.startswith(text)):
            yield from filter(None, [finding])
            return
    expected, actual = _lines(due, how), _lines(text, how)
    difference = first_difference(expected, actual, how)
    if not difference:
        return
    summary = _summary(quoted(name), expected, actual, difference)
    # A file that is not closed loses its last buffer, so a short one is left empty.
    if due.startswith(text) and (not text or len(text) >= _SMALLEST_BUFFER):
        summary += " If the program writes more than that, it must close the file, so that all of it is saved."
    want, got = difference.expected, difference.actual
    if not how.any_order:
        want, got = want or Point(len(expected)), got or Point(len(actual))
    shown = [
        *marked(f"Expected{manner_note(how)}", expected, want, around=FEW_LINES),
        *marked("Written", actual, got, around=FEW_LINES),
    ]
    yield Finding("wrong-file", "\n".join([summary, *shown, LEGEND]))


def _lines(text: str, how: Comparison) -> list[str]:
    lines = lines_of(plain(text))
    return [line for line in lines if not ignored(line, how)] if how.ignore_lines else lines


def _summary(name: str, expected: Sequence[str], actual: Sequence[str], difference: FirstDifference) -> str:
    want, got = difference.expected, difference.actual
    if not actual:
        return f"The file {name} is empty."
    if want and got:
        return f"The file {name} has {quoted(actual[got.line])} where {quoted(expected[want.line])} is expected."
    if want:
        return f"The file {name} lacks {quoted(expected[want.line])}."
    assert got is not None
    return f"The file {name} has {quoted(actual[got.line])}, which is more than expected."
