"""The warm lane's runtime: one Python that runs a program on many cases.

The grader sends all its requests at once. For each, the runtime lays out the case's files, gives the program new
standard streams, runs it in a new module, and replies with the reports that it gathered. For `print(input("N: ") * 2)`
and the answer 3, these are "oN: ", "t3", "o33\\n" and "x0".

A case ends as Python itself would: threads are joined, exit functions run, and the program's modules are let go, so
that `__del__` methods print and buffers are flushed. That also frees its data before the next case.

How much more a program needs is decided beforehand, in warmth.py. One that only computes runs right here. One that
could change Python's own state, as `math.pi = 3` does, runs in a fork. Where there is no fork, it runs here and is
watched. Whenever a case cannot be cleared away, this process ends, and the grader starts another for the rest.
"""

import _thread
import atexit
import faulthandler
import gc
import io
import os
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar, NoReturn

from .leftovers import flush_open_files, read_files
from .program import Keyboard, Program, attach, flush, frame, seed_chance, unpack

_GRACE = 0.25
_MOST_UNWINDINGS = 2
# As a multiple of the output limit. Larger files are left to a fresh process.
_ROOM_FOR_FILES = 4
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
        return self._case.stdin is None


class _Case:
    """The answers that are left, and the reports so far. Once it is `over`, the grader has its reply."""

    def __init__(self, answers: list[bytes], reads_at_the_end: int, cap: int, replies: int) -> None:
        self._reads_at_the_end, self._met_end = reads_at_the_end, False
        self._answers, self._room, self._replies = answers[::-1], cap, replies
        self._reports: list[tuple[str, bytearray]] = []
        self.over = False
        self._unwinding = 0
        self._room_for_files = _ROOM_FOR_FILES * cap
        self.seed, self.imports, self.folder = b"", "", ""
        self.stdin: bytes | None = None

    def extend(self, imports: str, seed: bytes, files: bytes, stdin: bytes | None = None) -> None:
        """Takes the request's optional part. `folder` is set if its files are to be reported."""
        self.seed, self.imports, self.stdin = seed, imports, stdin
        self.folder = os.getcwd() if files else ""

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
        if self.stdin is not None and not self.over:
            whole, self.stdin = self.stdin, b""
            return whole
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
            if self.folder:
                self._report_files()
            fields = (frame(tag.encode() + data) for tag, data in self._reports)
            unsent = frame(b"".join(fields))
            while unsent:
                written = os.write(self._replies, unsent)
                unsent = unsent[written:]

    def _report_files(self) -> None:
        files = read_files(self.folder, self._room_for_files)
        if files is None:
            _leave(1)
        self._reports += (("f", bytearray(file)) for file in files)

    def abort(self, tag: str, text: str = "") -> NoReturn:
        """The program may catch the exception and go on. Then this process ends, and the grader starts another."""
        self.end(tag, text)
        self._unwinding += 1
        if self._unwinding > _MOST_UNWINDINGS:
            _leave(1)
        # A timer that every system has. What it prints goes to the null device.
        faulthandler.dump_traceback_later(_GRACE, exit=True, file=1)
        raise _Over


_Way = Callable[[Program, _Case, list[str]], None]


def _printer(case: _Case, tag: str, errors: str) -> "io.TextIOWrapper[Any]":
    screen = io.BufferedWriter(_Screen(case, tag))
    by_line = case.stdin is None or tag == "e"
    return io.TextIOWrapper(screen, encoding="utf-8", errors=errors, newline="\n", line_buffering=by_line)


def _run(program: Program, case: _Case, args: list[str]) -> int:
    """From the program's first line to the end of Python's own work at exit. Returns the exit status."""
    keyboard = Keyboard(case.fetch, 0, is_terminal=case.stdin is None)
    attach("stdin", io.TextIOWrapper(io.BufferedReader(keyboard), encoding="utf-8"))
    attach("stdout", _printer(case, "o", "surrogateescape"))
    attach("stderr", _printer(case, "e", "backslashreplace"))
    if "random" in sys.modules:
        sys.modules["random"].seed()
    seed_chance(case.seed, case.imports)
    status = 1
    with suppress(_Over):
        status = program.run(args, case.report)
        if program.calls:
            # Nothing counts after the last call, in either lane.
            flush()
            if case.folder:
                flush_open_files()
            case.end("x", str(status))
        if _thread._count() and "threading" in sys.modules and not case.over:
            sys.modules["threading"]._shutdown()
    with suppress(_Over):
        atexit._run_exitfuncs()
        flush()
        # The collector may close a file's descriptor before its buffers, if a cycle holds them.
        if case.folder:
            flush_open_files()
    with suppress(_Over):
        _let_go(program)
        flush()
    return status


