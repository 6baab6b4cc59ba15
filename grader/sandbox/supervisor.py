"""What a box asks of whatever starts, measures and ends its programs."""

import os
import secrets
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Order:
    """One run. The numbers are backstops for the system to enforce, in seconds and bytes; `data` is memory."""

    argv: list[str]
    env: Mapping[str, str]
    files: Mapping[str, bytes]
    cpu: int
    data: int
    file_size: int
    processes: int


@dataclass(frozen=True)
class Usage:
    """Of all the processes of a run. `status` is None while the first one lives, and negative after a signal."""

    status: int | None
    cpu: float
    memory: int
    tasks: int
    busy: bool
    disk: int


class Supervisor(Protocol):
    root: str
    scratch: str
    user: int | None

    def start(self, order: Order, fds: Sequence[int]) -> None: ...

    def poll(self) -> Usage: ...

    def signal(self) -> None: ...

    def files(self, most: int) -> dict[bytes, bytes] | None: ...

    def stop(self) -> Usage: ...

    def close(self) -> object: ...


def temporary_path() -> str:
    return os.path.join(os.path.realpath(tempfile.gettempdir()), f"grader-{secrets.token_hex(12)}")
