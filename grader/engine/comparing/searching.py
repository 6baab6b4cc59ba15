"""Texts and regular expressions that the output must hold, anywhere or at their turn in a dialogue."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.base.text import plain, plural, shorten, typed_signs
from grader.base.values import causes
from grader.base.values.case import Input, RequiredText
from grader.base.values.finding import Finding
from grader.base.values.suite import Comparison
from grader.base.values.transcript import Transcript
from grader.engine.comparing.difference import LEGEND, marked, quoted
from grader.engine.comparing.patterns import SearchStopped, end_of_match
from grader.engine.comparing.scanning import agreement, scan, tokens
from grader.engine.comparing.turns import lines_of, printed

_MOST_SEARCHED = 200_000
MOST_CPU_SECONDS = 1.0
_MOST_STALLS = 3
_CPU_SECONDS_AFTER_STALLS = 0.02


class Searcher:
    """Searches the output of one program's runs.

    Once a few searches have had to be stopped, the rest get less time. Otherwise every case would wait for the full
    limit.
    """

    def __init__(self) -> None:
        self._stalls = 0

    def missing(
        self, sought: Sequence[RequiredText], given: Input, transcript: Transcript, how: Comparison
    ) -> Iterator[Finding]:
        """A finding for the first sought text that was not printed. The texts of one turn must come in order."""
        turns = list(zip(printed(transcript), printed(transcript, "err"), strict=True)) if sought else []
        # For each turn, where the last text that was found in it ends.
        resume: dict[int | None, int] = {}
        for item in sought:
            if item.turn is not None and item.turn >= len(turns):
                answer = f"answer {len(turns)}, {quoted(given.answers[len(turns) - 1])}"
                yield Finding("ended-early", f"The program ended without reading {answer}.")
                return
            streams = (transcript.output, transcript.errors) if item.turn is None else turns[item.turn]
            text = shorten("\n".join(stream.removesuffix("\n") for stream in streams if stream), _MOST_SEARCHED)
            try:
                end = self._find(item, text, resume.get(item.turn, 0), how)
            except SearchStopped:
                message = f"The search for {quoted(item.text)} took too long and was stopped. The output may be right."
                yield Finding("slow-pattern", message).in_doubt(causes.SLOW_SEARCH)
                return
            if end is None:
                yield _absence(item, given, text, again=item.turn in resume)
                return
            if item.turn is not None:
                resume[item.turn] = end

    def _find(self, item: RequiredText, text: str, start: int, how: Comparison) -> int | None:
        """Where the first occurrence of the text or pattern from `start` on ends, or None."""
        if not item.regex:
            return _find_words(plain(item.text), text, start, how)
        # A pattern that itself holds a typographic sign means that very sign.
        if not how.exact and item.text.isascii():
            text = typed_signs(text)
        seconds = MOST_CPU_SECONDS if self._stalls < _MOST_STALLS else _CPU_SECONDS_AFTER_STALLS
        try:
            return end_of_match(item.text, text, start, ignore_case=how.ignore_case, cpu_seconds=seconds)
        except SearchStopped:
            self._stalls += 1
            raise


def _find_words(words: str, text: str, start: int, how: Comparison) -> int | None:
    """Where the first occurrence of the words ends, or None.

    Only whole words and numbers match: "valid" is not in "invalid", nor "5" in "50".
    """
    how = replace(how, numbers=False, ignore_whitespace=not how.exact)
    wanted, found = tokens(words.removesuffix("\n"), how), list(scan(text[start:], how))
    held = [token for _, token in found]
    for at in range(len(held) - len(wanted) + 1):
        if agreement(wanted, held[at : at + len(wanted)], how) == len(wanted):
            return start + found[at + len(wanted)][0] if at + len(wanted) < len(found) else len(text)
    return None


def _absence(item: RequiredText, given: Input, text: str, *, again: bool) -> Finding:
    what = f"anything that matches {quoted(item.text)}" if item.regex else quoted(item.text)
    if item.turn is None:
        when, title = "", "Printed"
    elif item.turn:
        when, title = f" after answer {item.turn}, {quoted(given.answers[item.turn - 1])}", "Printed at that point"
    else:
        when, title = f" before the first of its {plural(len(given.answers), 'answer')}", "Printed at that point"
    if again:
        what += " in its place"
    summary = f"The program did not print {what}{when}."
    return Finding("missing-text", "\n".join([summary, *marked(title, lines_of(text), None), LEGEND]))
