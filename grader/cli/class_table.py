"""Printing the class, as `grade` and `show` both do."""

import shutil
from pathlib import Path

import click
from tabulate import tabulate_formats

from grader.cli.console import say, warn
from grader.domain.results import Results
from grader.reporting.tables import class_table, terminal_summary, warning_lines

table_format = click.option(
    "--format",
    "style",
    type=click.Choice(tabulate_formats, case_sensitive=False),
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
