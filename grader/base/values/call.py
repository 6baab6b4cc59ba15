"""`Call`, the step of a case that calls a program's methods."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Call:
    """One call of a method. Arguments are numbers, strings, booleans, None, and lists, sets and dicts of them.

    A tuple and an object are written as in the assignment file: `{"tuple": [1, 2]}`, `{"object": "Item", "new": [4]}`.
    """

    method: str
    args: Sequence[Any] = ()
