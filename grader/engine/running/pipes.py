"""A program started on pipes, as on Windows.

Pexpect's own PopenSpawn will not do: it mixes standard error into the output, holds endless output without a bound,
and starts the process itself, outside the box.
"""

import os
import queue
import threading
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pexpect
from pexpect.spawnbase import SpawnBase

from grader.base.values.case import Input
from grader.engine.running.wire import arguments
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.service import pack
from grader.engine.sandbox.streams import Reader, ThreadedReader

# A blocked read cannot be seen on a pipe. Where the source reads directly, this much sleep is taken for one.
_QUIET = 0.25


class Screen(SpawnBase):  # type: ignore[type-arg]
    """Pexpect's view of a pipe."""

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self._reader = reader

    def read_nonblocking(self, size: int = 1, timeout: float | None = None) -> bytes:
        chunk = self._reader.read(timeout or 0)
        if chunk:
            return chunk
        raise pexpect.TIMEOUT("") if chunk is None else pexpect.EOF("")


class Pipes:
    """A Connection on which the program's input and output are both pipes."""

    def __init__(self, box: Box, command: Command, input: Input, errors: int) -> None:
        (their_in, keys), (screen, their_out) = os.pipe(), os.pipe()
        self._reader, self._typed = ThreadedReader(screen), queue.SimpleQueue[bytes]()
        self._may_guess, self._guessed = command.reads_directly, False
        self.child: Any = Screen(self._reader)
        threading.Thread(target=self._type, args=(keys,), daemon=True).start()
        # A Windows command line is short, and Java expands its wildcards and loses what the code page lacks.
        self._typed.put(pack(pack(*arguments(input))))
        try:
            command = replace(command, argv=(*command.argv, "pipes"))
            box.start(command, (their_in, their_out, errors), input.files, box.limits.cpu)
        except BaseException:
            self.close()
            raise
        finally:
            os.close(their_in)
            os.close(their_out)

    def _type(self, keys: int) -> None:
        """Writes what is queued to the program. It has a thread of its own, since a write to a full pipe waits."""
        with suppress(OSError), open(keys, "wb") as pipe:
            while data := self._typed.get():
                pipe.write(data)
                pipe.flush()

    def pieces(self, answer: bytes) -> list[bytes]:
        return [answer + b"\n"]

    def end_input(self) -> None:
        self._may_guess = False
        self._typed.put(b"")

    def send(self, data: bytes) -> None:
        self._guessed = self._may_guess
        self._typed.put(data)

    def has_more(self) -> bool:
        return self._reader.has_more()

    def needs_answer(self) -> bool:
        """False if an answer was typed on a guess, and so is still unread.

        A program that announces one read is taken to announce them all, so the guessing ends here.
        """
        unread, self._may_guess, self._guessed = self._guessed, False, False
        return not unread

    def is_awaited(self, quiet: float, more_to_type: bool) -> bool:
        return self._may_guess and quiet > _QUIET and (more_to_type or self._guessed)

    def close(self) -> None:
        self._typed.put(b"")
        self._reader.close()
