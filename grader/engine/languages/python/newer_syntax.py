"""Reading source that only a newer Python can parse, for its imports, its classes and the source rules."""

import ast
import marshal
import subprocess
from functools import cache
from typing import Any

from grader.engine.languages.parsing import CANARY, LONGEST_WAIT, SUMMARIES, remembered
from grader.engine.languages.python import interpreters


def parse(text: str) -> ast.Module | None:
    """The tree as the newer Python parses it. None if none is installed, or if it cannot parse the text either."""
    if not interpreters.newer():
        return None
    written = _written_tree(text)
    if not written:
        return None
    try:
        tree: ast.Module = _rebuilt(marshal.loads(written))
    except (ValueError, EOFError, RecursionError):
        return None
    return tree


@remembered(SUMMARIES)
def _written_tree(text: str) -> bytes:
    python = interpreters.newer()
    assert python
    command = [python.executable, "-I", "-S", str(CANARY), "python-tree"]
    try:
        done = subprocess.run(command, input=text.encode(), capture_output=True, timeout=LONGEST_WAIT, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return b""
    return b"" if done.returncode else done.stdout


def _rebuilt(value: Any) -> Any:
    """Rebuilds the tree that canary.py wrote.

    A node comes as its kind, its fields and its place: ("Name", {"id": "x", ...}, {"lineno": 1, ...}).
    """
    if isinstance(value, list):
        return [_rebuilt(item) for item in value]
    if not isinstance(value, tuple):
        return value
    kind, fields, place = value
    node_class = _node_class(kind, tuple(fields))
    # The constructor would object to the fields that it does not know.
    node = node_class.__new__(node_class)
    vars(node).update({name: _rebuilt(field) for name, field in fields.items()}, **place)
    return node


@cache
def _node_class(kind: str, fields: tuple[str, ...]) -> type[ast.AST]:
    return getattr(ast, kind, None) or type(kind, (ast.AST,), {"_fields": fields})
