"""Asking a program that has passed its limit of time or output where it is, just before it is stopped.

The launcher answers a signal with two reports, tagged "s": one at once, and one after it has watched the program for
a tenth of a second. Each gives the stack as it was at the signal, the student's own frames only, outermost first:

    2                          how many of the frames have not returned since
    main.py NUL <module> NUL 9
    main.py NUL play NUL 5,6,4     the file, the function, and the lines seen, starting with that at the signal
    main.py NUL roll NUL 2

The verdict is fixed before the signal is sent, and what the program prints after it is thrown away.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pexpect

from grader.base.values.transcript import StopPoint
from grader.engine.languages.loops import Frame, Stack, place_of
from grader.engine.languages.protocol import Program, language
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.meter import TICK, Meter

_PATIENCE = 0.3
_LONGEST_REPORT = 1 << 18


class Locator:
    """Finds where one program was stopped. If that is the same place in many cases, it is watched there only once."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._after_watching: dict[StopPoint | None, StopPoint | None] = {}

    def locate(self, box: Box, command: Command, screen: Any, mark: bytes) -> StopPoint | None:
        """Signals the running program, and turns its reports into the loop, recursion or line that it is in.

        `screen` is pexpect's view of the terminal, and `mark` is what the launcher's reports begin with.
        """
        places = map(self._place, _reports(box, command, screen, mark))
        at_a_glance = next(places, None)
        if at_a_glance and at_a_glance not in self._after_watching:
            self._after_watching[at_a_glance] = next(places, None) or at_a_glance
        return self._after_watching.get(at_a_glance)

    def _place(self, report: str) -> StopPoint | None:
        loops_of = language(self._program.entry.source.language).loops
        with suppress(ValueError):
            return place_of(_stack(report), self._program.sources, loops_of)
        return None


def _stack(report: str) -> Stack:
    """Parses one report. Raises ValueError if it is malformed."""
    lasting, *rows = report.split("\n")
    frames = []
    for row in rows:
        file, function, lines = row.split("\0")
        frames.append(Frame(file[:500], function[:200], tuple(int(line[:9]) for line in lines.split(","))))
    return Stack(tuple(frames), int(lasting))


def _reports(box: Box, command: Command, screen: Any, mark: bytes) -> Iterator[str]:
    """Sends the signal, and yields each report until the program ends or has had its time.

    That time is metered, so that a loaded machine loses no report.
    """
    pattern = re.compile(re.escape(mark) + rb"s((?:[0-9a-f]{2})*)\x07")
    meter = Meter(box, command, _PATIENCE, _PATIENCE)
    meter.restart()
    meter.look()
    box.signal()
    heard = b""
    while not (meter.due() and meter.look()):
        try:
            heard += screen.read_nonblocking(1 << 16, TICK)
        except pexpect.TIMEOUT:
            continue
        except pexpect.EOF:
            return
        while found := pattern.search(heard):
            yield bytes.fromhex(found[1].decode()).decode(errors="replace")
            heard = heard[found.end() :]
        # Only a report that has yet to come in full is worth keeping.
        start = heard.rfind(mark)
        heard = heard[start : start + _LONGEST_REPORT] if start >= 0 else heard[-len(mark) :]
