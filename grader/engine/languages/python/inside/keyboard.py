"""The program's standard input, and what its streams have in common."""

import io
import sys

from .stops import Stopped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Stream(io.RawIOBase):
    """A raw stream whose `closed` is a plain attribute.

    The layers above ask at every step, and a property is far slower.
    """

    closed = False

    def close(self) -> None:
        self.closed = True


class Keyboard(Stream):
    """Standard input that says when it is read. Its descriptor is not 0, so that input() cannot go around it."""

    name = "<stdin>"
    reads = 0
    stops_readers = False
    """Whether a read raises Stopped, as it does while a file is loaded only for its definitions."""

    def __init__(self, fetch: "Callable[[], bytes]", fd: int, *, is_terminal: bool = True) -> None:
        self._fetch, self._fd, self._rest = fetch, fd, memoryview(b"")
        self._is_terminal = is_terminal

    def readinto(self, buffer: "Any") -> int:
        if not self._rest:
            flush()
            if Keyboard.stops_readers:
                raise Stopped
            Keyboard.reads += 1
            self._rest = memoryview(self._fetch())
        data, self._rest = self._rest[: len(buffer)], self._rest[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)

    def readable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._is_terminal

    def fileno(self) -> int:
        return self._fd


def attach(name: str, stream: "io.TextIOWrapper[Any]") -> None:
    setattr(sys, name, stream)
    setattr(sys, f"__{name}__", stream)


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:  # noqa: SIM105
            stream.flush()  # type: ignore[union-attr]
        except (AttributeError, OSError, ValueError):
            pass
