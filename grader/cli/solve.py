"""`grader solve`: running the model program on the instructor's own input."""

import json
import sys
from collections.abc import Iterator
from typing import Any

import click

from grader.authoring.assignment.loading import load
from grader.authoring.assignment.locate import locate
from grader.authoring.solving import solve_words
from grader.base.text import plain
from grader.base.values.dialect import PLAIN
from grader.base.values.forms import holds, is_object
from grader.base.values.transcript import Transcript
from grader.engine.commands.console import say, warn


@click.command(short_help="Run the model program on your own input.", context_settings={"ignore_unknown_options": True})
@click.argument("name", metavar="ASSIGNMENT")
@click.argument("words", metavar="INPUT...", nargs=-1, type=click.UNPROCESSED)
def solve(name: str, words: tuple[str, ...]) -> None:
    """Run the assignment's model program on an input of your own.

    INPUT is what the assignment's cases give: the answers to type, the arguments, or the values for the call.
    For a sheet of several programs, it begins with the name of one.

    \b
    Examples:
      grader solve knight 2 1 2 2
      grader solve swamp cases/swamp/input3.txt
      grader solve tour WA7BE7 C6
    """
    transcript, fault = solve_words(load(locate(name)), words, warn)
    text = plain("".join(_on_screen(transcript))) + "\n".join(_outcomes(transcript))
    if text:
        say(text)
    if transcript.errors:
        warn(transcript.errors.rstrip())
    if fault:
        warn(fault.message)
    sys.exit(bool(fault or transcript.status))


def _on_screen(transcript: Transcript) -> Iterator[str]:
    """The output, with each answer and its Enter where it was typed."""
    for event in transcript.events:
        if event.stream == "typed":
            yield event.text + "\n"
        elif event.stream != "err":
            yield event.text


def _outcomes(transcript: Transcript) -> Iterator[str]:
    """What each call returned, and the arguments that it changed."""
    for call, value in enumerate(transcript.returned):
        yield _spelled(value)
        for argument in transcript.arguments:
            if argument.call == call and argument.changed:
                yield f"argument {argument.position + 1} is now {_spelled(argument.value)}"


def _spelled(value: Any) -> str:
    """A value as JSON, or in the grader's plain notation if it holds an object, which JSON cannot write."""
    return PLAIN.value(value) if holds(value, is_object) else json.dumps(value)
