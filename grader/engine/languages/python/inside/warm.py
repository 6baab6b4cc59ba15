"""The warm lane's runtime: one Python that runs a program on many cases.

The grader sends all its requests at once. For each, the runtime lays out the case's files, gives the program new
standard streams, runs it in a new module, and replies with the reports that it gathered. For `print(input("N: ") * 2)`
and the answer 3, these are "oN: ", "t3", "o33\\n" and "x0".

A case ends as Python itself would: threads are joined, exit functions run, and the program's modules are let go, so
that `__del__` methods print and buffers are flushed. That also frees its data before the next case.

Cases run right here, one after another, so one can change Python's own state for the next, as `math.pi = 3` does. The
grader finds that by running some of them afresh, and then has each case run in a fork. Whenever a case cannot be
cleared away, this process ends, and the grader starts another for the rest.
"""

import _thread
import atexit
import faulthandler
import os
import shutil
import sys
from contextlib import suppress
from typing import NoReturn

from .keyboard import flush
from .leftovers import flush_open_files
from .program import LoadedProgram, frame, seed_chance, unpack
from .unloading import keep_loaded, let_go
from .warm_case import Over, WarmCase, leave


def _run(program: LoadedProgram, case: WarmCase, args: list[str], *, in_a_fork: bool = False) -> int:
    """Runs one case, from the program's first line to the end of Python's own work at exit. Returns the exit status."""
    case.attach_streams()
    if "random" in sys.modules:
        sys.modules["random"].seed()
    seed_chance(case.seed, case.imports)
    status = 1
    with suppress(Over):
        status = program.run(args, case.report)
        if program.calls:
            # Nothing counts after the last call, in either lane.
            flush()
            if case.folder:
                flush_open_files()
            case.end("x", str(status))
            if in_a_fork:
                # The process ends with the case, so nothing needs to be cleared away.
                return status
        if _thread._count() and "threading" in sys.modules and not case.over:
            sys.modules["threading"]._shutdown()
    with suppress(Over):
        atexit._run_exitfuncs()
        flush()
        # The collector may close a file's descriptor before its buffers, if a cycle holds them.
        if case.folder:
            flush_open_files()
    with suppress(Over):
        let_go(program)
        flush()
    return status


def _run_here(program: LoadedProgram, case: WarmCase, args: list[str]) -> None:
    """Runs one case in this process, and ends the process if the case cannot be cleared away."""

    def finish(status: int) -> NoReturn:
        case.abort("x", str(status & 0xFF))

    os._exit = finish
    status = _run(program, case, args)
    case.end("x", str(status))
    if _thread._count() or _has_shut_down():
        leave(0)
    faulthandler.cancel_dump_traceback_later()


def _has_shut_down() -> bool:
    """Whether `threading` or `weakref` has done its work at exit, which each does only once in a process."""
    threading, finalize = sys.modules.get("threading"), getattr(sys.modules.get("weakref"), "finalize", None)
    return bool(getattr(threading, "_SHUTTING_DOWN", False) or getattr(finalize, "_shutdown", False))


def _run_forked(program: LoadedProgram, case: WarmCase, args: list[str]) -> None:
    """Runs one case in a fork of this process.

    The child writes a byte to a pipe once it has replied. Without that byte, it died and left the grader waiting.
    """
    reader, writer = os.pipe()
    pid = os.fork()
    if pid:
        os.close(writer)
        os.waitpid(pid, 0)
        os.set_blocking(reader, False)
        if not os.read(reader, 1):
            leave(1)
        os.close(reader)
        return

    def finish(status: int) -> NoReturn:
        case.end("x", str(status & 0xFF))
        os.write(writer, b".")
        leave(0)

    try:
        os._exit = finish
        finish(_run(program, case, args, in_a_fork=True))
    finally:
        leave(1)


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
    root, mode, path, name, package, forks, imports, finalizers, output_limit = sys.argv[1:]
    requests, replies = unpack(sys.stdin.buffer.read()), os.dup(1)
    null = os.open(os.devnull, os.O_RDWR)
    for fd in (0, 1):
        os.dup2(null, fd)
    for module in filter(None, imports.split(",")):
        with suppress(ImportError):
            __import__(module)
    # Whatever seeding changes in a library is changed here, before the first case.
    seed_chance(os.environ.get("GRADER_SEED"), imports)
    program = LoadedProgram(root, mode, path, name, package)
    program.has_finalizers = bool(finalizers)
    run_case, scratch = _run_forked if forks else _run_here, os.getcwd()
    sys.modules.pop(program.module_name, None)
    keep_loaded()
    os.write(replies, frame(b""))
    for request in requests:
        parts = unpack(request)
        answers, args, files = map(unpack, parts[:3])
        # The last case may have moved to a folder that is not the grader's to empty.
        os.chdir(scratch)
        _lay_out(dict(zip(files[::2], files[1::2], strict=True)))
        case = WarmCase(answers, int(parts[3]), int(output_limit), replies)
        for extras in parts[4:]:
            case.extend(imports, *unpack(extras))
        run_case(program, case, [arg.decode() for arg in args])
    leave(0)
