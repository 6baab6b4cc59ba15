import sys

import click
from tabulate import tabulate

from grader.assignment.loading import load
from grader.assignment.locate import available, locate
from grader.cli import options
from grader.cli.console import progress, say
from grader.course.pipeline import Grader
from grader.course.suites import build_suite
from grader.course.verification import claims, sample_folder
from grader.domain.text import one_line, shorten
from grader.workers.pool import Pool, machine_size


@click.command(short_help="Check that models and samples get their scores.")
@click.argument("names", metavar="[ASSIGNMENT]...", nargs=-1)
@options.jobs
@options.seed
@options.no_sandbox
def verify(names: tuple[str, ...], jobs: int | None, seed: int, no_sandbox: bool) -> None:
    """Check that model programs get full marks, and sample submissions the scores in their expected.yaml.

    With no name it takes every assignment in ./cases, or else the bundled ones. Exits 0 when all agree.

    \b
    Example:
      grader verify knight swamp
    """
    assignments = [load(path) for path in [*map(locate, names)] or available()]
    work = [(assignment, build_suite(assignment, seed), claims(assignment)) for assignment in assignments]
    rows = []
    for assignment, suite, claimed in work:
        pool = Pool(options.isolation(assignment, sample_folder(assignment), waived=no_sandbox), jobs or machine_size())
        with progress(f"Verifying {assignment.name}", len(claimed)) as advance:
            grades = Grader(suite, assignment.scheme, pool).grade([claim.submission for claim in claimed], advance)
        for claim, grade in zip(claimed, grades, strict=True):
            outcome = shorten(one_line(claim.disagreement(grade) or "ok"), 300)
            rows.append((one_line(assignment.name), one_line(grade.student), f"{claim.expected.score:g}", outcome))
    agreed = sum(row[-1] == "ok" for row in rows)
    say(tabulate(rows, ["assignment", "program", "expected", "result"], disable_numparse=True))
    say(f"\n{agreed} of {len(rows)} agree.")
    sys.exit(agreed != len(rows))
