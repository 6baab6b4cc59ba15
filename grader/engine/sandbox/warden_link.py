"""A box's supervisor where there is a warden, which watches programs from inside their sandbox."""

import os
import threading
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path

from grader.base.errors import GraderFault
from grader.base.values.limits import Limits
from grader.engine.sandbox import spares
from grader.engine.sandbox.isolation import (
    PYTHON,
    Isolation,
    bubblewrap_command,
    environment,
    sandbox_exec_command,
    unprivileged_user,
)
from grader.engine.sandbox.supervisor import Order, Usage, temporary_path
from grader.engine.sandbox.warden_process import WardenProcess

_WARDEN = "import sys; sys.path.append(sys.argv[1]); from inside.warden import main; main()"


class WardenLink:
    """The Supervisor that passes each request on to a warden, which it starts or takes from the spares."""

    def __init__(
        self, isolation: Isolation, files: Mapping[str, bytes], runtime: Sequence[str], limits: Limits
    ) -> None:
        self.user = None if isolation.kind == "none" else unprivileged_user()
        if isolation.kind == "user" and self.user is None:
            raise GraderFault("only root can run programs as another user")
        visible, hidden = isolation.view(runtime)
        command = [PYTHON, "-I", "-S", "-c", _WARDEN]
        self._walls: Hashable = None
        """All that a spare sandbox must share with this one to stand in for it. Only bubblewrap's are kept."""
        if isolation.kind == "bubblewrap":
            self.root, self.scratch, shared = "/program", "/scratch", "/dev/shm"
            command = [*bubblewrap_command(visible, hidden, limits.disk, self.user), *command, "/warden"]
            # A folder that was made anew since is not the one that an older sandbox has mounted.
            self._walls = (*command, self.user, *(os.stat(path).st_ino for path in (*visible, *hidden)))
        else:
            home = temporary_path()
            self.root, self.scratch, shared = f"{home}/program", f"{home}/scratch", f"{home}/shared"
            command.append(str(Path(__file__).resolve().parent))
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
        warden = spares.take(self._walls, files)
        if warden is None:
            warden = WardenProcess(command, environment(self.scratch))
            warden.ask(setup)
        self._warden: WardenProcess | None = warden
        self._thread = threading.current_thread()

    def start(self, order: Order, fds: Sequence[int]) -> None:
        self._ask(("start", vars(order)), fds)

    def poll(self) -> Usage:
        return _usage(self._ask(("poll", None)))

    def signal(self) -> None:
        self._ask(("signal", None))

    def files(self, most: int) -> dict[bytes, bytes] | None:
        reply = self._ask(("files", most))
        if reply == "too-large":
            return None
        pairs = (file.partition(":") for file in reply.split())
        return {bytes.fromhex(name): bytes.fromhex(content) for name, _, content in pairs}

    def stop(self) -> Usage:
        return _usage(self._ask(("stop", None)))

    def _ask(self, message: object, fds: Sequence[int] = ()) -> str:
        if self._warden is None:
            raise GraderFault("the sandbox is closed")
        return self._warden.ask(message, fds)

    def close(self) -> None:
        warden, self._warden = self._warden, None
        if warden is None:
            return
        if self._walls and threading.current_thread() is self._thread:
            spares.keep(self._walls, warden)
        else:
            warden.close()


def _usage(reply: str) -> Usage:
    status, cpu, memory, tasks, busy, disk = reply.split()
    return Usage(None if status == "-" else int(status), float(cpu), int(memory), int(tasks), busy == "1", int(disk))
