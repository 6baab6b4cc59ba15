"""Telling prompts from results in the model program's output, by what its runs have in common."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.base.values.case import Input, Turn
from grader.base.values.transcript import Transcript
from grader.engine.comparing.turns import (
    DIGIT,
    around_reads,
    asks,
    is_filter,
    lines_of,
    printed,
    requests,
    with_last_words,
)


def model_turns(runs: Sequence[tuple[Input, Transcript]]) -> list[tuple[Turn, ...]]:
    """Splits each of the model's runs into results and prompts. It takes them all, to see what no input changes."""
    parts = [around_reads(with_last_words(transcript)) for _, transcript in runs]
    starts = {Input(args=given.args, files=given.files).key() for given, _ in runs}
    varied = len(starts) > 1 or starts == {Input().key()}
    style = _prompt_style([asked for asked, _ in parts if asked], varied=varied)
    all_turns = []
    for (_, transcript), (asked, last_words) in zip(runs, parts, strict=True):
        if is_filter(transcript):
            asked = [""] * max(1, len(printed(transcript)) - 1)
        all_turns.append((*(_as_turn(text, style) for text in asked), *map(Turn, last_words)))
    return all_turns


@dataclass(frozen=True)
class _PromptStyle:
    """How the model prompts.

    `lines` are known to be prompts. An `inline` prompt has the answer typed on its own line. `always` says that there
    is a prompt before every answer, and not only before the first.
    """

    lines: set[str]
    inline: bool
    always: bool

    def is_part_of_a_prompt(self, line: str) -> bool:
        return line in self.lines or not line.strip() or requests(line)


def _prompt_style(runs: Sequence[Sequence[str]], *, varied: bool) -> _PromptStyle:
    """Learns how the model prompts. Each of `runs` holds what it printed before each answer of one case.

    A line that every run prints before its first answer is a banner or a prompt. But that holds only if the runs are
    `varied` in their arguments and files, or have none: otherwise the line may be a result that they all share.
    """
    firsts = {asked[0] for asked in runs}
    opening: set[str] = set()
    if firsts and varied:
        opening = set.intersection(*(set(lines_of(first)) for first in firsts))
    inline = any(first and not first.endswith("\n") for first in firsts)
    lasts = [[text.rstrip("\n").rpartition("\n")[2] for text in asked] for asked in runs]
    # A model that repeats its first prompt is taken to prompt before every answer.
    always = any(first in opening and first.strip() and first in later for first, *later in lasts)
    # Prompts that have lines of their own and do not ask are known by being the same at one turn of every run.
    prompts_on_own_lines = any(firsts) and not inline
    fixed: set[str] = set()
    if prompts_on_own_lines and len(runs) > 1:
        turns = zip(*lasts, strict=False)
        fixed = {lines[0] for lines in turns if len(set(lines)) == 1 and not DIGIT.search(lines[0])}
    return _PromptStyle(opening | fixed, inline, always)


def _as_turn(text: str, style: _PromptStyle) -> Turn:
    """Splits what the model printed before an answer into its results, and the prompt that follows them."""
    lines = lines_of(text)
    if lines:
        awaits_answer_inline = style.inline and not text.endswith("\n")
        ends_in_prompt = style.always or asks(lines[-1]) or awaits_answer_inline
        if ends_in_prompt:
            lines.pop()
    while lines and style.is_part_of_a_prompt(lines[-1]):
        lines.pop()
    end = sum(len(line) + 1 for line in lines)
    return Turn(text[:end], text[end:])
