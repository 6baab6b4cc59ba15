"""One case in the warm lane: its standard streams, the reports that it gathers, and the reply that carries them."""

import faulthandler
import io
import os
from typing import Any, NoReturn

from .keyboard import Keyboard, Stream, attach
from .leftovers import read_files
from .program import frame

_GRACE = 0.25
_MOST_UNWINDINGS = 2
# As a multiple of the output limit. Larger files are left to a fresh process.
_ROOM_FOR_FILES = 4

leave = os._exit
"""Ends this process. While a case runs, `os._exit` itself may be made to end only the case."""


class Over(BaseException):
    """Unwinds a program whose transcript has ended."""


class _CaseOutput(Stream):
    def __init__(self, case: "WarmCase", tag: str) -> None:
        self._case, self._tag = case, tag

    def write(self, data: Any) -> int:
        self._case.write(self._tag, bytes(data))
        return len(data)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._case.stdin is None


class WarmCase:
    """One case's state: the answers that are left, and the reports so far.

    Once it is `over`, the grader has its reply.
    """

    def __init__(self, answers: list[bytes], reads_at_the_end: int, output_limit: int, replies: int) -> None:
        self._reads_at_the_end, self._met_end = reads_at_the_end, False
        self._answers, self._room, self._replies = answers[::-1], output_limit, replies
        self._reports: list[tuple[str, bytearray]] = []
        self.over = False
        self._unwinding = 0
        self._room_for_files = _ROOM_FOR_FILES * output_limit
        self.seed, self.imports, self.folder = b"", "", ""
        self.stdin: bytes | None = None

    def extend(self, imports: str, seed: bytes, files: bytes, stdin: bytes | None = None) -> None:
        """Takes the request's optional part. `folder` is set if its files are to be reported."""
        self.seed, self.imports, self.stdin = seed, imports, stdin
        self.folder = os.getcwd() if files else ""

    def attach_streams(self) -> None:
        keyboard = Keyboard(self._fetch, 0, is_terminal=self.stdin is None)
        attach("stdin", io.TextIOWrapper(io.BufferedReader(keyboard), encoding="utf-8"))
        attach("stdout", self._printer("o", "surrogateescape"))
        attach("stderr", self._printer("e", "backslashreplace"))

    def _printer(self, tag: str, errors: str) -> "io.TextIOWrapper[Any]":
        screen = io.BufferedWriter(_CaseOutput(self, tag))
        by_line = self.stdin is None or tag == "e"
        return io.TextIOWrapper(screen, encoding="utf-8", errors=errors, newline="\n", line_buffering=by_line)

    def report(self, tag: str, text: str) -> None:
        self._reports.append((tag, bytearray(text.encode(errors="replace"))))

    def write(self, tag: str, data: bytes) -> None:
        if self.over:
            return
        if not self._reports or self._reports[-1][0] != tag:
            self._reports.append((tag, bytearray()))
        self._reports[-1][1].extend(data)
        self._room -= len(data)
        if self._room < 0:
            self._reports.clear()
            self.abort("l")

    def _fetch(self) -> bytes:
        if self.stdin is not None and not self.over:
            whole, self.stdin = self.stdin, b""
            return whole
        if self._answers and not self.over:
            self._reports.append(("t", bytearray(self._answers[-1])))
            return self._answers.pop() + b"\n"
        if self.over or not self._reads_at_the_end:
            self.abort("w")
        if not self._met_end:
            self._met_end = True
            self.report("z", "")
        self._reads_at_the_end -= 1
        return b""

    def end(self, tag: str, text: str = "") -> None:
        """Adds a last report and sends the reply, unless the case is over already."""
        if not self.over:
            self.over = True
            self.report(tag, text)
            if self.folder:
                self._report_files()
            fields = (frame(tag.encode() + data) for tag, data in self._reports)
            unsent = frame(b"".join(fields))
            while unsent:
                written = os.write(self._replies, unsent)
                unsent = unsent[written:]

    def _report_files(self) -> None:
        files = read_files(self.folder, self._room_for_files)
        if files is None:
            leave(1)
        self._reports += (("f", bytearray(file)) for file in files)

    def abort(self, tag: str, text: str = "") -> NoReturn:
        """Ends the case, and raises Over to unwind the program.

        The program may catch that and go on. Then this process ends, and the grader starts another.
        """
        self.end(tag, text)
        self._unwinding += 1
        if self._unwinding > _MOST_UNWINDINGS:
            leave(1)
        # A timer that every system has. What it prints goes to the null device.
        faulthandler.dump_traceback_later(_GRACE, exit=True, file=1)
        raise Over
