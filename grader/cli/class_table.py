"""Printing the class, as `grade` and `show` both do."""

import shutil
from pathlib import Path

from grader.base.values.results import Results
from grader.classroom.reports.tables import class_table, terminal_summary, warning_lines
from grader.engine.commands.console import say, warn


def print_class(results: Results, folder: Path, style: str | None, ending: str = "") -> None:
    """Prints the class table and its summary. With a `style`, only the table goes to standard output."""
    for line in warning_lines(results):
        warn(line + "\n")
    rest = "\n" + terminal_summary(results, str(folder)) + ending
    if style:
        say(class_table(results, style))
        warn(rest.removesuffix("\n"))
    else:
        say(class_table(results, "simple", shutil.get_terminal_size((160, 24)).columns))
        say(rest)
