"""A program started as by `program < input | grader`, for a case that gives all of its input at once.

The input is a real file, since contest programs ask for its size or map it into memory. The output goes to a pipe,
which carries megabytes at a fraction of a terminal's cost.
"""

import os
from contextlib import closing
from dataclasses import replace
from typing import Any

from grader.base.values.case import Input
from grader.engine.running.pipes import Screen
from grader.engine.running.wire import arguments
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.service import pack
from grader.engine.sandbox.streams import Spool, reader_for


class Redirection:
    """A Connection on which the input is a file. Nothing is typed, so no read is announced or waited for."""

    def __init__(self, box: Box, command: Command, input: Input, errors: int) -> None:
        command = replace(command, argv=(*command.argv, "file", pack(*arguments(input)).hex()))
        screen, their_out = os.pipe()
        self._reader = reader_for(screen, on_pipes=box.on_pipes)
        try:
            with closing(Spool()) as keys:
                fds = (keys.holding((input.stdin or "").encode(errors="replace")), their_out, errors)
                if box.user is not None:
                    for fd in fds:
                        os.fchown(fd, box.user, -1)
                box.start(command, fds, input.files, box.limits.cpu)
        except BaseException:
            self.close()
            raise
        finally:
            os.close(their_out)
        self.child: Any = Screen(self._reader)

    def pieces(self, answer: bytes) -> list[bytes]:
        return []

    def send(self, data: bytes) -> None:
        """There is no keyboard."""

    def end_input(self) -> None:
        """The file has its own end."""

    def has_more(self) -> bool:
        return self._reader.has_more()

    def needs_answer(self) -> bool:
        return False

    def is_awaited(self, quiet: float, more_to_type: bool) -> bool:
        return False

    def close(self) -> None:
        self._reader.close()
