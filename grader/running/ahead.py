"""Using a spare core: fresh runs that will be asked for are started while the warm lane is still at work."""

from collections.abc import Callable, Generator, Sequence, Set
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace

from grader.domain.case import Input
from grader.running.run import Run
from grader.running.runner import SandboxedRunner
from grader.sandbox.box import Box
from grader.sandbox.isolation import Isolation


class RunningAhead:
    """A runner that gives the same runs as the one that it wraps, and some of them sooner.

    `expected` holds the keys of the inputs that are likely to be run afresh. Each is started in a second sandbox once
    the warm lane has seen the program finish on it, so that nobody waits for a hang that was never asked for.

    The caller asks for them from the first on, and runs itself any that has not begun. So the second sandbox works from
    the last one back, and both are busy until they meet.
    """

    def __init__(self, runner: SandboxedRunner, isolation: Isolation, expected: Set[str]) -> None:
        self._runner, self._isolation, self._expected = runner, isolation, set(expected)
        self._promised: dict[str, Future[Run]] = {}
        self._waiting: list[tuple[Input, Future[Run]]] = []
        self._thread, self._resources = ThreadPoolExecutor(1), ExitStack()
        self._second_runner = self._thread.submit(self._open_second_runner)

    @property
    def cold(self) -> str | None:
        return self._runner.cold

    @property
    def passes_to_draw(self) -> int:
        return self._runner.passes_to_draw

    def kept_apart(self) -> SandboxedRunner | None:
        return self._runner.kept_apart()

    def run(self, input: Input) -> Run:
        ahead = self._promised.pop(input.key(), None)
        # What kept the second sandbox from working need not stop the first.
        if ahead is None or ahead.cancel() or ahead.exception():
            return self._runner.run(input)
        return ahead.result()

    def run_many(self, inputs: Sequence[Input], patience: Callable[[], float]) -> Generator[Run | None, None, None]:
        with closing(self._runner.run_many(inputs, patience)) as runs:
            for run, input in zip(runs, inputs, strict=False):
                if run and not run.transcript.limit and input.key() in self._expected:
                    self._expected.remove(input.key())
                    self._run_ahead(input)
                yield run

    def _run_ahead(self, input: Input) -> None:
        ahead = self._promised[input.key()] = Future[Run]()
        self._waiting.append((input, ahead))
        self._thread.submit(self._run_the_last_waiting)

    def _run_the_last_waiting(self) -> None:
        input, ahead = self._waiting.pop()
        if ahead.set_running_or_notify_cancel():
            try:
                ahead.set_result(self._second_runner.result().run(input))
            except Exception as fault:
                ahead.set_exception(fault)

    def _open_second_runner(self) -> SandboxedRunner:
        """Made and closed in the thread, since a sandbox lasts only as long as the thread that made it."""
        program = self._runner.program
        box = Box(self._isolation, program.files, program.runtime, self._runner.box.limits)
        return replace(self._runner, box=self._resources.enter_context(box))

    def close(self) -> None:
        for ahead in self._promised.values():
            ahead.cancel()
        self._thread.submit(self._resources.close)
        self._thread.shutdown()
