"""Running one of the instructor's tools, such as a linter, to its end in a sandbox."""

import time
from contextlib import ExitStack, closing
from typing import NamedTuple

from grader.base.errors import GraderFault
from grader.base.text import decode
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.meter import TICK, Meter
from grader.engine.sandbox.streams import Spool


class ToolOutput(NamedTuple):
    status: int
    printed: str
    errors: str


def run_tool(name: str, box: Box, command: Command) -> ToolOutput:
    """Runs the command with no input, and waits for its end. Raises GraderFault if it passes a limit of the box."""
    with ExitStack() as stack:
        nothing, printed, errors = (stack.enter_context(closing(Spool())) for _ in range(3))
        box.start(command, (nothing.holding(b""), printed.fd, errors.fd), {}, box.limits.cpu)
        stack.callback(box.stop)
        meter = Meter(box, command, box.limits.cpu, box.limits.wall)
        while meter.usage.status is None:
            time.sleep(TICK)
            limit = meter.look()
            if limit:
                raise GraderFault(f"{name} passed its {limit} limit")
        most = box.limits.output
        return ToolOutput(meter.usage.status, printed.head(most).decode(errors="replace"), decode(errors.head(most)))
