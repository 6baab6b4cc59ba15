import sys
from pathlib import Path

import click

from grader.assignment.loading import load
from grader.assignment.locate import locate
from grader.cli import options
from grader.cli.checking import json_option, report
from grader.cli.console import warn
from grader.course.fresh_cases import for_repairs
from grader.course.isolating import isolation
from grader.course.pipeline import grade_one
from grader.course.suites import compile_assignment
from grader.course.unjudged_effects import warn_of_effects
from grader.domain.results import replay_start
from grader.intake.hand_ins import read_submission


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
    warn_of_effects(assignment, compiled.suites, warn)
    sandbox = isolation(assignment, warn=warn, own_code=True)
    replay, fresh = replay_start(name, path, seed), for_repairs(assignment, compiled.suites, warn)
    results = grade_one(compiled, submission, sandbox, replay, exhaustive=exhaustive, fresh_cases=fresh)
    sys.exit(not report(results, as_json=as_json))
