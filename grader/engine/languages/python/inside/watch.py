"""Tells the grader where a program is, just before it is stopped. engine/running/locating.py describes the report."""

import _signal  # type: ignore[import-not-found]
import os
import sys

from .own_modules import copies

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

_SECONDS = 0.1
_MOST_FRAMES = 200


def watch_when_asked(root: str, report: "Callable[[str, str], None]") -> None:
    """Installs the handler for the grader's signal. Nothing runs until that comes, and by then the verdict is fixed."""

    def on_signal(_: int, frame: "FrameType | None") -> None:
        sys.setrecursionlimit(sys.getrecursionlimit() + 50)
        _Watch(root, report, frame).begin()

    if hasattr(_signal, "SIGURG"):
        _signal.signal(_signal.SIGURG, on_signal)


class _Watch:
    """Traces the student's frames that are live now. Those that they go on to call are not traced."""

    def __init__(self, root: str, report: "Callable[[str, str], None]", frame: "FrameType | None") -> None:
        self._root, self._report = root, report
        self._frames = self._own_frames(_busy_frame(frame, root))[:_MOST_FRAMES]
        self._lines = {frame: {_line_of(frame): None} for frame in self._frames}
        self._lasting = len(self._frames)

    def _own_frames(self, frame: "FrameType | None") -> "list[FrameType]":
        frames = []
        while frame:
            if _own_path(frame, self._root):
                frames.append(frame)
            frame = frame.f_back
        return frames[::-1]

    def begin(self) -> None:
        self._tell()
        for frame in self._frames:
            frame.f_trace = self._trace
        sys.settrace(lambda *_: None)
        _signal.signal(_signal.SIGALRM, lambda *_: self._end())
        _signal.setitimer(_signal.ITIMER_REAL, _SECONDS)

    def _trace(self, frame: "FrameType", event: str, _: object) -> "Any":
        if event == "line":
            self._lines[frame][frame.f_lineno] = None
        elif event == "return":
            self._lasting = min(self._lasting, self._frames.index(frame))
        return self._trace

    def _end(self) -> None:
        sys.settrace(None)
        self._tell()

    def _tell(self) -> None:
        rows = [str(self._lasting)]
        for frame in self._frames:
            file = _own_path(frame, self._root)
            lines = ",".join(str(line) for line in self._lines[frame])
            rows.append(f"{file}\0{frame.f_code.co_qualname}\0{lines}")
        self._report("s", "\n".join(rows))


def _line_of(frame: "FrameType") -> int:
    """The line that a frame is at.

    A signal is often noticed at a loop's jump back, which may have no line. It then gets the line before it.
    """
    before = [line for start, _, line in frame.f_code.co_lines() if line and start <= frame.f_lasti]
    return before[-1] if before else frame.f_code.co_firstlineno


def _own_path(frame: "FrameType", root: str) -> str:
    """The path of a frame's file within the hand-in. It is empty for a frame that is not the student's."""
    name = frame.f_code.co_filename
    if copies:
        return copies.get(os.path.realpath(name), "")
    return name[len(root) + 1 :].replace(os.sep, "/") if name.startswith(root) else ""


def _busy_frame(main: "FrameType | None", root: str) -> "FrameType | None":
    """The frame to watch: the main thread's, unless that only waits for another thread.

    Another thread cannot be traced from here, so it is seen only once.
    """
    if not main or not main.f_code.co_filename.endswith("threading.py"):
        return main
    ours = sys._getframe().f_code.co_filename
    others = (frame for frame in sys._current_frames().values() if frame.f_code.co_filename != ours)
    return next((frame for frame in others if _own_path(frame, root)), main)
