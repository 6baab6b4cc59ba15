"""What a box asks of whatever starts, measures and ends its programs."""

import os
import secrets
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Order:
    """All that is needed to start one run.

    The numbers are backstops for the system to enforce, in seconds and bytes. `data` is the one on memory.
    """

    argv: list[str]
    env: Mapping[str, str]
    files: Mapping[str, bytes]
    cpu: int
    data: int
    file_size: int
    processes: int


@dataclass(frozen=True)
class Usage:
    """What all the processes of a run have used.

    `status` is None while the first one lives, and negative after a signal. `tasks` counts processes and threads. The
    run is `busy` if one of them is running, or waits only for a core.
    """

    status: int | None
    cpu: float
    memory: int
    tasks: int
    busy: bool
    disk: int


class Supervisor(Protocol):
    """Starts, measures and ends the programs of one Box, whose methods of the same names say what each does."""

    root: str
    """The program's folder, as the program sees it."""
    scratch: str
    """The folder in which it runs."""
    user: int | None
    """The id of the user that it runs as, if that is not the grader's own."""

    def start(self, order: Order, fds: Sequence[int]) -> None: ...

    def poll(self) -> Usage: ...

    def signal(self) -> None: ...

    def files(self, most: int) -> dict[bytes, bytes] | None: ...

    def stop(self) -> Usage: ...

    def close(self) -> None: ...


def temporary_path() -> str:
    return os.path.join(os.path.realpath(tempfile.gettempdir()), f"grader-{secrets.token_hex(12)}")
