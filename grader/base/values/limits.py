"""The time, memory and other resources that a program may use."""

from dataclasses import dataclass

MB = 1 << 20


@dataclass(frozen=True)
class Limits:
    """The limits of one run, in seconds and bytes. `budget` is the seconds for all the runs of one submission."""

    cpu: float = 5.0
    wall: float = 10.0
    memory: int = 256 * MB
    output: int = 4 * MB
    disk: int = 32 * MB
    processes: int = 128
    budget: float = 60.0
