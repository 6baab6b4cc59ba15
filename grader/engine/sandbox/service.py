"""A program in a sandbox that talks over pipes: a compiler, or the warm lane's runtime."""

import os
import tempfile
import time

from grader.base.values.transcript import Limit
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.meter import TICK, Meter
from grader.engine.sandbox.streams import Spool, reader_for

_FOREVER = 1e7
# Waking this process for each small reply costs both sides more than the reply does. So a few are left to gather.
_SMALL_READ, _SECONDS_TO_GATHER = 8192, 0.004


class NoReply(Exception):
    """No reply came: the program passed `limit`, or else ended or spoke out of turn."""

    def __init__(self, limit: Limit | None) -> None:
        self.limit = limit


class Service:
    """A program that answers many requests. Its replies are frames: four bytes of length, then that many bytes."""

    def __init__(self, box: Box, command: Command, request: bytes | None = None) -> None:
        """Starts the program. Its standard input holds `request`, or else whatever `send` is given."""
        self._box, self._buffer = box, bytearray()
        self._works_ahead, self._replies_are_small = request is not None, False
        self._errors = Spool()
        replies, their_out = os.pipe()
        self._replies = reader_for(replies, on_pipes=box.on_pipes)
        their_in, self._requests = os.pipe()
        try:
            with tempfile.TemporaryFile() as file:
                file.write(request or b"")
                file.seek(0)
                fds = (their_in if request is None else file.fileno(), their_out, self._errors.fd)
                box.start(command, fds, {}, _FOREVER)
        except BaseException:
            self._close_files()
            raise
        finally:
            os.close(their_in)
            os.close(their_out)
        self.meter = Meter(box, command, box.limits.cpu, box.limits.wall)

    def send(self, request: bytes) -> None:
        try:
            with open(self._requests, "wb", closefd=False) as pipe:
                pipe.write(request)
        except OSError:  # On Windows a broken pipe is an invalid argument.
            raise NoReply(None) from None

    def receive(self, most: int) -> bytes:
        """The next reply, of at most this many bytes. The limits count afresh for each."""
        self.meter.restart()
        while True:
            size = int.from_bytes(self._buffer[:4], "big")
            if len(self._buffer) >= 4 and size > most:
                raise NoReply(None)
            if len(self._buffer) >= 4 + size:
                frame = bytes(self._buffer[4 : 4 + size])
                del self._buffer[: 4 + size]
                return frame
            chunk = self._read()
            if chunk == b"":
                raise NoReply(None)
            self._buffer += chunk or b""
            if self.meter.due():
                limit = self.meter.look()
                if limit or self._has_said_all(chunk):
                    raise NoReply(limit)

    def _read(self) -> bytes | None:
        """Reads for one tick at most. A program that has all its requests works on, so its small replies may gather."""
        if self._works_ahead and self._replies_are_small:
            time.sleep(_SECONDS_TO_GATHER)
        chunk = self._replies.read(TICK)
        self._replies_are_small = chunk is not None and len(chunk) < _SMALL_READ
        return chunk

    def _has_said_all(self, last_read: bytes | None) -> bool:
        """Whether the program has ended, and all that it wrote is read. A child of it may still hold the pipe open."""
        has_ended = self.meter.usage.status is not None
        return has_ended and not last_read and not self._replies.has_more()

    def errors(self) -> str:
        return self._errors.head(2000).decode(errors="replace").strip()

    def close(self) -> None:
        try:
            self._box.stop()
        finally:
            self._close_files()

    def _close_files(self) -> None:
        self._errors.close()
        self._replies.close()
        os.close(self._requests)


def pack(*fields: bytes | str) -> bytes:
    """Joins the fields as frames: four bytes of length, then that many bytes. `unpack` parts them again."""
    parts: list[bytes] = []
    for field in fields:
        data = field.encode(errors="replace") if isinstance(field, str) else field
        parts += len(data).to_bytes(4, "big"), data
    return b"".join(parts)


def unpack(data: bytes) -> list[bytes]:
    fields, at = [], 0
    while at < len(data):
        end = at + 4 + int.from_bytes(data[at : at + 4], "big")
        fields.append(data[at + 4 : end])
        at = end
    return fields
