"""The description of an idle program: one that does none of the task, and is run to see what it would earn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from grader.base.values.transcript import Event


@dataclass(frozen=True, kw_only=True)
class IdleScript:
    """What an idle program does, whatever its input. The engine writes a real program from it.

    It reads and prints as in `events`, and each method gives the value under its name in `returns`. One that `echoes`
    reads as in `events`, but prints only what it is given, and its methods return their first argument.
    """

    events: tuple[Event, ...] = ()
    status: int = 0
    returns: Mapping[str, Any] = field(default_factory=dict)
    echoes: bool = False
    methods: tuple[str, ...] = ()
    """The methods that it must have. With none, it is a program to start and not a class to call."""
