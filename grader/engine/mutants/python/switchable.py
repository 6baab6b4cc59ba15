"""Many edits of a Python file in one: a stub that runs whatever text the case brings."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from grader.base.values.edit import Edit
from grader.base.values.submission import Source
from grader.engine.languages.python.syntax import parse
from grader.engine.mutants.switchable import SWITCH_FILE, Switchable

_STUB = f"exec(compile(open({SWITCH_FILE!r}, encoding='utf-8').read(), __file__, 'exec'))"
# A runtime holds the texts of all its cases at once.
_MOST_CHARACTERS = 200_000


def switchable(source: Source, edits: Sequence[Edit]) -> Switchable:
    """Holds the first of the `edits`, as many as fit.

    The file's own code stays in sight under `if 0:`, since the build reads from it what the program imports and uses.
    """
    tree = parse(source.text)
    assert tree
    in_sight = [node for node in tree.body if getattr(node, "module", None) != "__future__"]
    never = ast.If(ast.Constant(0), in_sight, [])
    held = edits[: 1 + _MOST_CHARACTERS // len(source.text)]
    return Switchable(
        replace(source, text=f"{ast.unparse(never)}\n{_STUB}\n"),
        dict.fromkeys(held, range(0)),
        lambda edit, steps: (edit.applied(source) if edit else source).text,
    )
