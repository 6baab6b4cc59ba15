"""Printing from a command. Results go to standard output, and progress and warnings to standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from grader.base.text import printable


def say(text: str) -> None:
    click.echo(printable(text.removesuffix("\n")))


def warn(text: str) -> None:
    click.echo(printable(text), err=True)


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[], object]]:
    """Shows a bar, and yields the function to call as each item is done. A log gets a line at each tenth instead."""
    if not sys.stderr.isatty():
        done = 0

        def advance() -> None:
            nonlocal done
            done += 1
            if 10 * done // total > 10 * (done - 1) // total:
                warn(f"{title}: {done} of {total}")

        yield advance
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task(printable(title), total=total)
        yield lambda: bar.advance(task)
