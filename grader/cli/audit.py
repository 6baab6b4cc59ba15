"""`grader audit`: what an assignment's cases let through."""

import sys
from pathlib import Path

import click

from grader.authoring.assignment.loading import load
from grader.authoring.assignment.locate import locate
from grader.authoring.audit import auditor
from grader.authoring.audit.report import audit_json, audit_text, left_untried
from grader.cli import options
from grader.engine.commands.console import progress, say, warn


@click.command(short_help="Find out how good an assignment's cases are.")
@click.argument("name", metavar="ASSIGNMENT")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@click.option(
    "--budget",
    type=click.FloatRange(0, min_open=True),
    default=300,
    show_default=True,
    metavar="SECONDS",
    help="Stop after about this long, and say what is left.",
)
@click.option(
    "--model",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Mutate this right program.  [default: the model program]",
)
@options.jobs
@options.seed
@options.no_sandbox
def audit(
    name: str, as_json: bool, budget: float, model: Path | None, jobs: int | None, seed: int, no_sandbox: bool
) -> None:
    """Grade programs that do no work, and small mutants of the model program, to see what the cases let through.

    For each mutant that survives, it looks for an input that shows it to be wrong, and prints the example to add.
    Exits 1 when an idle program earns points or such an input is found.

    \b
    Example:
      grader audit swamp
    """
    asked = auditor.AuditOptions(seed=seed, budget=budget, model=model, jobs=jobs, no_sandbox=no_sandbox)
    found = auditor.audit(load(locate(name)), asked, warn, progress)
    if as_json:
        for line in left_untried(found):
            warn(line)
    say(audit_json(found) if as_json else audit_text(found))
    sys.exit(int(not found.passed))
