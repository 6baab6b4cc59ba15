"""Telling prompts from results in a student's output, with the model's as a guide."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal

from grader.base.values.case import Input, Turn
from grader.base.values.transcript import Transcript
from grader.engine.comparing.scanning import shape
from grader.engine.comparing.turns import (
    DIGIT,
    REQUEST,
    WORD,
    around_reads,
    asks,
    is_filter,
    lines_of,
    printed,
    requests,
)

Role = Literal["prompt", "remark", "unsure", "result"]
"""What a printed line is taken for.

A remark holds no data. An unsure line holds some, but looks like nothing that the model program prints.
"""

_OPTION = re.compile(r"\W{0,9}\w{1,2} ?[).\]:=-] ?[^\W\d]")
# Up to the first sign that asks, or else a whole line such as "Enter a number".
_LEADING_PROMPT = re.compile(rf"[^:?>=]{{0,200}}[:?>=]+ *|{REQUEST.pattern}.*", re.IGNORECASE)
# The digits in "Row (1-8): " or "Number 2: " are no data.
_HINT = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|^[^\W\d]+ #?\d(?=\W*$)")
_MOST_PROMPTS_ON_A_LINE = 200
STDIN_LOOKED_AT = 20_000
"""How many characters of a whole input are searched for what a program may echo."""


@dataclass(frozen=True)
class PrintedLine:
    """A line of output and its role. An `open` line has no line break, so it may hold a result and then a prompt."""

    text: str
    role: Role = "result"
    open: bool = False
    continues: bool = False
    """Whether this is the rest of a printed line, whose start was cut off as a prompt."""


def student_lines(
    transcript: Transcript, answers: Sequence[str], model: Sequence[Turn], results: Container[str]
) -> list[list[PrintedLine]]:
    """The lines of each turn, with their roles. `results` holds the shapes of the model's results."""
    questions, last_words = around_reads(transcript)
    if not questions:
        return [list(map(PrintedLine, lines_of(text))) for text in last_words]
    context = _RunContext(
        results=results,
        borrowed={line.strip() for turn in model for line in lines_of(turn.prompt)},
        opening=set(map(shape, lines_of(questions[0]))),
        typed={word for answer in answers for word in WORD.findall(answer)},
        prompts_on_own_lines=questions[0].endswith("\n"),
    )
    if is_filter(transcript) or (transcript.met_end and _is_heading(questions[0], model)):
        piped = list(map(PrintedLine, lines_of("".join(printed(transcript)))))
        return [[], _with_late_prompts(piped, sum(map(_count_values, answers)) + 1, context)]
    turns, unprompted = [], 0
    for text, answer in zip_longest(questions, answers[: len(questions)], fillvalue=""):
        turns.append(_with_late_prompts(list(_roles(text, context)), unprompted, context))
        unprompted += _count_values(answer)
        if _ends_with_prompt(text):
            unprompted -= 1
    for text in last_words:
        turns.append(_with_late_prompts(list(map(PrintedLine, lines_of(text))), unprompted, context))
    return turns


def piped_lines(output: str, stdin: str, results: Container[str]) -> list[PrintedLine]:
    """The lines of a run that had all its input at once, with their roles. Any prompt then comes after its answer."""
    start = stdin[:STDIN_LOOKED_AT]
    context = _RunContext(
        results, borrowed=set(), opening=set(), typed=set(WORD.findall(start)), prompts_on_own_lines=False
    )
    return _with_late_prompts(list(map(PrintedLine, lines_of(output))), _count_values(start) + 1, context)


@dataclass(frozen=True)
class _RunContext:
    """What is known when the lines of one run are given their roles.

    `results` holds the shapes of the model's results, and `borrowed` the model's prompts, which a student may have
    copied. `opening` holds the shapes of the lines before the run's first read, and `typed` the words of its answers.
    """

    results: Container[str]
    borrowed: set[str]
    opening: set[str]
    typed: set[str]
    prompts_on_own_lines: bool

    def echoes(self, line: str) -> bool:
        return not self.typed.isdisjoint(WORD.findall(line))

    def holds_data(self, line: str) -> bool:
        return self.echoes(line) or bool(DIGIT.search(line) and not _OPTION.match(line))


