"""A built program in its sandbox, ready for inputs."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

from grader.domain.case import Input
from grader.domain.limits import MB, Limits
from grader.languages.protocol import Lane, Program
from grader.languages.registry import language
from grader.running.locating import Locator
from grader.running.terminal import Run, run_in_terminal
from grader.running.warm import run_warm
from grader.sandbox.box import Box, Command
from grader.sandbox.isolation import Isolation

# Each case of the warm lane carries its own copy of the data files, and a runtime holds all its cases at once.
_MOST_DATA_AT_ONCE = 16 * MB


class Runner(Protocol):
    @property
    def cold(self) -> str | None:
        """What the program uses that the warm lane cannot imitate."""

    def run(self, input: Input) -> Run:
        """Runs one input in the terminal lane: in a fresh process, with the full limits."""

    def run_many(self, inputs: Sequence[Input], patience: Callable[[], float]) -> Generator[Run | None, None, None]:
        """Runs the inputs in the warm lane, as `run_warm` describes.

        It may stop before the last input, but not before the first.
        """


@dataclass(frozen=True)
class SandboxedRunner:
    """`data` lies in the working folder of each run. With `input_ends`, every input ends after its last answer."""

    program: Program
    box: Box
    data: Mapping[str, bytes]
    input_ends: bool = False

    @property
    def cold(self) -> str | None:
        return self.program.cold

    def run(self, input: Input) -> Run:
        return run_in_terminal(self.box, self._command("terminal"), self._given(input), self._locator)

    def run_many(self, inputs: Sequence[Input], patience: Callable[[], float]) -> Generator[Run | None, None, None]:
        data_size = sum(map(len, self.data.values()))
        if data_size:
            inputs = inputs[: max(1, _MOST_DATA_AT_ONCE // data_size)]
        return run_warm(self.box, self._command("warm"), [self._given(input) for input in inputs], patience)

    @cached_property
    def _locator(self) -> Locator:
        return Locator(self.program)

    def _command(self, lane: Lane) -> Command:
        command = language(self.program.entry.source.language).launch(self.program, self.box, lane)
        return replace(command, files={**self.data, **command.files})

    def _given(self, input: Input) -> Input:
        return replace(input, ends=True) if self.input_ends else input


@contextmanager
def open_runner(
    program: Program, limits: Limits, isolation: Isolation, data: Mapping[str, bytes] | None = None
) -> Iterator[SandboxedRunner]:
    with Box(isolation, program.files, program.runtime, limits) as box:
        yield SandboxedRunner(program, box, data or {})
