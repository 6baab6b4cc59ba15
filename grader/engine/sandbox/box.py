"""One sandbox, seen from outside. It runs one program at a time, each in an empty scratch folder."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from grader.base.values.limits import Limits
from grader.engine.sandbox.isolation import Isolation, environment, on_pipes
from grader.engine.sandbox.supervisor import Order, Supervisor, Usage
from grader.engine.sandbox.warden_link import WardenLink

# The kernel's count includes the compiler's threads. The meter should be the one to see the limit reached.
_SPARE_PROCESSES = 64


@dataclass(frozen=True)
class Command:
    """A command line to start in a box, with what it needs there.

    `overhead` is the memory that the runtime needs beside the program's, and `reserved` what it only sets aside. A
    program that `reads_directly` may take its input from the descriptor, where its launcher does not see it. `files`
    lie in the scratch folder of each run, unless its input has a file of the same name.
    """

    argv: tuple[str, ...]
    env: Mapping[str, str] = field(default_factory=dict)
    overhead: int = 0
    reserved: int = 0
    reads_directly: bool = False
    files: Mapping[str, bytes] = field(default_factory=dict)


class Box:
    """A sandbox that holds one program.

    `files` appear under `root`, and `runtime` lists the other paths that programs may read.
    """

    def __init__(
        self, isolation: Isolation, files: Mapping[str, bytes], runtime: Sequence[str], limits: Limits
    ) -> None:
        self.limits, self.on_pipes = limits, on_pipes() and isolation.kind == "none"
        self._supervisor: Supervisor
        if self.on_pipes:
            from grader.engine.sandbox.direct import DirectSupervisor

            self._supervisor = DirectSupervisor(files)
        else:
            self._supervisor = WardenLink(isolation, files, runtime, limits)
        self.root, self.scratch, self.user = self._supervisor.root, self._supervisor.scratch, self._supervisor.user

    def start(self, command: Command, fds: Sequence[int], files: Mapping[str, str], cpu: float) -> None:
        """Starts a program, with `fds` as its standard input, output and error, and `files` in its scratch folder.

        A Meter must hold it to `cpu` seconds. The kernel's coarser limit is set far past that, as a backstop.
        """
        order = Order(
            argv=list(command.argv),
            env={**environment(self.scratch), **command.env},
            files={**command.files, **{name: text.encode() for name, text in files.items()}},
            cpu=math.ceil(3 * cpu) + 10,
            data=self.limits.memory + command.overhead + command.reserved,
            file_size=max(self.limits.disk, self.limits.output + 1),
            processes=self.limits.processes + _SPARE_PROCESSES,
        )
        self._supervisor.start(order, fds)

    def poll(self) -> Usage:
        """Measures the run, and lets it go on."""
        return self._supervisor.poll()

    def signal(self) -> None:
        """Sends SIGURG to the run's first process, which takes no notice unless it has asked to."""
        self._supervisor.signal()

    def files(self) -> dict[bytes, bytes] | None:
        """Ends every process of the run, and reads the scratch folder's plain files. None if they pass the limit."""
        return self._supervisor.files(self.limits.disk)

    def stop(self) -> Usage:
        """Ends every process of the run, and empties the scratch folder."""
        return self._supervisor.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._supervisor.close()
