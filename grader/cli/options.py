"""The options that several commands take. This module imports nothing of the engine, so commands start quickly."""

import click

from grader.base.values.seed import DEFAULT_SEED

seed = click.option("--seed", default=DEFAULT_SEED, show_default=True, metavar="N", help="Seed of the generated cases.")
jobs = click.option(
    "--jobs", "-j", type=click.IntRange(1, 256), metavar="N", help="Worker processes.  [default: one a core]"
)
exhaustive = click.option("--exhaustive", is_flag=True, help="Judge every case, however long a program takes.")
no_sandbox = click.option(
    "--no-sandbox", is_flag=True, help="Run the code with all of your own access. Only if you trust it."
)


def _known_format(ctx: click.Context, param: click.Parameter, name: str | None) -> str | None:
    """Checks the name of a table format. A click.Choice would import tabulate even when the option is not given."""
    if name is None:
        return None
    from tabulate import tabulate_formats

    return click.Choice(tabulate_formats, case_sensitive=False).convert(name, param, ctx)


table_format = click.option(
    "--format",
    "style",
    callback=_known_format,
    metavar="NAME",
    help="The table in one of tabulate's formats (github, html, latex, tsv, ...), and all else on standard error.",
)