class _Library:
    """The modules that are not the student's. They stay from case to case."""

    names: ClassVar[set[str]] = set()

    @classmethod
    def adopt_loaded(cls) -> None:
        """The collector then passes over their objects, which makes a collection after each case cheap."""
        cls.names = set(sys.modules)
        gc.freeze()


def _let_go(program: Program) -> None:
    """Drops everything that leads to the program's objects, and collects them."""
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    # The collector walks through a large table twice. Emptying the modules frees it at once, where no code can tell.
    may_empty = not program.has_finalizers and not _thread._count()
    for name in _own_modules(program):
        if may_empty:
            getattr(sys.modules[name], "__dict__", {}).clear()
        del sys.modules[name]
    # The caches behind annotations such as List[Node] hold the program's classes.
    for clear_cache in getattr(sys.modules.get("typing"), "_cleanups", ()):
        clear_cache()
    gc.collect()
    if len(sys.modules) != len(_Library.names):
        _Library.adopt_loaded()


def _own_modules(program: Program) -> list[str]:
    main = [program.module_name] if program.module_name in sys.modules else []
    if len(sys.modules) == len(_Library.names) + len(main):
        return main
    imported = [name for name in sys.modules if name not in _Library.names and name not in main]
    return main + [name for name in imported if _lies_in(program.root, sys.modules[name])]


def _lies_in(folder: str, module: object) -> bool:
    """A folder of modules has no file, only a path, and asking for that fails once its parent is gone."""
    try:
        places = (getattr(module, "__file__", None), *getattr(module, "__path__", ()))
    except KeyError:
        return True
    return any(str(place).startswith(folder) for place in places)


def _run_here(program: Program, case: _Case, args: list[str]) -> None:
    status = _run(program, case, args)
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
    before = state()
    status = _run(program, case, args)
    case.end("x", str(status))
    if _thread._count() or _has_shut_down() or state() != before:
        _leave(0)
    faulthandler.cancel_dump_traceback_later()


def _has_shut_down() -> bool:
    """These two modules do their work at exit only once."""
    threading, finalize = sys.modules.get("threading"), getattr(sys.modules.get("weakref"), "finalize", None)
    return bool(getattr(threading, "_SHUTTING_DOWN", False) or getattr(finalize, "_shutdown", False))


def _run_forked(program: Program, case: _Case, args: list[str]) -> None:
    """The child writes a byte to a pipe once it has replied. Without that byte, it died and left the grader waiting."""
    reader, writer = os.pipe()
    pid = os.fork()
    if pid:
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
        finish(_run(program, case, args))
    finally:
        _leave(1)


def _lay_out(files: dict[bytes, bytes]) -> None:
    """Leaves just these files in the scratch folder."""
    for name in os.listdir(b"."):
        if os.path.isdir(name) and not os.path.islink(name):
            shutil.rmtree(name)
        # Windows removes a file only once a scanner has let go of it, and the new one of that name goes with it.
        elif os.name != "nt" or name not in files:
            os.unlink(name)
    for name, content in files.items():
        os.makedirs(os.path.dirname(name) or b".", exist_ok=True)
        with open(name, "wb") as file:
            file.write(content)


def main() -> None:
    root, mode, path, name, package, care, imports, finalizers, cap = sys.argv[1:]
    requests, replies = unpack(sys.stdin.buffer.read()), os.dup(1)
    null = os.open(os.devnull, os.O_RDWR)
    for fd in (0, 1):
        os.dup2(null, fd)
    for module in filter(None, imports.split(",")):
        with suppress(ImportError):
            __import__(module)
    # Whatever seeding changes in a library is changed here, before the first case.
    seed_chance(os.environ.get("GRADER_SEED"), imports)
    program = Program(root, mode, path, name, package)
    program.has_finalizers = bool(finalizers)
    watched = partial(_run_watched, modules=["builtins", "sys", *imports.split(",")])
    ways: dict[str, _Way] = {"": _run_here, "fork": _run_forked, "watch": watched}
    sys.modules.pop(program.module_name, None)
    _Library.adopt_loaded()
    os.write(replies, frame(b""))
    for request in requests:
        parts = unpack(request)
        answers, args, files = map(unpack, parts[:3])
        _lay_out(dict(zip(files[::2], files[1::2], strict=True)))
        case = _Case(answers, int(parts[3]), int(cap), replies)
        for extras in parts[4:]:
            case.extend(imports, *unpack(extras))
        ways[care](program, case, [arg.decode() for arg in args])
    _leave(0)
