"""Which loop or recursion a stopped program was caught in.

The innermost frame is seldom the answer. In

    while total < 100:            # never ends
        for digit in digits(n):
            show(digit)

the program is nearly always in `show`, or else in the `for`. But `show` returned while it was watched, so only the
frames that lasted are looked at, and there only a loop that holds every line seen. An inner loop can be too long to be
seen to end. So where the source shows that it must end, a loop around it that need not end is taken instead.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.base.values.submission import Source
from grader.base.values.transcript import StopPoint


@dataclass(frozen=True)
class Loop:
    """A loop in the source, from its first `line` to its `last`.

    It is `bounded` if its form shows that it ends, as with a plain counter. A loop that `reads` input is taken to be
    waiting for what is inside it: going round would use up the answers.
    """

    line: int
    last: int
    bounded: bool
    reads: bool


@dataclass(frozen=True)
class Frame:
    """A call on the stack, with the `lines` at which it was seen. The first is where it was when the watch began."""

    file: str
    function: str
    lines: tuple[int, ...]


@dataclass(frozen=True)
class Stack:
    """The student's frames, outermost first. The first `lasting` of them never returned while they were watched."""

    frames: tuple[Frame, ...]
    lasting: int


class _Suspect(NamedTuple):
    place: StopPoint
    loop: Loop | None = None


def place_of(stack: Stack, sources: Sequence[Source], loops_of: Callable[[Source], Sequence[Loop]]) -> StopPoint | None:
    """The loop or recursion to blame, or else the line that the program was at. None if the stack is empty."""
    if not stack.frames:
        return None
    suspects = list(_suspects(stack, sources, loops_of))
    if not suspects:
        innermost = stack.frames[-1]
        return StopPoint("line", _path(innermost, sources), innermost.lines[0])
    for place, loop in suspects:
        if not loop:
            return place
        if not loop.bounded and (place == suspects[0].place or not loop.reads):
            return place
    return suspects[0].place


def _suspects(
    stack: Stack, sources: Sequence[Source], loops_of: Callable[[Source], Sequence[Loop]]
) -> Iterator[_Suspect]:
    """Each loop that the program never left, and each recursive call that never returned, from the inside out."""
    loops: dict[str, Sequence[Loop]] = {}
    for depth in reversed(range(min(stack.lasting, len(stack.frames)))):
        frame = stack.frames[depth]
        path = _path(frame, sources)
        if path not in loops:
            loops[path] = [loop for source in sources if source.path == path for loop in loops_of(source)]
        around = [loop for loop in loops[path] if loop.line <= min(frame.lines) and max(frame.lines) <= loop.last]
        for loop in sorted(around, key=lambda loop: loop.last - loop.line):
            yield _Suspect(StopPoint("loop", path, loop.line), loop)
        if _recurs(stack, depth):
            yield _Suspect(StopPoint("recursion", path, frame.lines[0]))


def _recurs(stack: Stack, depth: int) -> bool:
    """Whether the call that this frame makes leads to its function again.

    The stack does not tell a method from its overload, and a method that merely calls its overload must not count. So
    the same line must come again, or the function must come twice more.
    """
    frame = stack.frames[depth]
    again = [
        other for other in stack.frames[depth + 1 :] if (other.file, other.function) == (frame.file, frame.function)
    ]
    return len(again) > 1 or any(other.lines[0] == frame.lines[0] for other in again)


def _path(frame: Frame, sources: Sequence[Source]) -> str:
    """The path of the source that a frame is in. A runtime may know a file only by the end of its path."""
    paths = [source.path for source in sources if f"/{source.path}".endswith(f"/{frame.file}")]
    return min(paths, key=len, default=frame.file)
