"""A service that stays up between submissions, in a sandbox of its own: a compiler, which runs none of their code.

Sources go in and results come out through pipes, so that no submission is ever in sight of another.
"""

import atexit
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing, suppress

from grader.base.errors import GraderFault
from grader.base.values.limits import MB, Limits
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.isolation import Isolation, on_pipes
from grader.engine.sandbox.service import NoReply, Service, pack, unpack

_MOST_BYTES = 64 * MB


class ResidentService:
    """A Service that starts with its first request, and again whenever it has died or needs other walls.

    `files`, `runtime` and `limits` are those of its `Box`.
    """

    def __init__(
        self,
        name: str,
        files: Mapping[str, bytes],
        runtime: Sequence[str],
        limits: Limits,
        command: Callable[[Box], Command],
    ) -> None:
        self._name, self._command = name, command
        self._files, self._runtime, self._limits = files, runtime, limits
        self._lock, self._resources = threading.Lock(), ExitStack()
        self._running: tuple[tuple[Isolation, bool], Service] | None = None
        atexit.register(self.close)

    def ask(self, isolation: Isolation, *fields: str) -> list[bytes]:
        """Sends a request, and returns the fields of the reply.

        Raises NoReply if the request itself takes it past the CPU or the memory limit.
        """
        request, setting = pack(pack(*fields)), (isolation, on_pipes())
        with self._lock:
            # One that has served before may have died since, through no fault of this submission.
            if self._running and self._has_same_walls(self._running[0], setting):
                with suppress(GraderFault):
                    return self._exchange(self._running[1], request)
            self.close()
            box = self._resources.enter_context(Box(isolation, self._files, self._runtime, self._limits))
            self._running = setting, self._resources.enter_context(closing(Service(box, self._command(box))))
            return self._exchange(self._running[1], request)

    def _has_same_walls(self, running: tuple[Isolation, bool], wanted: tuple[Isolation, bool]) -> bool:
        """Whether the running sandbox shows and hides the same paths as the wanted one would.

        Each assignment and hand-in asks to hide its own folder, but most lie where no sandbox would show them anyway.
        """
        if running == wanted:
            return True
        one, other = ((isolation.kind, isolation.view(self._runtime), pipes) for isolation, pipes in (running, wanted))
        return one == other

    def _exchange(self, service: Service, request: bytes) -> list[bytes]:
        try:
            service.send(request)
            return unpack(service.receive(_MOST_BYTES))
        except NoReply as no_reply:
            errors = service.errors()
            self.close()
            if no_reply.limit in ("cpu", "memory"):
                raise
            raise GraderFault(f"{self._name} stopped: {errors or 'it gave no reason'}") from None

    def close(self) -> None:
        self._running = None
        with suppress(GraderFault):
            self._resources.close()
