"""A built program in its sandbox, ready for inputs."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

from grader.base.values.case import LONG_STDIN, Input, InputMode
from grader.base.values.limits import MB, Limits
from grader.base.values.script import Script
from grader.base.values.transcript import Event
from grader.engine.kinds.registry import kind_of
from grader.engine.languages.protocol import Lane, Program, language
from grader.engine.running.locating import Locator
from grader.engine.running.playing import Player
from grader.engine.running.run import Run
from grader.engine.running.terminal import run_in_terminal
from grader.engine.running.warm import run_warm
from grader.engine.running.wire import SEED_VARIABLE
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.isolation import Isolation

# Each case of the warm lane carries its own copy of the data files, and a runtime holds all its cases at once.
_MOST_DATA_AT_ONCE = 16 * MB
_MOST_STDIN_AT_ONCE = 2 * MB


class Runner(Protocol):
    """Runs one program on inputs, in either lane."""

    @property
    def cold(self) -> str | None:
        """What the program uses that the warm lane cannot imitate, such as "subprocess". None if it may run warm."""

    @property
    def passes_to_draw(self) -> int:
        """How many of the warm lane's passes are worth drawing at random, to be confirmed afresh."""

    def kept_apart(self) -> "Runner | None":
        """A runner whose warm lane keeps the cases further apart than this one's, if there is one."""

    def run(self, input: Input) -> Run:
        """Runs one input in the terminal lane: in a fresh process, with the full limits."""

    def run_many(self, inputs: Sequence[Input], patience: Callable[[], float]) -> Generator[Run | None, None, None]:
        """Runs the inputs in the warm lane, as `run_warm` describes.

        It may stop before the last input, but not before the first.
        """


@dataclass(frozen=True)
class SandboxedRunner:
    """The Runner for a built program in a box.

    `data` holds the files that lie in the working folder of each run. `feeding` says how answers reach the program:
    typed one by one, typed and then ended, or all at once from a file. `seed` is the suite's, and seeds the program's
    chance. `checker` is the suite's too, and holds the players of games.
    """

    program: Program
    box: Box
    data: Mapping[str, bytes]
    feeding: InputMode = "typed"
    seed: int = 0
    checker: Script | None = None
    other_draw: int = 0
    """A number that is added to the seed of the program's chance, but not to the player's."""

    def reseeded(self, draw: int) -> "SandboxedRunner":
        return replace(self, other_draw=draw)

    @property
    def cold(self) -> str | None:
        return self.program.cold

    @property
    def passes_to_draw(self) -> int:
        return self.program.passes_to_draw

    def kept_apart(self) -> "SandboxedRunner | None":
        program = language(self.program.entry.source.language).kept_apart(self.program)
        return replace(self, program=program) if program else None

    def run(self, input: Input) -> Run:
        command, player = self._command("terminal", input), None
        if input.player and self.checker:
            player = Player(self.checker, input, input.seed(self.seed))
        run = run_in_terminal(self.box, command, self._given(input), self._locator, player)
        return _as_typed(run, input) if self._comes_from_a_file(input) else run

    def run_many(self, inputs: Sequence[Input], patience: Callable[[], float]) -> Generator[Run | None, None, None]:
        inputs = _leading_warm_inputs(inputs)
        # The warm lane's input is no real file, so it could not say how much is there to read.
        if not inputs or self.feeding == "file":
            return _left_to_a_fresh_process()
        data_size = sum(map(len, self.data.values()))
        if data_size:
            inputs = inputs[: max(1, _MOST_DATA_AT_ONCE // data_size)]
        seed = self.seed + self.other_draw if self.program.uses_chance else None
        given = [self._given(input) for input in inputs]
        return run_warm(self.box, self._command("warm", inputs[0]), given, patience, seed)

    @cached_property
    def _locator(self) -> Locator:
        return Locator(self.program)

    def _command(self, lane: Lane, input: Input) -> Command:
        command = kind_of(input).recipe(self.program.entry.source.language).launch(self.program, self.box, lane)
        if self.program.uses_chance:
            command = replace(command, env={**command.env, SEED_VARIABLE: str(input.seed(self.seed + self.other_draw))})
        return replace(command, files={**self.data, **command.files})

    def _given(self, input: Input) -> Input:
        """The input in the form in which `feeding` has it reach the program."""
        if self._comes_from_a_file(input):
            return input.from_a_file()
        return input if self.feeding == "typed" else replace(input, ends=True)

    def _comes_from_a_file(self, input: Input) -> bool:
        return self.feeding == "file" and bool(input.answers) and not input.player


def _as_typed(run: Run, input: Input) -> Run:
    """Rewrites a run from a file as the checks expect it: all the answers, the input's end, and then the output."""
    typed = (Event("typed", answer) for answer in input.answers)
    events = (*typed, Event("end", ""), *run.transcript.events)
    return replace(run, transcript=replace(run.transcript, events=events))


def _leading_warm_inputs(inputs: Sequence[Input]) -> Sequence[Input]:
    """The leading inputs that can share a warm runtime, up to the first that needs a process of its own.

    A warm runtime gets all its requests beforehand, so it cannot play a game. And it holds them in the program's
    memory.
    """
    room = _MOST_STDIN_AT_ONCE
    for count, input in enumerate(inputs):
        size = len(input.stdin or "")
        room -= size
        if input.player or size > LONG_STDIN or room < 0:
            return inputs[:count]
    return inputs


def _left_to_a_fresh_process() -> Generator[None, None, None]:
    yield None


@contextmanager
def open_runner(
    program: Program,
    limits: Limits,
    isolation: Isolation,
    data: Mapping[str, bytes] | None = None,
    *,
    seed: int = 0,
    checker: Script | None = None,
) -> Iterator[SandboxedRunner]:
    """Puts the program in a sandbox, which lasts as long as the context."""
    with Box(isolation, program.files, program.runtime, limits) as box:
        yield SandboxedRunner(program, box, data or {}, seed=seed, checker=checker)
