"""A process group in the place of a job object, for when GRADER_PIPES=1 selects Windows's way on another system."""

import os
import subprocess
from collections.abc import Sequence
from contextlib import suppress

from grader.engine.sandbox.inside import processes
from grader.engine.sandbox.supervisor import Order, Usage

_SIGKILL = 9


class ProcessGroup:
    def __init__(self, order: Order, fds: Sequence[int], folder: str) -> None:
        self._cpu = 0.0
        self._first = subprocess.Popen(
            order.argv, stdin=fds[0], stdout=fds[1], stderr=fds[2], cwd=folder, env=order.env, start_new_session=True
        )

    def measure(self) -> Usage:
        before = self._cpu
        cpu, memory, tasks, _ = processes.measure(self._first.pid, self._first.pid)
        self._cpu = max(before, cpu)
        # A job object knows no more of whether its processes are busy than this.
        return Usage(self._first.poll(), self._cpu, memory, tasks, busy=self._cpu > before, disk=0)

    def end(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.kill(-self._first.pid, _SIGKILL)
        self._first.wait()
