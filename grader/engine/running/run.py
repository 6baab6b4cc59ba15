"""What either lane gives back for one input."""

from dataclasses import dataclass

from grader.base.values.transcript import Transcript


@dataclass(frozen=True)
class Run:
    """One execution of a program on one input.

    `cost` is what it takes from the submission's budget, and `lasted` is how long it ran. Both are in seconds of CPU
    time and sleep.
    """

    transcript: Transcript
    cost: float
    lasted: float = 0
