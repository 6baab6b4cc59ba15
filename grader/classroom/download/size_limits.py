"""The limits on a whole class's download. Those on one hand-in are the engine's."""

from grader.base.values.limits import MB
from grader.engine.hand_in.size_limits import Allowance


def class_allowance(*, certain: bool) -> Allowance:
    """How much a whole download may hold.

    It gets less unless it is `certain` to be a class's, so that one student's huge archive is refused quickly.
    """
    return Allowance(
        archive=8192 * MB,
        unpacked=(16_384 if certain else 2048) * MB,
        member=16_384 * MB if certain else Allowance.member,
        index=1024 * MB,
        entries=1_000_000,
    )
