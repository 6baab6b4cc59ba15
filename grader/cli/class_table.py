"""Printing the class, as `grade` and `show` both do."""

import shutil
from pathlib import Path

from grader.cli.console import say, warn
from grader.domain.results import Results
from grader.reporting.tables import class_table, terminal_summary, warning_lines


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
