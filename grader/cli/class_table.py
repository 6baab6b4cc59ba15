"""Printing the class, as `grade` and `show` both do."""

import shutil
from pathlib import Path

import click

from grader.cli.console import say, warn
from grader.domain.results import Results
from grader.reporting.tables import class_table, terminal_summary, warning_lines


def _known_format(ctx: click.Context, param: click.Parameter, name: str | None) -> str | None:
    """A choice that imports tabulate only when the option is given."""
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


def print_class(results: Results, folder: Path, style: str | None, ending: str = "") -> None:
    for line in warning_lines(results):
        warn(line + "\n")
    rest = "\n" + terminal_summary(results, str(folder)) + ending
    if style:
        say(class_table(results, style))
        warn(rest.removesuffix("\n"))
    else:
        say(class_table(results, "simple", shutil.get_terminal_size((160, 24)).columns))
        say(rest)
