"""Runs the student's program once, the same way in both lanes. engine/running/wire.py describes the reports."""

import _thread
import builtins
import os
import site
import sys

from .call_arguments import Classes, changeable, changes
from .calls import invoke
from .keyboard import flush
from .own_modules import OwnModules
from .stops import FIRST_LINE_OF_A_NOTEBOOK, ScriptsStopped
from .values import built, read_value, write_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Report = Callable[[str, str], None]

# Python's own limit, and a little room for the frames that the launcher's streams add.
_RECURSION_LIMIT = 1007


def frame(data: bytes) -> bytes:
    return len(data).to_bytes(4, "big") + data


def unpack(data: bytes) -> list[bytes]:
    fields, at = [], 0
    while at < len(data):
        end = at + 4 + int.from_bytes(data[at : at + 4], "big")
        fields.append(data[at + 4 : end])
        at = end
    return fields


def seed_chance(seed: "str | bytes | None", imports: str) -> None:
    if seed:
        from .chance import begin

        begin(int(seed), imports.split(","))


class LoadedProgram:
    """The entry point at `path` under `root`, compiled once. The arguments are those of PythonSettings."""

    def __init__(self, root: str, mode: str, path: str, name: str, package: str) -> None:
        self.root, self.calls, self.name, self.package = root, mode != "run", name, package
        self.file, self._path = os.path.basename(path), f"{root}/{path}"
        # As if the program lay beside its input files, where a student keeps it.
        self._seen_at = os.path.abspath(self.file)
        with open(self._path, encoding="utf-8") as file:
            self._text = file.read()
        self._is_a_script = mode == "call" or self._text.startswith(FIRST_LINE_OF_A_NOTEBOOK)
        self.code = compile(self._text, self._path, "exec", dont_inherit=True)
        folders = [self._path.rsplit("/", up)[0] for up in range(1, path.count("/") + 2)]
        self.search = [folders[0], *sys.path, *folders[1:], *([os.path.dirname(root)] if package else [])]
        self._is_the_students = mode != "harness"
        if self._is_the_students:
            self.search.insert(0, os.getcwd())
        OwnModules(root if self._is_the_students else "", home=folders[0])
        self.module_name = "_submission" if self.calls else "__main__"
        # Each lane's launcher sets the one that it needs.
        self.spawns = self.has_finalizers = False
        site.setquit()
        vars(builtins)["help"] = _help

    def run(self, args: list[str], report: "Report") -> int:
        """Runs the program in a new module, or makes the calls that `args` hold. Returns the exit status."""
        module = type(sys)(self.module_name)
        module.__file__, module.__package__ = self._seen_at, self.package or None
        if self.spawns:
            # A spawned process loads the program again: by this name if it has one, and else from __file__.
            stem = self.file.removesuffix(".py")
            module.__spec__ = __import__("importlib.machinery").machinery.ModuleSpec(stem, None)
        sys.modules[module.__name__] = module
        sys.argv, sys.path[:] = [self.file, *([] if self.calls else args)], self.search
        # The launcher's frames, of which each lane has another number, must not count against the program.
        recursion_limit = _RECURSION_LIMIT + _depth()
        sys.setrecursionlimit(recursion_limit)
        self._watch_threads(report)
        try:
            if self.calls:
                calls = [read_value(line) for line in "".join(args).split("\n")]
                with ScriptsStopped():
                    self._execute(vars(module), report)
                self._call(module, calls, report)
            else:
                self._execute(vars(module), report)
        except SystemExit as request:
            if request.code is None or isinstance(request.code, int):
                return (request.code or 0) & 0xFF
            sys.stderr.write(f"{request.code}\n")
            return 1
        except BaseException as error:
            place = self._place_of(error)
            # Out of memory, nothing more can be done until the program's data is let go.
            error.__traceback__ = None
            if isinstance(error, MemoryError):
                vars(module).clear()
            sys.setrecursionlimit(recursion_limit)
            _report_crash(error, place, report)
            return 1
        return 0

    def _place_of(self, error: BaseException) -> tuple[str, int]:
        """The innermost file and line of the student's own that the error came through."""
        trace, file, line = error.__traceback__, "", 0
        while trace:
            if trace.tb_frame.f_code.co_filename.startswith(self.root):
                file, line = trace.tb_frame.f_code.co_filename, trace.tb_lineno
            trace = trace.tb_next
        return file[len(self.root) + 1 :].replace(os.sep, "/"), line

    def _watch_threads(self, report: "Report") -> None:
        """Has an uncaught exception in any thread reported as a crash, unless the program sets a hook of its own."""

        def on_uncaught(failure: "Any") -> None:
            if not isinstance(failure.exc_value, SystemExit):
                _report_crash(failure.exc_value, self._place_of(failure.exc_value), report)

        # Importing threading would slow every run. When a program does, it takes its hook from _thread.
        vars(_thread)["_excepthook"] = on_uncaught
        if "threading" in sys.modules:
            vars(sys.modules["threading"]).update(excepthook=on_uncaught, __excepthook__=on_uncaught)

    def _execute(self, names: "dict[str, Any]", report: "Report") -> None:
        if not self._is_a_script:
            exec(self.code, names)
            return
        from .scripts import Script

        Script.on_crash = lambda error: _report_crash(error, self._place_of(error), report)
        Script(self._text, self._path).run(names)

    def _call(self, module: object, calls: "list[Any]", report: "Report") -> None:
        """Makes a case's calls in order, and reports their values. A call with no method's name makes the object."""
        subject = getattr(module, self.name) if self.name else module
        classes = Classes(module, self.root)
        made_from: list[Any] = []
        as_given: dict[int, str] = {}
        for method, given, *shows_arguments in calls:
            args = built(given, classes.named)
            before = changeable(args) if shows_arguments else {}
            if not method:
                subject, made_from, as_given = self._make(subject, args, report), args, before
                continue
            value = write_value(invoke(subject, method, args))
            for at, change in changes(before, args):
                report("a", f"{at} {change}")
            for at, change in changes(as_given, made_from):
                report("a", f"{-1 - at} {change}")
            flush()
            report("v", value)

    def _make(self, kind: "Any", args: "list[Any]", report: "Report") -> object:
        if not self.name:
            raise NameError(f"{self.file} has no class to make an object of")
        try:
            return kind(*args)
        except Exception:
            report("k", "")
            raise


def _help(thing: object) -> None:
    """Stands in for the built-in `help`, which would start a pager that waits for keys."""
    import pydoc

    sys.stdout.write(pydoc.plain(pydoc.render_doc(thing)) + "\n")


def _depth() -> int:
    depth, caller = 0, sys._getframe()
    while caller.f_back:
        depth, caller = depth + 1, caller.f_back
    return depth


def _report_crash(error: BaseException, place: tuple[str, int], report: "Report") -> None:
    flush()
    file, line = place
    report("c", "\0".join((type(error).__name__, file, str(line), _message(error))))


def _message(error: BaseException) -> str:
    try:
        return str(error)[:1000]
    except Exception:
        return ""
