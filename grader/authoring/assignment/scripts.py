"""Running an instructor's solver, generator and checker, so that a fault in one names its file and line."""

import inspect
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.base.errors import InputError
from grader.base.keys.document import Place
from grader.base.keys.files import Unreadable, read_text
from grader.base.text import one_line, shorten, unix_lines
from grader.base.values.limits import MB
from grader.base.values.script import Script

SCRIPT_NAMES = ("solver.py", "generator.py", "checker.py")
MOST_CPU_SECONDS = 20.0


class Stalled(BaseException):
    """A script has used up its CPU time. It is no Exception, so that the script's own `except Exception` lets it by."""


@dataclass(frozen=True)
class ScriptFile:
    """An instructor's script that has been imported, with its public functions by name."""

    path: Path
    script: Script
    functions: Mapping[str, Callable[..., Any]]

    def place_of(self, function: str) -> Place:
        return Place(self.path, inspect.unwrap(self.functions[function]).__code__.co_firstlineno)

    def takes(self, function: str, count: int) -> bool:
        """Whether the function can be called with so many positional arguments."""
        try:
            inspect.signature(self.functions[function]).bind(*[None] * count)
        except TypeError:
            return False
        return True

    @contextmanager
    def blamed(self, doing: Callable[[], str]) -> Iterator[Callable[[], object]]:
        """Turns what the script raises into a fault. Yields a function that grants its CPU time afresh."""
        try:
            # Standard output is for results, and a debugging print would spoil `--json`.
            with redirect_stdout(sys.stderr), _cpu_limit() as renew:
                yield renew
        except InputError:
            raise
        except (Exception, SystemExit, Stalled) as error:
            if isinstance(error, Stalled):
                what = f"still running after {MOST_CPU_SECONDS:g} s of CPU time. Look for a loop that never ends."
            else:
                what = f"{type(error).__name__}: {said(error)}".removesuffix(": ")
            raise Place(self.path, self.script.line_of(error)).fault(f"{doing()}: {what}") from None


def said(error: BaseException) -> str:
    """An exception's message, on one line and cut if it is long."""
    return shorten(one_line(error.msg if isinstance(error, SyntaxError) else str(error)), 600)


def read_script(path: Path) -> ScriptFile | None:
    """The script at `path`, imported, or None if there is none."""
    if not path.exists():
        return None
    try:
        script = Script(path.name, unix_lines(read_text(path, MB)))
    except Unreadable as error:
        raise Place(path, 1).fault(str(error)) from None
    with ScriptFile(path, script, {}).blamed(lambda: "while importing it"):
        return ScriptFile(path, script, script.functions())


@contextmanager
def _cpu_limit() -> Iterator[Callable[[], object]]:
    """Raises `Stalled` in a block that runs too long. Off the main thread and on Windows there is no limit."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield lambda: None
        return

    def stall(*_: object) -> None:
        raise Stalled

    def renew() -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, MOST_CPU_SECONDS)

    before = signal.signal(signal.SIGVTALRM, stall)
    try:
        renew()
        yield renew
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
