"""`grader check`: grading one submission."""

import sys
from pathlib import Path

import click

from grader.authoring.assignment.loading import load
from grader.authoring.assignment.locate import locate
from grader.authoring.fresh_cases import for_repairs
from grader.authoring.suite_warnings import warn_about
from grader.authoring.suites import compile_assignment
from grader.base.values.results import replay_start
from grader.cli import options
from grader.engine.commands.checking import json_option, report
from grader.engine.commands.console import warn
from grader.engine.compiled import grade_one
from grader.engine.hand_in.submission import read_submission
from grader.engine.sandbox.permission import isolation


@click.command(short_help="Check one submission, and say what to fix next.")
@click.argument("name", metavar="ASSIGNMENT")
@click.argument("path", type=click.Path(path_type=Path, readable=False), default=".")
@json_option
@options.seed
@options.exhaustive
def check(name: str, path: Path, as_json: bool, seed: int, exhaustive: bool) -> None:
    """Check one submission: the tier that it reaches, and the one thing to fix next.

    PATH is a folder, a source file or a zip; by default, this folder. Exits 0 when the score is full.

    \b
    Example:
      grader check knight Knight.java
    """
    assignment, submission = load(locate(name)), read_submission(path)
    compiled = compile_assignment(assignment, seed)
    warn_about(assignment, compiled.suites, warn)
    sandbox = isolation(assignment, warn=warn, own_code=True)
    replay, fresh = replay_start(name, path, seed), for_repairs(assignment, compiled.suites, warn)
    results = grade_one(compiled, submission, sandbox, replay, exhaustive=exhaustive, fresh_cases=fresh)
    sys.exit(not report(results, as_json=as_json))
