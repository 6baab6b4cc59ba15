"""The options that several commands take, and what follows from them."""

from functools import partial

import click

from grader.cli.console import warn
from grader.course import isolating
from grader.domain.results import DEFAULT_SEED

seed = click.option("--seed", default=DEFAULT_SEED, show_default=True, metavar="N", help="Seed of the generated cases.")
jobs = click.option(
    "--jobs", "-j", type=click.IntRange(1, 256), metavar="N", help="Worker processes.  [default: one a core]"
)
exhaustive = click.option("--exhaustive", is_flag=True, help="Judge every case, however long a program takes.")
no_sandbox = click.option(
    "--no-sandbox", is_flag=True, help="Run the code with all of your own access. Only if you trust it."
)

isolation = partial(isolating.isolation, warn=warn)
