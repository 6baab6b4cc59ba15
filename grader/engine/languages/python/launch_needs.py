"""What the launchers must know of a Python program before they start it: its libraries, and its use of the terminal."""

import ast
import re
import sys
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from grader.base.values.submission import Source
from grader.engine.languages.python.entry_points import imported
from grader.engine.languages.python.outline import aliases
from grader.engine.languages.python.syntax import dotted, nodes

# These reach the real terminal, around the streams that the warm lane stands in for.
_TERMINAL_MODULES = {"curses", "ctypes", "getpass", "multiprocessing", "select", "selectors", "subprocess", "termios"}
_TERMINAL_NAMES = {"os.read", "os.write", "os.fdopen", "os.dup", "os.dup2", "os.fork", "os.isatty"}
# A generator or coroutine that is freed half way runs its `finally`. A stream's subclass is closed when it is freed.
_FINALIZERS = re.compile(r"__del__|weakref|yield|await|def (?:close|flush)")
_MOST_PRELOADED = 50
_SOURCES_OF_CHANCE = {"random", "secrets", "numpy", "pandas", "scipy", "sklearn"}


@dataclass(frozen=True)
class LaunchNeeds:
    cold: str | None
    """What it uses that the warm lane cannot imitate at all."""
    imports: tuple[str, ...]
    """The library modules to load once, before the first case."""
    finalizers: bool
    """Whether code of the program's own may run when its objects are freed."""

    @property
    def chance(self) -> bool:
        return not _SOURCES_OF_CHANCE.isdisjoint(self.imports)


def assess(sources: Sequence[Source], own: set[str], installed: Set[str] = frozenset()) -> LaunchNeeds:
    """Reads a program's needs from its source.

    `own` names the student's modules, which are loaded afresh for each case. `installed` names those of the
    assignment's libraries, which are loaded once: loading numpy takes as long as a hundred cases do.
    """
    modules = {name.partition(".")[0] for source in sources for name in imported(source)} - own
    cold = sorted(modules & _TERMINAL_MODULES)
    for source in sources:
        names = _library_names(source, modules)
        cold += (use for node in nodes(source.text) for use in _reaches_terminal(node, names))
    finalizers = any(_FINALIZERS.search(source.text) for source in sources)
    of_libraries = {name for source in sources for name in _parts_used(source, modules & installed)}
    imports = (*sorted(modules & sys.stdlib_module_names), *sorted(of_libraries)[:_MOST_PRELOADED])
    return LaunchNeeds(cold[0] if cold else None, imports, finalizers)


def _library_names(source: Source, modules: Set[str]) -> dict[str, str]:
    """The names that a file imports from these modules, each with what it stands for."""
    return {name: full for name, full in aliases(source).items() if full.partition(".")[0] in modules}


def _parts_used(source: Source, libraries: Set[str]) -> Iterator[str]:
    """The dotted names within these libraries that a file uses, and that may be modules.

    A library loads some of its parts only when asked, as for `np.linalg.det`.
    """
    if not libraries:
        return
    names = aliases(source)
    holders = (dotted(node.value, names) for node in nodes(source.text) if isinstance(node, ast.Attribute))
    yield from (name for name in (*imported(source), *holders) if name.partition(".")[0] in libraries)


def _reaches_terminal(node: ast.AST, names: dict[str, str]) -> list[str]:
    """Names the way, if any, in which this node goes around the standard streams."""
    match node:
        case ast.Constant(value=str(text)) if text.startswith(("/dev/std", "/dev/tty", "/dev/fd")):
            return [text]
        case ast.Name(id="ProcessPoolExecutor") | ast.Attribute(attr="ProcessPoolExecutor"):
            return ["multiprocessing"]
        case ast.Attribute(attr="fileno"):
            return ["fileno"]
        case ast.Call(func=function, args=[ast.Constant(value=int()), *_]) if _opens(function):
            return ["open() on a descriptor"]
        case ast.keyword(arg="file", value=ast.Constant(value=int())):
            return ["open() on a descriptor"]
        case ast.Call(func=function) if dotted(function, names) in _TERMINAL_NAMES:
            return [dotted(function, names)]
    return []


def _opens(function: ast.expr) -> bool:
    return dotted(function, {}).endswith(("open", "FileIO"))
