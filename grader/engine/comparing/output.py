"""Comparing a program's printed text with the expected text, and wording the difference.

The output may be read in several ways, such as with or without the lines before the first answer. It is right if any
one of these *readings* agrees with the expected lines.
"""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from grader.base.text import plain, typed_signs
from grader.base.values import causes
from grader.base.values.case import Input, Wanted
from grader.base.values.finding import Finding
from grader.base.values.suite import Comparison
from grader.base.values.transcript import Transcript
from grader.engine.comparing.aligning import FirstDifference, Point, align
from grader.engine.comparing.allowances import needed
from grader.engine.comparing.difference import FEW_LINES, LEGEND, LINES_AROUND, marked, quoted
from grader.engine.comparing.prompts import STDIN_LOOKED_AT, PrintedLine, piped_lines, student_lines, with_greetings
from grader.engine.comparing.scanning import Token, agreement, shape, tokens
from grader.engine.comparing.turns import lines_of, printed, with_last_words
from grader.engine.comparing.whole_texts import LONG_TEXT, first_difference

# Room for a program's own prompts, as a multiple of the expected text and beyond it. More is not worth reading.
_MOST_TIMES, _MOST_BEYOND = 10, 50_000
_SPARE = ("prompt", "remark")
_FULL_STOP = re.compile(r"(?<=[\w%)])[.!]{1,3}$")


def result_lines(wanted: Wanted) -> list[str]:
    """The expected lines, without the prompts."""
    if wanted.output is not None:
        return lines_of(plain(wanted.output))
    return [line for turn in wanted.turns for line in lines_of(turn.results)]


def is_long(wanted: Wanted) -> bool:
    """Whether the text that is due after the last answer is very long. It may run to megabytes."""
    return len(wanted.output or "".join(turn.results for turn in wanted.turns[-1:])) > LONG_TEXT


def ignored(line: str, how: Comparison) -> bool:
    """Whether the line holds one of the texts under `ignore_lines`."""
    return any(typed_signs(text).casefold() in typed_signs(line).casefold() for text in how.ignore_lines)


def compare_output(
    given: Input, wanted: Wanted, transcript: Transcript, how: Comparison, results: Container[str]
) -> Finding | None:
    """The finding for output that is not as wanted, or None.

    `results` holds the shapes of the lines that any of the assignment's cases expects.
    """
    if wanted.output is None and not wanted.turns:
        return None
    finding = _compare(given, wanted, transcript, how, results)
    if not finding:
        return None
    with_errors = with_last_words(transcript)
    return finding if with_errors is transcript else _compare(given, wanted, with_errors, how, results)


def _compare(
    given: Input, wanted: Wanted, transcript: Transcript, how: Comparison, results: Container[str]
) -> Finding | None:
    model = [turn.results + turn.prompt for turn in wanted.turns]
    size, due = len(transcript.output), len(wanted.output or "".join(model))
    if size > _MOST_TIMES * due + _MOST_BEYOND:
        return Finding("extra-output", f"The program printed {size:,} characters, where about {due:,} are expected.")
    turns = printed(transcript)
    if turns == model:
        return None
    if given.stdin is not None:
        finding = _compare_piped(given.stdin, wanted, transcript, how)
        if not finding or is_long(wanted):
            return finding
    if how.prompts_required and wanted.output is None:
        expected = _screen(model, given.answers, inline=how.exact)
    else:
        expected = result_lines(wanted)
    expected = [line for line in expected if not ignored(line, how)]
    readings = [
        [line for line in reading if not ignored(line.text, how)]
        for reading in _readings(given, wanted, transcript, how, results)
    ]
    values = [*given.answers, *given.args, (given.stdin or "")[:STDIN_LOOKED_AT]]
    echoes = Counter(tokens(" ".join(values), how) if how.numbers else ())
    differences = [align(expected, reading, _SPARE, echoes, how) for reading in readings]
    difference = differences[0]
    if difference is None or None in differences:
        return None
    finding = _finding(expected, readings[0], difference, how)
    greeted = readings[0] if how.exact else with_greetings(readings[0], given, results)
    return finding.in_doubt(*_wording_allowances(expected, readings[0], greeted, echoes, how))


def _compare_piped(stdin: str, wanted: Wanted, transcript: Transcript, how: Comparison) -> Finding | None:
    """Compares, in one pass, the output of a run that had all its input at once.

    Prompts are looked for only in the first line, where a program that reads first prints them.
    """
    if transcript.output == wanted.output:
        return None
    expected, actual = result_lines(wanted), lines_of(transcript.output)
    if how.ignore_lines:
        expected, actual = ([line for line in lines if not ignored(line, how)] for lines in (expected, actual))
    difference = first_difference(expected, actual, how)
    parts_at_once = difference and difference.expected and difference.actual and difference.actual.line == 0
    if parts_at_once and _forgives_prompts(how):
        first = piped_lines(actual[0], stdin, {shape(expected[0])})
        kept = [line.text for line in first if line.role != "prompt"]
        actual[:1] = ["".join(kept)] if kept else []
        difference = first_difference(expected, actual, how)
    if not difference:
        return None
    return _described(expected, actual, difference, how, "Printed", FEW_LINES)


def _forgives_prompts(how: Comparison) -> bool:
    return not how.prompts_required and not how.exact


