"""Running any number of inputs in the warm lane, through as many runtimes as that takes."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing

from grader.base.values.case import Input
from grader.engine.running.run import Run
from grader.engine.running.runner import Runner


def warm_runs(
    runner: Runner,
    inputs: Sequence[Input],
    patience: float,
    *,
    accept: Callable[[Run], bool] = lambda run: True,
    first_batch: int | None = None,
) -> Generator[Run | None, None, None]:
    """Yields each input's warm run, which may use the share `patience` of the time limits.

    It yields None for an input that needs a fresh process, or whose run is one that it may not `accept`. Only then,
    or once this is closed, is the runner free for other work. A caller that may soon have seen enough can keep the
    `first_batch` small.
    """
    if runner.cold:
        yield from [None] * len(inputs)
        return
    done = 0
    while done < len(inputs):
        with closing(runner.run_many(inputs[done:] if done else inputs[:first_batch], lambda: patience)) as runs:
            for run in runs:
                done += 1
                if run is None or not accept(run):
                    # The runtime must end before the caller can start a fresh process.
                    runs.close()
                    yield None
                    break
                yield run


def has_ended(run: Run) -> bool:
    """Whether the program came to its own end, and was not stopped at a limit."""
    return not run.transcript.limit