def _roles(text: str, context: _RunContext) -> Iterator[PrintedLine]:
    """Gives a role to each line of a turn after which the program read."""
    lines, asking = lines_of(text), False
    for number, line in enumerate(lines, 1):
        last, form = number == len(lines), shape(line)
        unfinished = last and not text.endswith("\n")
        in_place_of_prompt = last and context.prompts_on_own_lines and not context.echoes(line)
        role: Role
        if not form or line.strip() in context.borrowed or (last and asks(line)):
            role = "prompt"
        elif form in context.results:
            role = "result"
        elif unfinished or form in context.opening or requests(line):
            role, asking = "prompt", True
        elif asking or in_place_of_prompt or not context.holds_data(line):
            role = "remark"
        else:
            role = "unsure"
        yield PrintedLine(line, role, unfinished)


def _is_heading(opening: str, model: Sequence[Turn]) -> bool:
    """Whether a program opens with the lines that the model prints first once it has read."""
    own = [shape(line) for line in lines_of(opening) if line.strip()]
    due = [shape(line) for turn in model[1:] for line in lines_of(turn.results) if line.strip()]
    return bool(own) and opening.endswith("\n") and not DIGIT.search(opening) and own == due[: len(own)]


def _count_values(answer: str) -> int:
    return max(1, len(answer.split()))


def _ends_with_prompt(text: str) -> bool:
    return bool(text) and (not text.endswith("\n") or asks(text.rstrip().rpartition("\n")[2]))


def _with_late_prompts(lines: list[PrintedLine], unprompted: int, context: _RunContext) -> list[PrintedLine]:
    """Finds prompts that were printed after their answers, one at most for each value that was `unprompted`.

    A prompt comes late when it waits in a buffer, or asks for the second value on a line that is already typed:

        <<3>>Number: The square is 9            Width: <<3 4>>Height: Area: 12

    It is cut off the front of its line, so that the rest can be compared.
    """
    parted: list[PrintedLine] = []
    for line in lines:
        if not unprompted:
            parted.append(line)
        elif line.role == "result" and line.text.strip() and line.text.strip() in context.borrowed:
            parted.append(replace(line, role="prompt"))
        else:
            prompts, rest = _cut_prompts(line.text, unprompted, context)
            unprompted -= len(prompts)
            if prompts and rest:
                parted += [*prompts, PrintedLine(rest, "result", line.open, continues=True)]
            elif prompts:
                parted += prompts
            else:
                parted.append(line)
    return parted


def _cut_prompts(line: str, most: int, context: _RunContext) -> tuple[list[PrintedLine], str]:
    """Splits a line into at most so many leading prompts, and the rest.

    The rest must be a result or empty. If it is anything else, no prompt is cut off.
    """
    pieces: list[str] = []
    rest = line
    while rest and len(pieces) < min(most, _MOST_PROMPTS_ON_A_LINE):
        found = _LEADING_PROMPT.match(rest)
        if not found or shape(rest) in context.results or not _may_be_prompt(found[0], context):
            break
        pieces.append(found[0])
        rest = rest[found.end() :]
    if not pieces or (rest and shape(rest) not in context.results):
        return [], line
    prompts = [PrintedLine(piece, "prompt", continues=bool(place)) for place, piece in enumerate(pieces)]
    # In "Square: 9", where just "9" is due, the words may as well be a label that the model does not print.
    has_own_label = WORD.search(rest) and DIGIT.search(rest)
    if rest and not has_own_label and not _is_plainly_prompt(pieces[-1], context):
        prompts[-1] = replace(prompts[-1], role="unsure")
    return prompts, rest


def _is_plainly_prompt(text: str, context: _RunContext) -> bool:
    return text.strip() in context.borrowed or shape(text) in context.opening or bool(REQUEST.match(text))


def _may_be_prompt(text: str, context: _RunContext) -> bool:
    """Whether the text could be a prompt. "Too low: " before "Too high" could not: that would be two answers."""
    if shape(text.rstrip(" :?>=")) in context.results and WORD.search(text):
        return False
    if _is_plainly_prompt(text, context):
        return True
    return not context.echoes(text) and not DIGIT.search(_HINT.sub("", text))


def with_greetings(lines: Sequence[PrintedLine], given: Input, results: Container[str]) -> list[PrintedLine]:
    """The lines, with the first and the last marked as unsure if they look like a greeting.

    A greeting has words, but no number, nothing of the input and no result's shape.
    """
    lines, filled = list(lines), [index for index, line in enumerate(lines) if line.text.strip()]
    for index in {*filled[:1], *filled[-1:]}:
        text = lines[index].text
        words = set() if DIGIT.search(text) or shape(text) in results else set(WORD.findall(text))
        inputs = [*given.answers, *given.args, *given.files.values(), (given.stdin or "")[:STDIN_LOOKED_AT]]
        if words and words.isdisjoint(WORD.findall(" ".join(inputs))):
            lines[index] = replace(lines[index], role="unsure")
    return lines
