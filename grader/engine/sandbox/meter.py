"""Holding a run to its limits."""

import time

from grader.base.values.transcript import Limit
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.supervisor import Usage

TICK = 0.04
# However loaded the machine, a run ends after this many times its wall limit.
_BACKSTOP = 30


class Meter:
    """Measures a run at each `look`, and compares it with the limits.

    Wall time here is CPU time plus time asleep. Waiting for a free core is left out, so load changes no grade.
    """

    def __init__(self, box: Box, command: Command, cpu: float, wall: float) -> None:
        self._box, self._memory = box, box.limits.memory + command.overhead
        self.cpu_limit, self.wall_limit = cpu, wall
        self.usage = Usage(None, 0, 0, 0, busy=True, disk=0)
        self._began = self._looked = time.monotonic()
        self._cpu_before: float | None = 0.0
        self.cpu = self.asleep = 0.0

    def restart(self) -> None:
        """Counts afresh from the next look, for a process that has gone on to its next case."""
        self._began = self._looked = time.monotonic()
        self._cpu_before = None
        self.cpu = self.asleep = 0.0

    def excuse(self, seconds: float) -> None:
        """Leaves out of the count this much time, which the program spent waiting for the grader."""
        self._began += seconds
        self._looked += seconds

    def due(self) -> bool:
        """Whether a tick has passed since the last look."""
        return time.monotonic() - self._looked >= TICK

    def look(self) -> Limit | None:
        """Measures the run, and names the limit that it has passed."""
        before, self.usage = self.usage, self._box.poll()
        now, limits = time.monotonic(), self._box.limits
        if self._cpu_before is None:
            self._cpu_before = self.usage.cpu
        elif not self.usage.busy:
            # A long gap between looks means that the grader itself was held up.
            self.asleep += max(0, min(now - self._looked, 3 * TICK) - (self.usage.cpu - before.cpu))
        self.cpu, self._looked = self.usage.cpu - self._cpu_before, now
        past_the_backstop = now - self._began > _BACKSTOP * limits.wall
        passed: dict[Limit, bool] = {
            "processes": self.usage.tasks >= limits.processes,
            "memory": self.usage.memory > self._memory,
            "disk": self.usage.disk >= limits.disk,
            "cpu": self.cpu > self.cpu_limit,
            "wall": self.cpu + self.asleep > max(self.wall_limit, self.cpu_limit) or past_the_backstop,
        }
        return next((limit for limit, over in passed.items() if over), None)
