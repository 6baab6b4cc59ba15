"""How much of a fresh process a Python program needs for each case."""

import ast
import re
import sys
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from grader.domain.submission import Source
from grader.languages.python.entry_points import imported
from grader.languages.python.outline import aliases
from grader.languages.python.syntax import dotted, nodes

# These reach the real terminal, around the streams that the warm lane stands in for.
_TERMINAL_MODULES = {"curses", "ctypes", "getpass", "multiprocessing", "select", "selectors", "subprocess", "termios"}
_TERMINAL_NAMES = {"os.read", "os.write", "os.fdopen", "os.dup", "os.dup2", "os.fork", "os.isatty"}
# These keep no state that a program could change by ordinary use. Any other import means a fork for each case.
_STATELESS = {
    *("__future__", "abc", "argparse", "array", "bisect", "collections", "copy", "dataclasses", "enum", "functools"),
    *("heapq", "io", "itertools", "json", "math", "operator", "os", "pathlib", "queue", "random", "re", "string"),
    *("sys", "textwrap", "time", "traceback", "typing"),
}
_HARMLESS = {
    "sys": {"argv", "exit", "stdin", "stdout", "stderr", "maxsize", "setrecursionlimit", "version_info", "platform"},
    "os": {"path", "linesep", "sep", "name", "getcwd", "listdir"},
}
# A generator or coroutine that is freed half way runs its `finally`. A stream's subclass is closed when it is freed.
_FINALIZERS = re.compile(r"__del__|weakref|yield|await|def (?:close|flush)")
_MOST_PRELOADED = 50
_SOURCES_OF_CHANCE = {"random", "secrets", "numpy", "pandas", "scipy", "sklearn"}
_WAYS_TO_A_CLASS = {"type", "__class__", "__base__", "__bases__", "__mro__", "mro", "__func__"}
_REFLECTION = {"eval", "exec", "setattr", "delattr", "vars", "globals", "__import__", "__builtins__"}


@dataclass(frozen=True)
class WarmNeeds:
    fork: bool
    """Whether a case could change Python's own state for the next, as `math.pi = 3` does."""
    cold: str | None
    """What it uses that the warm lane cannot imitate at all."""
    imports: tuple[str, ...]
    """The library modules to load once, before the first case."""
    finalizers: bool
    """Whether code of the program's own may run when its objects are freed."""

    @property
    def chance(self) -> bool:
        return not _SOURCES_OF_CHANCE.isdisjoint(self.imports)


def assess(sources: Sequence[Source], own: set[str], installed: Set[str] = frozenset()) -> WarmNeeds:
    """`own` holds the names of the student's modules, which are loaded afresh for each case.

    `installed` holds those of the assignment's libraries. Loading numpy takes as long as a hundred cases do.
    """
    modules = {name.partition(".")[0] for source in sources for name in imported(source)} - own
    fork, cold = bool(modules - _STATELESS), sorted(modules & _TERMINAL_MODULES)
    for source in sources:
        names = _library_names(source, modules)
        bases = {id(node.value) for node in nodes(source.text) if isinstance(node, ast.Attribute)}
        fork |= any(name.endswith(".*") and name[:-2] in _HARMLESS for name in imported(source))
        for node in nodes(source.text):
            cold += _reaches_terminal(node, names)
            if isinstance(node, ast.Name | ast.Attribute):
                fork |= _leaves_state(node, names, is_base=id(node) in bases)
    fork = fork or _may_mark_a_librarys_object(sources, modules)
    finalizers = any(_FINALIZERS.search(source.text) for source in sources)
    of_libraries = {name for source in sources for name in _parts_used(source, modules & installed)}
    imports = (*sorted(modules & sys.stdlib_module_names), *sorted(of_libraries)[:_MOST_PRELOADED])
    return WarmNeeds(fork, cold[0] if cold else None, imports, finalizers)


def _library_names(source: Source, modules: Set[str]) -> dict[str, str]:
    """The names that a file imports from these modules, each with what it stands for."""
    return {name: full for name, full in aliases(source).items() if full.partition(".")[0] in modules}


def _parts_used(source: Source, libraries: Set[str]) -> Iterator[str]:
    """Names that may be modules. A library loads some of its parts only when asked, as for `np.linalg.det`."""
    if not libraries:
        return
    names = aliases(source)
    holders = (dotted(node.value, names) for node in nodes(source.text) if isinstance(node, ast.Attribute))
    yield from (name for name in (*imported(source), *holders) if name.partition(".")[0] in libraries)


def _reaches_terminal(node: ast.AST, names: dict[str, str]) -> list[str]:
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


def _leaves_state(node: ast.Name | ast.Attribute, names: dict[str, str], *, is_base: bool) -> bool:
    """`names` are the imported ones. A node `is_base` if a dot follows it: a module passed on may be changed."""
    root = dotted(node, {}).partition(".")[0]
    if root not in names:
        return root in _REFLECTION
    module, _, member = dotted(node, names).partition(".")
    if not member:
        return not is_base
    if module in _HARMLESS and member.partition(".")[0] not in _HARMLESS[module]:
        return True
    return isinstance(node, ast.Attribute) and (not isinstance(node.ctx, ast.Load) or node.attr == "__dict__")


def _may_mark_a_librarys_object(sources: Sequence[Source], modules: Set[str]) -> bool:
    """As by `def mark(kind): kind.seen = True` in one file, and `mark(Counter)` in another."""
    if not modules or not any(_sets_an_attribute(node) for source in sources for node in nodes(source.text)):
        return False
    return any(_holds_a_librarys_object(source, _library_names(source, modules)) for source in sources)


def _sets_an_attribute(node: ast.AST) -> bool:
    """Of something other than `self`, so that the source does not show whose it is."""
    is_set = isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
    return is_set and dotted(node, {}).rpartition(".")[0] != "self"


def _holds_a_librarys_object(source: Source, names: dict[str, str]) -> bool:
    """Whether a variable could come to hold a library's class or function, as by `mark(Counter)` or `type(tally)`.

    One that is only called, indexed or followed by a dot is in no variable.
    """
    every = nodes(source.text)
    used_up = {id(node.func) for node in every if isinstance(node, ast.Call)}
    used_up |= {id(node.value) for node in every if isinstance(node, ast.Attribute | ast.Subscript)}
    for node in (node for node in every if isinstance(node, ast.Name | ast.Attribute)):
        path = dotted(node, {}).split(".")
        if path[-1] in _WAYS_TO_A_CLASS or (path[0] in names and id(node) not in used_up):
            return True
    return False
