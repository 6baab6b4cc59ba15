"""A game: the answers come from a function in checker.py, which sees what the program has printed so far."""

import random
import re
import threading
import time

from grader.base.errors import GraderFault
from grader.base.values.case import MOST_ANSWER_BYTES, Input
from grader.base.values.script import Script
from grader.base.values.transcript import Transcript

MOST_TURNS = 2_000
"""A program that reads on after this many answers wants more input."""

_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff]")
# The module `random` has one state for all threads.
_RANDOM_IN_USE = threading.Lock()


class Player:
    """One game's player. It runs in the grader's process, so its faults are the grader's. `cost` is its CPU time."""

    def __init__(self, checker: Script, input: Input, seed: int) -> None:
        self._checker, self._input, self._seed = checker, input, seed
        self._function = checker.functions()[str(input.player)]
        self._turns = 0
        self.cost = 0.0

    @property
    def has_given_up(self) -> bool:
        return self._turns >= MOST_TURNS

    def answer(self, so_far: Transcript) -> str | None:
        """The next answer, or None to end the input."""
        began = time.thread_time()
        self._turns += 1
        answer = self._ask(so_far)
        self.cost += time.thread_time() - began
        if answer is None:
            return None
        if not isinstance(answer, str | int | float):
            raise self._fault(f"gave a {type(answer).__name__}", "Return one answer, or None to end the input.")
        line = str(answer).removesuffix("\n")
        if _CONTROL.search(line) or len(line.encode()) > MOST_ANSWER_BYTES:
            advice = f"An answer is one line of up to {MOST_ANSWER_BYTES:,} bytes, with no control code."
            raise self._fault(f"gave {line[:40]!r}", advice)
        return line

    def _ask(self, so_far: Transcript) -> object:
        """Calls the instructor's function with `random` seeded, so that it draws the same in a replay."""
        with _RANDOM_IN_USE:
            state = random.getstate()
            random.seed(f"{self._seed}/{self._turns}")
            try:
                return self._function(self._input, so_far)
            except (Exception, SystemExit) as error:
                advice = "It must cope with whatever a program prints."
                raise self._fault(f"raised {error!r}", advice, self._checker.line_of(error)) from error
            finally:
                random.setstate(state)

    def _fault(self, what: str, advice: str, line: int = 0) -> GraderFault:
        where = f"{self._checker.name}:{line or self._function.__code__.co_firstlineno}"
        return GraderFault(f"{where}: the player {self._input.player} {what} in {self._input.describe()}. {advice}")
