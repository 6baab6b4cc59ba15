"""Emptied sandboxes, kept for the next program, since starting one costs as much as many cases do.

Only bubblewrap's are kept: there the warden is the first process of a namespace, which no program can signal or
outlive. Each thread keeps its own, because such a sandbox dies with the thread that started it.
"""

import threading
from collections.abc import Hashable, Mapping

from grader.base.errors import GraderFault
from grader.engine.sandbox.warden_process import WardenProcess

_MOST_KEPT = 3


class _Spares(threading.local):
    def __init__(self) -> None:
        self.by_walls: dict[Hashable, WardenProcess] = {}


_SPARES = _Spares()


def take(walls: Hashable, files: Mapping[str, bytes]) -> WardenProcess | None:
    """Takes a spare sandbox that was built with the same `walls`, if there is one, and loads these files into it."""
    warden = _SPARES.by_walls.pop(walls, None)
    if warden is None:
        return None
    try:
        warden.ask(("load", dict(files)))
    except GraderFault:
        return None
    return warden


def keep(walls: Hashable, warden: WardenProcess) -> None:
    """Empties the sandbox and keeps it. One that cannot be made as good as new is closed."""
    spares = _SPARES.by_walls
    try:
        as_new = warden.is_ready and walls not in spares and warden.ask(("clear", None)) == "as-new"
    except GraderFault:
        as_new = False
    if not as_new:
        warden.close()
        return
    spares[walls] = warden
    if len(spares) > _MOST_KEPT:
        oldest = next(iter(spares))
        spares.pop(oldest).close()