def _wording_allowances(
    expected: Sequence[str],
    lines: list[PrintedLine],
    greeted: list[PrintedLine],
    echoes: Counter[Token],
    how: Comparison,
) -> Sequence[str]:
    """The allowances for wording that would make the lines agree. They are the causes of a near miss.

    `greeted` is `lines`, with any greeting among them marked as unsure.
    """

    def passes(allowed: Sequence[str]) -> bool:
        due, own = expected, greeted if causes.GREETING in allowed else lines
        if causes.UNSURE_LINE not in allowed:
            own = [
                _as_result(line) if before.role == "unsure" else line for line, before in zip(own, lines, strict=True)
            ]
        if causes.FULL_STOP in allowed:
            due = list(map(_without_stop, due))
            own = [replace(line, text=_without_stop(line.text)) for line in own]
        return not align(due, own, (*_SPARE, "unsure"), echoes, how)

    applicable = {
        causes.UNSURE_LINE: any(line.role == "unsure" for line in lines),
        causes.GREETING: greeted != lines,
        causes.FULL_STOP: not how.exact and any(map(_has_stop, (*expected, *(line.text for line in lines)))),
    }
    return needed([cause for cause, applies in applicable.items() if applies], passes)


def _as_result(line: PrintedLine) -> PrintedLine:
    return replace(line, role="result")


def _has_stop(line: str) -> bool:
    return line.rstrip().endswith((".", "!"))


def _without_stop(line: str) -> str:
    return _FULL_STOP.sub("", line.rstrip())


def _readings(
    given: Input, wanted: Wanted, transcript: Transcript, how: Comparison, results: Container[str]
) -> Iterator[list[PrintedLine]]:
    """The ways to read the output, of which one must agree. The first is the one that the student is shown."""
    turns, stated = printed(transcript), wanted.output is not None
    if given.stdin is not None and _forgives_prompts(how):
        yield piped_lines(transcript.output, given.stdin, results)
    if not how.prompts_required:
        first, *rest = student_lines(transcript, given.answers, wanted.turns, results)
        later = [line for turn in rest for line in turn]
        # What comes before the first answer cannot follow from it, and must not pass for a result by chance.
        if rest and (stated or not wanted.turns[0].results):
            yield later
        if not rest or stated or wanted.turns[0].results:
            yield first + later
    elif not stated:
        yield list(map(PrintedLine, _screen(turns, given.answers, inline=how.exact)))
    if stated and (how.prompts_required or len(turns) > 1):
        # A stated run may have been copied from a terminal, which shows the answers, or from a pipe, which does not.
        for lines in (
            _screen(turns, given.answers, inline=True),
            lines_of("".join(turns)),
            lines_of(transcript.output),
        ):
            yield list(map(PrintedLine, lines))


def _screen(turns: Sequence[str], answers: Sequence[str], *, inline: bool) -> list[str]:
    """The run as a terminal shows it. Unless `inline`, each answer has a line of its own."""
    parts = []
    for text, answer in zip_longest(turns, answers[: len(turns) - 1]):
        parts.append(text)
        if answer is None:
            continue
        line_is_open = bool(text) and not text.endswith("\n")
        if line_is_open and not inline:
            parts.append("\n")
        parts.append(f"{answer}\n")
    return lines_of("".join(parts))


def _finding(
    expected: Sequence[str], actual: Sequence[PrintedLine], difference: FirstDifference, how: Comparison
) -> Finding:
    """Describes a difference, leaving the prompts out of what is shown. A line that was cut up is shown in one."""
    want, got = difference.expected, difference.actual
    shown = {index for index, line in enumerate(actual) if line.role != "prompt" or (got and index == got.line)}
    texts: list[str] = []
    for index in sorted(shown):
        if not (actual[index].continues and index - 1 in shown):
            texts.append("")
        if difference.actual and index == difference.actual.line:
            got = Point(len(texts) - 1, len(texts[-1]) + difference.actual.column)
        texts[-1] += actual[index].text
    title = "Printed, without the prompts" if len(shown) < len(actual) else "Printed"
    return _described(expected, texts, FirstDifference(want, got), how, title, LINES_AROUND)


def _described(
    expected: Sequence[str], texts: Sequence[str], difference: FirstDifference, how: Comparison, title: str, around: int
) -> Finding:
    want, got = difference.expected, difference.actual
    if want and got:
        if how.exact:
            same = agreement(expected[want.line][want.column :], texts[got.line][got.column :], how)
            want, got = Point(want.line, want.column + same), Point(got.line, got.column + same)
        code = "wrong-output"
        summary = f"The program printed {quoted(texts[got.line])} where {quoted(expected[want.line])} is expected."
    elif want:
        code, summary = "missing-output", f"The program did not print {quoted(expected[want.line])}."
    else:
        assert got is not None
        code, summary = "extra-output", f"The program printed {quoted(texts[got.line])}, which is more than expected."
    if not how.any_order:
        want, got = want or Point(len(expected)), got or Point(len(texts))
    due = marked(f"Expected{manner_note(how)}", expected, want, around=around)
    return Finding(code, "\n".join([summary, *due, *marked(title, texts, got, around=around), LEGEND]))


def manner_note(how: Comparison) -> str:
    """What follows "Expected" in a message, such as " (lines in any order)"."""
    tolerance = how.tolerance or 0
    margin = f"{100 * tolerance:g}%" if how.relative else f"{tolerance:g}"
    notes = {
        "only the numbers count": how.numbers,
        f"numbers may be off by {margin}": how.tolerance,
        "lines in any order": how.any_order,
        "spacing counts": how.exact,
    }
    said = "; ".join(note for note, applies in notes.items() if applies)
    return f" ({said})" if said else ""
