import json
import sys

import click

from grader.assignment.loading import load
from grader.assignment.locate import locate
from grader.cli.console import say, warn
from grader.course.solving import solve_words
from grader.domain.text import plain


@click.command(short_help="Run the model program on your own input.", context_settings={"ignore_unknown_options": True})
@click.argument("name", metavar="ASSIGNMENT")
@click.argument("words", metavar="INPUT...", nargs=-1, type=click.UNPROCESSED)
def solve(name: str, words: tuple[str, ...]) -> None:
    """Run the assignment's model program on an input of your own.

    INPUT is what the assignment's cases give: the answers to type, the arguments, or the values for the call.

    \b
    Examples:
      grader solve knight 2 1 2 2
      grader solve swamp cases/swamp/input3.txt
      grader solve tour WA7BE7 C6
    """
    transcript, fault = solve_words(load(locate(name)), words, warn)
    shown = (event.text + "\n" * (event.stream == "typed") for event in transcript.events if event.stream != "err")
    if text := plain("".join(shown)) + "\n".join(json.dumps(value) for value in transcript.returned):
        say(text)
    if transcript.errors:
        warn(transcript.errors.rstrip())
    if fault:
        warn(fault.message)
    sys.exit(bool(fault or transcript.status))
