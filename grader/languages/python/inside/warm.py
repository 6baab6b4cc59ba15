"""The warm lane's runtime: each case in a new module, and forked or watched too where the program needs that."""

import _thread
import atexit
import faulthandler
import gc
import io
import os
import shutil
import sys
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn

from .program import Keyboard, Program, attach, flush, frame, unpack

_GRACE = 0.25
_SET_FOR_EACH_CASE = dict.fromkeys(["argv", "stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__"])
_leave = os._exit


class _Over(BaseException):
    """Unwinds a program whose transcript has ended."""


class _Screen(io.RawIOBase):
    def __init__(self, case: "_Case", tag: str) -> None:
        self._case, self._tag = case, tag

    def write(self, data: Any) -> int:
        self._case.write(self._tag, bytes(data))
        return len(data)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return True


class _Case:
    def __init__(self, answers: list[bytes], reads_at_the_end: int, cap: int, replies: int) -> None:
        self._reads_at_the_end, self._met_end = reads_at_the_end, False
        self._answers, self._room, self._replies = answers[::-1], cap, replies
        self._reports: list[tuple[str, bytearray]] = []
        self.over = False
        self._unwinding = 0

    def report(self, tag: str, text: str) -> None:
        self._reports.append((tag, bytearray(text.encode(errors="replace"))))

    def write(self, tag: str, data: bytes) -> None:
        if self.over:
            return
        if not self._reports or self._reports[-1][0] != tag:
            self._reports.append((tag, bytearray()))
        self._reports[-1][1].extend(data)
        self._room -= len(data)
        if self._room < 0:
            self._reports.clear()
            self.abort("l")

    def fetch(self) -> bytes:
        if self._answers and not self.over:
            self._reports.append(("t", bytearray(self._answers[-1])))
            return self._answers.pop() + b"\n"
        if self.over or not self._reads_at_the_end:
            self.abort("w")
        if not self._met_end:
            self._met_end = True
            self.report("z", "")
        self._reads_at_the_end -= 1
        return b""

    def end(self, tag: str, text: str = "") -> None:
        if not self.over:
            self.over = True
            self.report(tag, text)
            data = frame(b"".join(frame(tag.encode() + data) for tag, data in self._reports))
            while data:
                data = data[os.write(self._replies, data) :]

    def abort(self, tag: str, text: str = "") -> NoReturn:
        """The program may catch the exception and go on. Then this process ends, and the grader starts another."""
        self.end(tag, text)
        self._unwinding += 1
        if self._unwinding > 2:
            _leave(1)
        # A timer that every system has. What it prints goes to the null device.
        faulthandler.dump_traceback_later(_GRACE, exit=True, file=1)
        raise _Over


def _run(program: Program, case: _Case, args: list[str]) -> int:
    attach("stdin", io.TextIOWrapper(io.BufferedReader(Keyboard(case.fetch, 0)), encoding="utf-8"))
    for name, errors in (("stdout", "surrogateescape"), ("stderr", "backslashreplace")):
        screen = io.BufferedWriter(_Screen(case, name[3]))
        attach(name, io.TextIOWrapper(screen, encoding="utf-8", errors=errors, newline="\n", line_buffering=True))
    if "random" in sys.modules:
        sys.modules["random"].seed()
    return program.run(args, case.report)


def _run_here(program: Program, case: _Case, args: list[str]) -> None:
    with suppress(_Over):
        status = _run(program, case, args)
        flush()
        case.end("x", str(status))
    faulthandler.cancel_dump_traceback_later()


def _run_watched(program: Program, case: _Case, args: list[str], modules: list[str]) -> None:
    """Where there is no fork: this process ends after a case that has changed it, and the grader starts another."""

    def state() -> object:
        names = [vars(sys.modules[name]) | _SET_FOR_EACH_CASE for name in modules if name in sys.modules]
        return names, os.getcwd(), dict(os.environ)

    def finish(status: int) -> NoReturn:
        case.abort("x", str(status & 0xFF))

    os._exit = finish
    before, threads = state(), 0
    with suppress(_Over):
        status = _run(program, case, args)
        if threads := _thread._count():
            _wind_up(program, case)
        atexit._run_exitfuncs()
        flush()
        case.end("x", str(status))
    if threads or state() != before:
        _leave(0)
    faulthandler.cancel_dump_traceback_later()


def _wind_up(program: Program, case: _Case) -> None:
    """What Python does between a program's last line and its exit."""
    if "threading" in sys.modules and not program.calls and not case.over:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()


def _run_forked(program: Program, case: _Case, args: list[str]) -> None:
    reader, writer = os.pipe()
    if pid := os.fork():
        os.close(writer)
        os.waitpid(pid, 0)
        os.set_blocking(reader, False)
        if not os.read(reader, 1):
            _leave(1)
        os.close(reader)
        return

    def finish(status: int) -> NoReturn:
        case.end("x", str(status & 0xFF))
        os.write(writer, b".")
        _leave(0)

    try:
        os._exit = finish
        status = _run(program, case, args)
        _wind_up(program, case)
        finish(status)
    finally:
        _leave(1)


def _clear_scratch(overwritten: list[bytes]) -> None:
    for name in os.listdir(b"."):
        if os.path.isdir(name) and not os.path.islink(name):
            shutil.rmtree(name)
        # Windows removes a file only once a scanner has let go of it, and the new one of that name goes with it.
        elif os.name != "nt" or name not in overwritten:
            os.unlink(name)


def main() -> None:
    root, mode, path, name, package, care, imports, cap = sys.argv[1:]
    requests, replies = unpack(sys.stdin.buffer.read()), os.dup(1)
    null = os.open(os.devnull, os.O_RDWR)
    for fd in (0, 1):
        os.dup2(null, fd)
    for module in filter(None, imports.split(",")):
        with suppress(ImportError):
            __import__(module)
    program, loaded = Program(root, mode, path, name, package), set(sys.modules)
    watched = partial(_run_watched, modules=["builtins", "sys", *imports.split(",")])
    run = _run_forked if care == "fork" else watched if care == "watch" else _run_here
    gc.freeze()
    os.write(replies, frame(b""))
    for request in requests:
        *lists, reads_at_the_end = unpack(request)
        answers, args, files = map(unpack, lists)
        try:
            _clear_scratch(files[::2])
        except PermissionError:
            # Windows removes no file that is open, and programs seldom close theirs.
            sys.modules.pop("_submission" if program.calls else "__main__", None)
            gc.collect()
            _clear_scratch(files[::2])
        for file_name, content in zip(files[::2], files[1::2], strict=True):
            os.makedirs(os.path.dirname(file_name) or b".", exist_ok=True)
            with open(file_name, "wb") as file:
                file.write(content)
        run(program, _Case(answers, int(reads_at_the_end), int(cap), replies), [a.decode() for a in args])
        for module in sys.modules.keys() - loaded if len(sys.modules) != len(loaded) else ():
            places = (getattr(sys.modules[module], "__file__", None), *getattr(sys.modules[module], "__path__", ()))
            if any(str(place).startswith(root) for place in places):
                del sys.modules[module]
    _leave(0)
