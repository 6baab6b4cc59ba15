"""What a program that does no work is to do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from grader.base.values.transcript import Event


@dataclass(frozen=True, kw_only=True)
class IdleScript:
    """Whatever the input, it reads and prints as in `events`, and each method gives the value under its name.

    One that `echoes` reads as in `events`, but prints only what it is given. Its methods return their first argument.
    """

    events: tuple[Event, ...] = ()
    status: int = 0
    returns: Mapping[str, Any] = field(default_factory=dict)
    echoes: bool = False
    methods: tuple[str, ...] = ()
    """With these it is a class to call, and without, a program to start."""
