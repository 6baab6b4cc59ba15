"""The grader's end of the socket to a warden, which supervises programs from inside their sandbox."""

import marshal
import socket
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress

from grader.model.errors import GraderFault
from grader.model.limits import Limits
from grader.sandbox.isolation import (
    PACKAGE,
    PYTHON,
    Isolation,
    bubblewrap_command,
    environment,
    sandbox_exec_command,
    unprivileged_user,
)
from grader.sandbox.supervisor import Order, Usage, temporary_path

_WARDEN = "import sys; sys.path.append(sys.argv[1]); from inside.warden import main; main()"
_PATIENCE = 120


class WardenLink:
    def __init__(
        self, isolation: Isolation, files: Mapping[str, bytes], runtime: Sequence[str], limits: Limits
    ) -> None:
        self.user = None if isolation.kind == "none" else unprivileged_user()
        if isolation.kind == "user" and self.user is None:
            raise GraderFault("only root can run programs as another user")
        visible, hidden = isolation.view(runtime)
        command = [PYTHON, "-I", "-S", "-c", _WARDEN]
        if isolation.kind == "bubblewrap":
            self.root, self.scratch, shared = "/program", "/scratch", "/dev/shm"
            command = [*bubblewrap_command(visible, hidden, limits.disk, self.user), *command, "/warden"]
        else:
            home = temporary_path()
            self.root, self.scratch, shared = f"{home}/program", f"{home}/scratch", f"{home}/shared"
            command.append(str(PACKAGE / "sandbox"))
        macos = isolation.kind == "sandbox-exec"
        setup = {
            "kind": isolation.kind,
            "user": self.user,
            "root": self.root,
            "scratch": self.scratch,
            "shared": shared,
            "files": dict(files),
            "visible": visible,
            "hidden": hidden,
            "prefix": sandbox_exec_command([*visible, self.root], hidden, self.scratch) if macos else [],
        }
        self._channel, theirs = socket.socketpair()
        self._channel.settimeout(_PATIENCE)
        with theirs:
            self._warden = subprocess.Popen(
                command,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=environment(self.scratch),
                start_new_session=True,
            )
        self._ask(setup)

    def start(self, order: Order, fds: Sequence[int]) -> None:
        self._ask(("start", vars(order)), fds)

    def poll(self) -> Usage:
        return _usage(self._ask(("poll", None)))

    def stop(self) -> Usage:
        return _usage(self._ask(("stop", None)))

    def _ask(self, message: object, fds: Sequence[int] = ()) -> str:
        body, reply = marshal.dumps(message), b""  # type: ignore[arg-type]
        with suppress(OSError):
            header = len(body).to_bytes(8, "big")
            if fds:
                socket.send_fds(self._channel, [header], fds)
            self._channel.sendall(body if fds else header + body)
            while not reply.endswith(b"\n") and (chunk := self._channel.recv(4096)):
                reply += chunk
        word, _, rest = reply.decode(errors="replace").strip().partition(" ")
        if word == "ok":
            return rest
        last_words = self.close().strip().rpartition("\n")[2]
        raise GraderFault(f"the sandbox failed: {rest or last_words or 'its supervising process ended'}")

    def close(self) -> str:
        """Returns what the sandbox itself wrote to standard error."""
        if self._warden.returncode is not None:
            return ""
        self._channel.close()
        try:
            return self._warden.communicate(timeout=_PATIENCE)[1].decode(errors="replace")
        except subprocess.TimeoutExpired:
            self._warden.kill()
            return self._warden.communicate()[1].decode(errors="replace")


def _usage(reply: str) -> Usage:
    status, cpu, memory, tasks, busy, disk = reply.split()
    return Usage(None if status == "-" else int(status), float(cpu), int(memory), int(tasks), busy == "1", int(disk))
