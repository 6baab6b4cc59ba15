"""Starting a worker's process. This imports little, so that a command can start one and load the rest meanwhile."""

import subprocess
import sys
from contextlib import suppress

_START = "import gc, sys; gc.set_threshold(150_000); sys.path[:] = sys.argv[1:]; "


class WorkerProcess(subprocess.Popen[bytes]):
    """A worker in a session of its own, so that Ctrl-C reaches only the parent, which then ends it.

    It starts the compiler of the `likely_language` without waiting to be told.
    """

    def __init__(self, likely_language: str | None = None) -> None:
        serve = f"from grader.workers.pool_worker import serve; serve({likely_language!r})"
        command = [sys.executable, "-c", _START + serve, *sys.path]
        super().__init__(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)

    def close(self) -> None:
        for pipe in (self.stdin, self.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()
        self.wait()
