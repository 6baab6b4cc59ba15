"""A program started on a pseudo-terminal."""

import os
import sys
import termios
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pexpect.fdpexpect import fdspawn

from grader.base.values.case import Input
from grader.engine.running.wire import READS_AT_THE_END, arguments
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.streams import is_readable

# Where a blocked read cannot be seen, this much sleep is taken as a request for the next answer.
_QUIET = 1.0
# Ctrl-D hands the program what has been typed so far. If that is nothing, one read meets the end of the file.
_CTRL_D = b"\x04"
LINE_BYTES = 4096 if sys.platform == "linux" else 1024
"""A terminal drops what a line holds beyond this."""


class Pseudoterminal:
    """A Connection on which the program has a real terminal. It is the usual one, except on Windows."""

    def __init__(self, box: Box, command: Command, input: Input, errors: int) -> None:
        command = replace(command, argv=(*command.argv, "terminal", *arguments(input)))
        self._master, slave = os.openpty()
        try:
            self._device = os.ttyname(slave)
            _configure(slave)
            if box.user is not None:
                os.fchown(slave, box.user, -1)
                os.fchown(errors, box.user, -1)
            box.start(command, (slave, slave, errors), input.files, box.limits.cpu)
        except BaseException:
            self.close()
            raise
        finally:
            os.close(slave)
        self.child: Any = fdspawn(self._master, maxread=1 << 16, use_poll=sys.platform == "linux")

    def pieces(self, answer: bytes) -> list[bytes]:
        """Splits an answer that is too long for the terminal into parts, each handed over by Ctrl-D."""
        line, size = answer + b"\n", LINE_BYTES - 8
        *parts, last = (line[start : start + size] for start in range(0, len(line), size))
        return [*(part + _CTRL_D for part in parts), last]

    def end_input(self) -> None:
        self.send(_CTRL_D * READS_AT_THE_END)

    def send(self, data: bytes) -> None:
        with suppress(OSError):
            self.child.send(data)

    def has_more(self) -> bool:
        return is_readable(self._master)

    def needs_answer(self) -> bool:
        return sys.platform == "linux" or self._keyboard() != "unread"

    def is_awaited(self, quiet: float, more_to_type: bool) -> bool:
        keyboard = self._keyboard()
        presumed = sys.platform != "linux" and more_to_type and quiet > _QUIET and keyboard == "idle"
        return (keyboard == "awaited" or presumed) and not is_readable(self._master)

    def _keyboard(self) -> str:
        """The state of the terminal's input: an answer lies "unread", one is "awaited", or it is "idle".

        Linux lets one reader wait at a time, so that even a read of no bytes is refused while the program waits.
        """
        try:
            fd = os.open(self._device, os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
        except OSError:
            return "idle"
        try:
            if is_readable(fd):
                return "unread"
            os.read(fd, 0)
        except BlockingIOError:
            return "awaited"
        finally:
            os.close(fd)
        return "idle"

    def close(self) -> None:
        os.close(self._master)


def _configure(terminal: int) -> None:
    """Sets the terminal to hand over whole lines, and to echo nothing, leave output as it is and send no signal."""
    settings = termios.tcgetattr(terminal)
    settings[0] &= ~termios.IXON
    settings[1] &= ~termios.OPOST
    settings[3] &= ~(termios.ECHO | termios.ISIG | termios.IEXTEN)
    termios.tcsetattr(terminal, termios.TCSANOW, settings)
    termios.tcsetwinsize(terminal, (50, 200))
