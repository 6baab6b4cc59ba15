"""`grader show`: printing stored results."""

from dataclasses import replace
from pathlib import Path

import click

from grader.base.text import one_line, shell_words
from grader.base.values.grade import Grade
from grader.base.values.results import Results
from grader.base.values.submission import Origin
from grader.classroom.people.class_names import ClassNames
from grader.classroom.results.store import read_stored, up_to_date
from grader.cli import options
from grader.cli.class_table import print_class
from grader.engine.commands.console import say, warn
from grader.engine.feedback.replaying import instructor_commands
from grader.engine.feedback.text import feedback


@click.command(short_help="Print a student's feedback, or the class table.")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))
@click.argument("student", required=False)
@options.table_format
def show(folder: Path, student: str | None, style: str | None) -> None:
    """Print a student's feedback, or without STUDENT the class table and the review list.

    DIR is the output folder of `grader grade`. STUDENT is a name from the table, or the platform's id, full name or
    e-mail address. Nothing is run and nothing is written. What is for you alone, such as the `grader replay` commands,
    goes to standard error.

    \b
    Examples:
      grader show reports/swamp s07
      grader show reports/swamp --format github
    """
    stored = read_stored(folder)
    results = up_to_date(stored, folder)
    if student is None:
        print_class(results, folder, style)
    else:
        grade = results.grade_of(ClassNames(results.origins, folder).row(student))
        say(feedback(results, grade, style or "plain"))
        for doubt in grade.review:
            warn(f"To review: {one_line(doubt.message)}")
        for command in instructor_commands(results, grade):
            warn(f"To replay: {one_line(command)}")
    if _decided(results) != _decided(stored):
        command = f"grader override {shell_words(str(folder))}"
        warn(f"Note: overrides or marks were edited after the reports were written. To update them, run: {command}")


def _decided(results: Results) -> list[Grade]:
    """The grades without their origins, which no decision changes. An earlier release stored less of a member's."""
    return [replace(grade, origin=Origin()) for grade in results.grades]
