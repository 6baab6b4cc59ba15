"""Running a file statement by statement: a notebook, or a file that is loaded for the sake of its definitions.

A script among a student's functions is their own trial, like a Java main, and may not block them. So when it reads or
exits, that statement is given up. Of those after it only the definitions are run, and their errors pass in silence:

    def double(n): ...
    n = int(input())            is stopped
    print(double(n))            is passed over
    def triple(n): ...          is run

In a notebook each cell begins afresh, and one that fails does not stop the later ones.

Every statement keeps its line. It is only wrapped, as `if __script__.goes_on: with __script__: statement`.
"""

import _ast as ast
import os
import sys

from .keyboard import Keyboard
from .stops import FIRST_LINE_OF_A_NOTEBOOK, ScriptsStopped, Stopped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import CodeType
    from typing import Any

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_compiled: "dict[tuple[str, str], CodeType]" = {}


class Script:
    """One run of a wrapped file. The file's statements know this object as `__script__`."""

    Stopped = Stopped
    on_crash: "Callable[[BaseException], None] | None" = None
    """Called for a cell that fails after it has read the case's input. Such a cell is the program, and no trial."""

    def __init__(self, text: str, path: str) -> None:
        self.is_a_notebook = text.startswith(FIRST_LINE_OF_A_NOTEBOOK)
        if (text, path) not in _compiled:
            _compiled[text, path] = _wrapped(text, path, self.is_a_notebook)
        self._code, self._may_be_stopped = _compiled[text, path], ScriptsStopped.now
        self.failures: list[tuple[int, Exception]] = []
        """The exceptions that the cells raised, each with the number of its cell."""
        self.begin(0)

    def run(self, names: "dict[str, Any]") -> None:
        names["__script__"] = self
        if self.is_a_notebook:
            names.setdefault("display", print)
        before, Keyboard.stops_readers = Keyboard.stops_readers, self._may_be_stopped
        try:
            exec(self._code, names)
        finally:
            Keyboard.stops_readers = before

    def begin(self, cell: int) -> None:
        self.goes_on = self.defines = True
        self._cell, self._input_read = cell, _input_read()

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: "BaseException | None", trace: object) -> bool:
        """Decides what follows from a statement's error. Returns True if the error goes no further."""
        if self._may_be_stopped and isinstance(error, Stopped | SystemExit):
            self.goes_on = False
            return True
        if not isinstance(error, Exception) or isinstance(error, MemoryError):
            return False
        if not self.goes_on:
            return True
        if self.is_a_notebook:
            self._cell_failed(error)
        return self.is_a_notebook

    def _cell_failed(self, error: Exception) -> None:
        """Records the error and gives up the rest of the cell.

        Jupyter brings modules of its own, so the cell does go on after an import that fails.
        """
        self.failures.append((self._cell, error))
        if not isinstance(error, ModuleNotFoundError):
            self.goes_on = self.defines = False
        if Script.on_crash and not self._may_be_stopped and _input_read() != self._input_read:
            Script.on_crash(error)
        else:
            sys.stderr.write(f"Cell {self._cell} failed with {type(error).__name__}: {error}\n")


def _input_read() -> tuple[int, int]:
    """A value that changes with each read of standard input, from the keyboard or from a file."""
    try:
        return Keyboard.reads, os.lseek(0, 0, os.SEEK_CUR)
    except OSError:
        return Keyboard.reads, 0


def _wrapped(text: str, path: str, is_a_notebook: bool) -> "CodeType":
    """Compiles a file with each top-level statement wrapped, as this module's header shows."""
    tree: Any = compile(text, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    if "except" in text:
        _let_a_stop_through(tree)
    lines = enumerate(text.split("\n") if is_a_notebook else [], 1)
    cells = [(number, line) for number, line in lines if line.startswith(FIRST_LINE_OF_A_NOTEBOOK)]
    own = {node.name for node in tree.body if isinstance(node, _DEFINITIONS)}
    statements, tree.body = tree.body, []
    for at, node in enumerate(statements):
        while cells and cells[0][0] < node.lineno:
            cell = int(cells.pop(0)[1].removeprefix(FIRST_LINE_OF_A_NOTEBOOK).partition("]")[0])
            tree.body.append(_statement_at(node, f"__script__.begin({cell})"))
        is_the_docstring = not at and isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_the_docstring or getattr(node, "module", "") == "__future__":
            tree.body.append(node)
            continue
        condition = "defines" if _defines(node, own) else "goes_on"
        wrapper = _statement_at(node, f"if __script__.{condition}:\n with __script__: pass")
        wrapper.body[0].body = [node]
        tree.body.append(wrapper)
    code: CodeType = compile(tree, path, "exec", dont_inherit=True)
    return code


def _defines(node: "Any", own: set[str]) -> bool:
    """Whether a statement counts as a definition, and so still runs after a script was stopped.

    An assignment does, unless it hands the program's `own` functions a variable, which may have been left unset.
    """
    if isinstance(node, ast.Assign | ast.AnnAssign):
        calls = (one for one in _walk(node) if isinstance(one, ast.Call) and getattr(one.func, "id", "") in own)
        return not any(isinstance(part, ast.Name) for call in calls for one in call.args for part in _walk(one))
    if isinstance(node, ast.If | ast.Try):
        return all(_defines(inner, own) for inner in node.body)
    return isinstance(node, (*_DEFINITIONS, ast.Import, ast.ImportFrom))


def _let_a_stop_through(tree: "Any") -> None:
    """Keeps each bare `except:` from catching Stopped. A loop that asks again after one would never end."""
    for node in [node for node in _walk(tree) if isinstance(node, ast.Try)]:
        if any(not one.type or getattr(one.type, "id", "") == "BaseException" for one in node.handlers):
            raising_again = _statement_at(node.handlers[0], "try: pass\nexcept __script__.Stopped: raise")
            node.handlers.insert(0, raising_again.handlers[0])


def _statement_at(place: "Any", code: str) -> "Any":
    """Parses the one statement in `code`, as if it stood on the first line of `place`."""
    tree: Any = compile(code, "", "exec", ast.PyCF_ONLY_AST)
    for node in _walk(tree.body[0]):
        if hasattr(node, "lineno"):
            node.lineno = node.end_lineno = place.lineno
            node.col_offset = node.end_col_offset = 0
    return tree.body[0]


def _walk(root: "Any") -> "Iterator[Any]":
    """Yields a node and all below it, as ast.walk does.

    That module takes longer to import than most programs to run.
    """
    nodes = [root]
    for node in nodes:
        yield node
        for value in vars(node).values():
            nodes += (one for one in (value if isinstance(value, list) else [value]) if isinstance(one, ast.AST))
