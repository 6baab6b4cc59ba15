"""The command that a student's check.sh and check.cmd run."""

import os
import sys
from pathlib import Path

import click

from grader.base.text import shell_words
from grader.engine.bundle.own_work import own_work
from grader.engine.bundle.packed import STORED, load
from grader.engine.commands.checking import json_option, report, show_replay
from grader.engine.commands.console import warn
from grader.engine.commands.standalone import Standalone
from grader.engine.compiled import grade_one
from grader.engine.hand_in.submission import read_submission
from grader.engine.judging.one_case import find_case
from grader.engine.sandbox.permission import isolation


def main(script: str, *args: str) -> None:
    selfcheck(args, prog_name=command_line(script), obj=script)


def command_line(script: str, *words: str) -> str:
    """The command as the student would type it. It says `sh`, since unpacking may leave check.sh not executable."""
    if not script.lower().endswith(".cmd"):
        return shell_words("sh", script, *words, windows=False)
    if Path(script).is_relative_to(os.getcwd()):
        script = f".\\{Path(script).relative_to(os.getcwd())}"
    return shell_words(script, *words, windows=True)


@click.command(cls=Standalone, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.argument("path", type=click.Path(path_type=Path, readable=False), default=".")
@json_option
@click.option("--exhaustive", is_flag=True, help="Judge every case, however long a program takes.")
@click.option("--replay", "case_id", metavar="CASE", help="Run one case again, and show the dialogue.")
@click.pass_obj
def selfcheck(script: str, path: Path, as_json: bool, exhaustive: bool, case_id: str | None) -> None:
    """Check your program: the tier that it reaches, and the one thing to fix next.

    PATH is a folder, a source file or a zip; by default, this folder. Exits 0 when the score is full.

    \b
    Examples:
      sh check.sh Main.java
      .\\check.cmd Main.java
    """
    if case_id is not None and as_json:
        raise click.UsageError("--replay shows a dialogue, which has no JSON form. Leave out --json.")
    packed = load(STORED.read_bytes()).on_this_machine()
    submission = own_work(read_submission(path), packed.starter)
    if case_id is not None:
        suite, group, case = find_case(packed.suites, case_id)
        sys.exit(not show_replay(submission, suite, group, case, isolation(None, warn=warn, own_code=True)))
    again = command_line(script, f"./{path}" if str(path).startswith("-") else str(path), "--replay")
    results = grade_one(packed, submission, isolation(None, warn=warn, own_code=True), again, exhaustive=exhaustive)
    full_marks = report(results, packed.withheld, as_json=as_json)
    for warning in packed.toolchains.warnings(packed.suites, results.grades[0]):
        warn(warning)
    sys.exit(not full_marks)
