"""A warden's process, and the grader's end of the socket to it."""

import marshal
import socket
import subprocess
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress

from grader.base.errors import GraderFault

_PATIENCE = 120


class WardenProcess:
    """A running warden. It ends when it is closed, or else when nothing refers to it any more."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self._channel, theirs = socket.socketpair()
        self._channel.settimeout(_PATIENCE)
        with theirs:
            process = subprocess.Popen(
                command,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=environment,
                start_new_session=True,
            )
        self._end = weakref.finalize(self, _end, self._channel, process)
        self.is_ready = False
        """Whether it has answered the last message. An interrupt may come between a message and its reply."""

    def ask(self, message: object, fds: Sequence[int] = ()) -> str:
        """Sends a message with any open files, and returns the reply.

        If none comes, it closes and raises GraderFault.
        """
        body, reply = marshal.dumps(message), bytearray()  # type: ignore[arg-type]
        self.is_ready = False
        with suppress(OSError):
            header = len(body).to_bytes(8, "big")
            if fds:
                socket.send_fds(self._channel, [header], fds)
            self._channel.sendall(body if fds else header + body)
            while not reply.endswith(b"\n") and (chunk := self._channel.recv(1 << 16)):
                reply += chunk
        word, _, rest = reply.decode(errors="replace").strip().partition(" ")
        if word == "ok":
            self.is_ready = True
            return rest
        last_words = self.close().strip().rpartition("\n")[2]
        raise GraderFault(f"the sandbox failed: {rest or last_words or 'its supervising process ended'}")

    def close(self) -> str:
        """Ends the warden, and returns what the sandbox itself wrote to standard error."""
        self.is_ready = False
        return self._end() or ""


def _end(channel: socket.socket, process: "subprocess.Popen[bytes]") -> str:
    channel.close()
    try:
        return process.communicate(timeout=_PATIENCE)[1].decode(errors="replace")
    except subprocess.TimeoutExpired:
        process.kill()
        return process.communicate()[1].decode(errors="replace")
