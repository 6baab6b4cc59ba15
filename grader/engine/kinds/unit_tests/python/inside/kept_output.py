"""Output that a test can read back. Tests that are written for `unittest --buffer` call `sys.stdout.getvalue()`."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

# What a program may ask of its output, and text in memory does not have.
_OF_THE_SCREEN = ("buffer", "encoding", "errors", "fileno", "flush", "name", "reconfigure")


class _Kept(io.StringIO):
    """A stream that keeps its text and also prints it, so that it reaches the feedback and counts towards the limit."""

    def __init__(self, screen: TextIO) -> None:
        super().__init__()
        self._screen = screen

    def write(self, text: str) -> int:
        self._screen.write(text)
        return super().write(text)

    def __getattribute__(self, name: str) -> Any:
        if name in _OF_THE_SCREEN:
            return getattr(self._screen, name)
        return super().__getattribute__(name)


@contextmanager
def keeping_output() -> Iterator[None]:
    with redirect_stdout(_Kept(sys.stdout)), redirect_stderr(_Kept(sys.stderr)):
        yield


def forget_output() -> None:
    """Empties the kept output, so that each test sees only what is printed while it runs."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, _Kept) and not stream.closed:
            stream.seek(0)
            stream.truncate()
