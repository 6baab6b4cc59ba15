"""`grader verify`: checking that model programs and samples get their scores."""

import sys

import click
from tabulate import tabulate

from grader.authoring.assignment.loading import load
from grader.authoring.assignment.locate import available, locate
from grader.authoring.verification import verify_all
from grader.base.text import one_line, shorten
from grader.cli import options
from grader.engine.commands.console import progress, say, warn
from grader.engine.feedback.rubric_and_lateness import not_given_here


@click.command(short_help="Check that models and samples get their scores.")
@click.argument("names", metavar="[ASSIGNMENT]...", nargs=-1)
@options.jobs
@options.seed
@options.no_sandbox
def verify(names: tuple[str, ...], jobs: int | None, seed: int, no_sandbox: bool) -> None:
    """Check that model programs get full marks, and sample submissions the scores in their expected.yaml.

    With no name it takes every assignment in ./cases, or else the bundled ones. Exits 0 when all agree.

    \b
    Example:
      grader verify knight swamp
    """
    paths = [locate(name) for name in names] or available()
    assignments = [load(path) for path in paths]
    rows = []
    for checked in verify_all(assignments, seed, jobs, warn, progress, no_sandbox=no_sandbox):
        outcome = shorten(one_line(checked.disagreement or "ok"), 300)
        rows.append((one_line(checked.assignment), one_line(checked.program), f"{checked.expected:g}", outcome))
    agreed = sum(row[-1] == "ok" for row in rows)
    say(tabulate(rows, ["assignment", "program", "expected", "result"], disable_numparse=True))
    say(f"\n{agreed} of {len(rows)} agree.")
    for assignment in assignments:
        if assignment.scheme.rubric:
            say(one_line(f"{assignment.name}: {not_given_here(assignment.scheme.rubric)}"))
    sys.exit(agreed != len(rows))
