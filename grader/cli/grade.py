"""`grader grade`: grading a class."""

import sys
from pathlib import Path

import click
from click.core import ParameterSource

from grader.authoring.assignment.loading import load
from grader.authoring.assignment.locate import locate
from grader.base.text import shell_words
from grader.classroom.whole_class import GradingRequest, grade_class
from grader.cli import options
from grader.cli.class_table import print_class
from grader.engine.commands.console import progress, warn


@click.command(short_help="Grade a class, and write its reports.")
@click.argument("name", metavar="ASSIGNMENT")
@click.argument("submissions", type=click.Path(path_type=Path, readable=False))
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="For the reports.  [default: reports/NAME]")
@click.option("--roster", type=click.Path(path_type=Path), metavar="FILE", help="Adds those who handed in nothing.")
@click.option("--groups", type=click.Path(path_type=Path), metavar="FILE", help="Who worked together. Needs --roster.")
@click.option("--only", multiple=True, metavar="STUDENT", help="Regrade this student alone. May be repeated.")
@click.option("--drop-missing", is_flag=True, help="Drop the earlier grades of those who are not in SUBMISSIONS.")
@options.table_format
@options.jobs
@options.seed
@options.exhaustive
@click.option("--repair", is_flag=True, help="Look for programs that are one edit from full marks.")
@click.option("--no-cache", is_flag=True, help="Run everything afresh, and keep no evidence.")
@options.no_sandbox
@click.option("--scheduler", metavar="ADDRESS", help="Send the jobs to this dask.distributed scheduler.")
def grade(
    name: str,
    submissions: Path,
    out: Path | None,
    roster: Path | None,
    groups: Path | None,
    only: tuple[str, ...],
    drop_missing: bool,
    style: str | None,
    jobs: int | None,
    seed: int,
    exhaustive: bool,
    repair: bool,
    no_cache: bool,
    no_sandbox: bool,
    scheduler: str | None,
) -> None:
    """Grade a class: print its table, and write scores and a feedback file for each student.

    SUBMISSIONS is a learning platform's download, or a folder or archive with a folder, archive or source file for each
    student. A run into the same folder is a regrade: it keeps the seed, the previous results and the overrides,
    and says who moved and why. Exits 0 when everyone has a score and the grader failed on nobody.

    \b
    Examples:
      grader grade swamp submissions/swamp
      grader grade knight download.zip --roster class.csv --out week3
      grader grade knight download.zip --out week3 --only s07
    """
    assignment = load(locate(name))
    out = out or Path("reports", assignment.name)
    seed_given = click.get_current_context().get_parameter_source("seed") is not ParameterSource.DEFAULT
    request = GradingRequest(
        name=name,
        submissions=submissions,
        out=out,
        roster=roster,
        groups=groups,
        only=only,
        drop_missing=drop_missing,
        jobs=jobs,
        seed=seed if seed_given else None,
        exhaustive=exhaustive,
        repair=repair,
        no_cache=no_cache,
        no_sandbox=no_sandbox,
        scheduler=scheduler,
    )
    outcome = grade_class(assignment, request, warn, progress)
    ending = f"{outcome.account}\nScores and feedback are in {out}; open index.html there."
    print_class(outcome.results, out, style, ending)
    if any(grade.review or grade.to_mark for grade in outcome.results.grades):
        warn(f"To review and mark in the browser: grader review {shell_words(str(out))}")
    sys.exit(not outcome.complete)
