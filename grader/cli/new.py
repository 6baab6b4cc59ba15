from pathlib import Path

import click

from grader.authoring.scaffolding.new_assignment import KINDS, write_assignment
from grader.base.text import shell_words
from grader.engine.commands.console import say
from grader.engine.languages.vocabulary import CONSTRUCTS


@click.command(short_help="Start an assignment from a small working one.")
@click.argument("name")
@click.option(
    "--kind",
    type=click.Choice(KINDS, case_sensitive=False),
    default="answers",
    show_default=True,
    help="What the program gets: typed answers, arguments and files, calls of its methods, or unit tests.",
)
@click.option(
    "--language",
    type=click.Choice(list(CONSTRUCTS), case_sensitive=False),
    default="python",
    show_default=True,
    help="Of the model program and the samples. Students may use either, except with unit tests.",
)
def new(name: str, kind: str, language: str) -> None:
    """Write a small working assignment into cases/NAME, reference/NAME and submissions/NAME, in this folder.

    It passes `grader verify` as it stands. No file that exists is changed.

    \b
    Examples:
      grader new week-3
      grader new stack --kind call --language java
    """
    written = write_assignment(Path(), name, kind, language)
    (model,) = (path for path in written if path.parts[0] == "reference")
    say("Wrote:\n" + "".join(f"  {path}\n" for path in written))
    say(f"""
Next:
  1. Run `grader verify {shell_words(name)}`. It passes as it stands.
  2. Put your own solution in {model}, and your inputs in {Path("cases", name, "assignment.yaml")}.
  3. Replace the samples with a right and a wrong program of your own, list their scores, and verify again.
  4. Grade a class with `grader grade {shell_words(name)} DOWNLOAD.zip`.""")
