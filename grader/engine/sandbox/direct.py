"""Supervising programs from this very process, as on Windows: with limits, but with no isolation."""

import os
import shutil
import stat
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from grader.base.errors import GraderFault
from grader.engine.sandbox.inside import folders
from grader.engine.sandbox.supervisor import Order, Usage, temporary_path

if sys.platform == "win32":
    from grader.engine.sandbox.job_object import JobObject as ProcessTree
else:
    from grader.engine.sandbox.process_group import ProcessGroup as ProcessTree

_PATIENCE = 10


class DirectSupervisor:
    """The Supervisor that needs no warden. It gives each run a Windows job object, or else a process group."""

    user: int | None = None

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._home = temporary_path()
        self.root, self.scratch = os.path.join(self._home, "program"), os.path.join(self._home, "scratch")
        self._tree: ProcessTree | None = None
        self._last_usage: Usage | None = None
        os.mkdir(self._home, 0o700)
        try:
            folders.write(self.root, files, None)
        except OSError:
            self.close()
            raise

    def start(self, order: Order, fds: Sequence[int]) -> None:
        os.makedirs(self.scratch, exist_ok=True)
        folders.write(self.scratch, order.files, None)
        try:
            self._tree = ProcessTree(order, fds, self.scratch)
        except OSError as error:
            raise GraderFault(f"cannot start {order.argv[0]}: {error}") from None

    def poll(self) -> Usage:
        assert self._tree
        return replace(self._tree.measure(), disk=folders.size(self.scratch))

    def signal(self) -> None:
        """Does nothing, since Windows has no such signal."""

    def files(self, most: int) -> dict[bytes, bytes] | None:
        self._finish()
        return folders.read(self.scratch, most)

    def stop(self) -> Usage:
        self._finish()
        _remove(self.scratch)
        assert self._last_usage
        return self._last_usage

    def _finish(self) -> None:
        if self._tree:
            self._last_usage = self.poll()
            self._end()

    def close(self) -> None:
        self._end()
        with suppress(OSError):
            _remove(self._home)

    def _end(self) -> None:
        tree, self._tree = self._tree, None
        if tree:
            tree.end()


def _remove(folder: str) -> None:
    """Removes a folder, and tries again for a while if that fails.

    Windows removes no file that is open, and a dying process or a virus scanner may be slow to let go of one.
    """
    deadline = time.monotonic() + _PATIENCE
    while os.path.lexists(folder):
        try:
            shutil.rmtree(folder, onerror=_unprotect)
        except OSError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _unprotect(_: Callable[..., object], path: str, failure: tuple[object, BaseException, object]) -> None:
    """Makes a file writable for the next try at removing it, since Windows does not remove a read-only one."""
    if not os.path.islink(path):
        os.chmod(path, stat.S_IRWXU)
    raise failure[1]
