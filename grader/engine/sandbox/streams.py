"""Reading what a program writes, without ever waiting on it for long."""

import os
import queue
import select
import threading
from contextlib import suppress
from typing import Protocol

from grader.engine.sandbox.supervisor import temporary_path

_CHUNK = 1 << 16
_CHUNKS_AHEAD = 64
_LONGEST_LAG = 1.0
# Windows removes such a file when its last handle closes. Elsewhere it is removed at once.
_TEMPORARY, _BINARY = getattr(os, "O_TEMPORARY", 0), getattr(os, "O_BINARY", 0)


class Reader(Protocol):
    """The reading end of a pipe, which it owns."""

    def read(self, timeout: float) -> bytes | None:
        """The next bytes: None if nothing came in time, and empty once the pipe has closed."""

    def has_more(self) -> bool:
        """Whether a program that has ended left anything to read, be it only the end of the file."""

    def close(self) -> None: ...


def reader_for(fd: int, *, on_pipes: bool) -> Reader:
    return ThreadedReader(fd) if on_pipes else SelectingReader(fd)


def is_readable(fd: int, timeout: float = 0) -> bool:
    return bool(select.select([fd], [], [], timeout)[0])


class SelectingReader:
    def __init__(self, fd: int) -> None:
        self._fd = fd

    def read(self, timeout: float) -> bytes | None:
        return os.read(self._fd, _CHUNK) if is_readable(self._fd, timeout) else None

    def has_more(self) -> bool:
        return is_readable(self._fd)

    def close(self) -> None:
        os.close(self._fd)


class ThreadedReader:
    """A Reader in which a thread reads the pipe, and closes it.

    Windows cannot select on a pipe, nor close one that is being read.
    """

    def __init__(self, fd: int) -> None:
        self._chunks = queue.Queue[bytes](_CHUNKS_AHEAD)
        self._next: bytes | None = None
        self._closed = False
        threading.Thread(target=self._pump, args=(fd,), daemon=True).start()

    def _pump(self, fd: int) -> None:
        with suppress(OSError), open(fd, "rb", buffering=0) as pipe:
            while not self._closed and (chunk := pipe.read(_CHUNK)):
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def _peek(self, timeout: float) -> bytes | None:
        if self._next is None:
            with suppress(queue.Empty):
                self._next = self._chunks.get(timeout=max(0, timeout))
        return self._next

    def read(self, timeout: float) -> bytes | None:
        chunk = self._peek(timeout)
        if chunk:
            self._next = None
        return chunk

    def has_more(self) -> bool:
        return self._peek(_LONGEST_LAG) is not None

    def close(self) -> None:
        self._closed = True
        with suppress(queue.Empty):
            while True:
                self._chunks.get_nowait()


class Spool:
    """A nameless file that a program writes to through `fd`. Unlike a pipe, it holds at once all that was written."""

    def __init__(self) -> None:
        path = temporary_path()
        self.fd = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL | _TEMPORARY | _BINARY, 0o600)
        # Opened again, so that reading does not move the place where the program writes.
        self._reader = os.open(path, os.O_RDONLY | _TEMPORARY | _BINARY)
        if not _TEMPORARY:
            os.unlink(path)

    def holding(self, data: bytes) -> int:
        """Fills the file, and returns a descriptor that can only read it."""
        with open(self.fd, "wb", closefd=False) as file:
            file.write(data)
        return self._reader

    def size(self) -> int:
        return os.fstat(self._reader).st_size

    def head(self, most: int) -> bytes:
        os.lseek(self._reader, 0, os.SEEK_SET)
        return os.read(self._reader, min(most, self.size()))

    def close(self) -> None:
        os.close(self._reader)
        os.close(self.fd)
