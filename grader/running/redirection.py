"""A program started as by `program < input | grader`, for a case that gives all of its input at once.

The input is a real file, since contest programs ask for its size or map it into memory. The output goes to a pipe,
which carries megabytes at a fraction of a terminal's cost.
"""

import os
import select
import sys
from contextlib import closing
from dataclasses import replace
from typing import Any

from grader.domain.case import Input
from grader.running.pipes import Screen
from grader.running.wire import arguments
from grader.sandbox.box import Box, Command
from grader.sandbox.service import pack
from grader.sandbox.streams import Spool, ThreadedReader


class Redirection:
    """Nothing is typed, so the launcher announces no read, and none is waited for."""

    def __init__(self, box: Box, command: Command, input: Input, errors: int) -> None:
        command = replace(command, argv=(*command.argv, "file", pack(*arguments(input)).hex()))
        self._screen, their_out = os.pipe()
        self._reader = ThreadedReader(self._screen) if box.on_pipes else None
        try:
            with closing(Spool()) as keys:
                fds = (keys.holding((input.stdin or "").encode(errors="replace")), their_out, errors)
                for fd in fds if box.user is not None else ():
                    os.fchown(fd, box.user or 0, -1)
                box.start(command, fds, input.files, box.limits.cpu)
        except BaseException:
            self.close()
            raise
        finally:
            os.close(their_out)
        self.child: Any = Screen(self._reader) if self._reader else _watched(self._screen)

    def pieces(self, answer: bytes) -> list[bytes]:
        return []

    def send(self, data: bytes) -> None:
        """There is no keyboard."""

    def end_input(self) -> None:
        """The file has its own end."""

    def has_more(self) -> bool:
        if self._reader:
            return self._reader.has_more()
        return bool(select.select([self._screen], [], [], 0)[0])

    def needs_answer(self) -> bool:
        return False

    def is_awaited(self, quiet: float, more_to_type: bool) -> bool:
        return False

    def close(self) -> None:
        if self._reader:
            self._reader.close()
        else:
            os.close(self._screen)


def _watched(pipe: int) -> Any:
    from pexpect.fdpexpect import fdspawn

    return fdspawn(pipe, maxread=1 << 16, use_poll=sys.platform == "linux")
