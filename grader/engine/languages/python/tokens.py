"""Python source as tokens, for telling how alike two programs are.

The tokens are the nodes of the parse tree, each before its children, so quotes and brackets make no difference:
`total += len(word)` reads as AugAssign, <name>, Add, Call, len, <name>.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from grader.base.values.submission import Source
from grader.base.values.token import OWN_NAME, Token, Unit
from grader.engine.languages.python import syntax

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_PASSED_OVER = (ast.expr_context, ast.Import, ast.ImportFrom)
_WRAPPERS = (ast.Module, ast.Expr, ast.arguments)
_TYPE_HINTS = ("annotation", "returns")
_DEFINITION_START = re.compile(r"^(?=def |class |if __name__)", re.MULTILINE)
_MOST_PIECES = 50
_BUILT_IN_METHODS = frozenset(name for kind in (str, list, dict, set) for name in dir(kind))


class _Names:
    """Which of a program's names its author chose."""

    def __init__(self, trees: Sequence[ast.Module], own_modules: set[str]) -> None:
        self._variables, self._members = set(own_modules), set[str]()
        self._imported: dict[str, str] = {}
        self._called: set[ast.AST] = set()
        for tree in trees:
            for node in ast.walk(tree):
                self._note(node)

    def _note(self, node: ast.AST) -> None:
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                self._variables.add(name)
                self._members.add(name)
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
                self._variables.add(name)
                self._members.add(name)
            case ast.Attribute(attr=name, ctx=ast.Store()):
                self._members.add(name)
            case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
                self._variables.add(name)
            case ast.Call(func=called):
                self._called.add(called)
            case ast.alias(name=name, asname=str(alias)):
                self._imported[alias] = name

    def variable(self, name: str) -> str:
        name = self._imported.get(name, name)
        return OWN_NAME if name in self._variables else name

    def attribute(self, node: ast.Attribute) -> str:
        """The token for an attribute. A variable that is called `count` does not make `word.count()` the author's."""
        receiver = node.value.id if isinstance(node.value, ast.Name) else ""
        of_a_module = bool(receiver) and self.variable(receiver) != OWN_NAME
        of_a_built_in = node in self._called and node.attr in _BUILT_IN_METHODS and receiver != "self"
        if of_a_module or of_a_built_in or node.attr not in self._members:
            return f".{node.attr}"
        return f".{OWN_NAME}"


def tokens(sources: Sequence[Source]) -> list[list[Unit] | None]:
    files = [list(_trees(source.text)) for source in sources]
    own_modules = {part for source in sources for part in PurePosixPath(source.path).with_suffix("").parts}
    names = _Names([tree for trees in files for tree in trees], own_modules)
    return [[unit for tree in trees for unit in _units(tree, names)] if trees else None for trees in files]


def _trees(text: str) -> Iterator[ast.Module]:
    """The file's tree or, since one slip should not hide a whole file, those of the definitions that can be parsed."""
    whole = syntax.parse(text)
    if whole:
        yield whole
        return
    lines_before = 0
    for piece in _DEFINITION_START.split(text, _MOST_PIECES):
        tree = syntax.parse("\n" * lines_before + piece)
        if tree and tree.body:
            yield tree
        lines_before += piece.count("\n")


def _units(tree: ast.Module, names: _Names) -> list[Unit]:
    units: list[Unit] = [[]]
    pending: list[tuple[ast.AST, int, Unit]] = [(tree, 1, units[0])]
    while pending:
        node, line, unit = pending.pop()
        if isinstance(node, _PASSED_OVER) or _is_a_docstring(node):
            continue
        if isinstance(node, _DEFINITIONS):
            unit = []
            units.append(unit)
        line = getattr(node, "lineno", line)
        if not isinstance(node, _WRAPPERS):
            unit.append(Token(_text(node, names), line))
        hints = [getattr(node, field, None) for field in _TYPE_HINTS]
        children = [child for child in ast.iter_child_nodes(node) if child not in hints]
        pending += ((child, line, unit) for child in reversed(children))
    return [unit for unit in units if unit]


def _is_a_docstring(node: ast.AST) -> bool:
    """Whether the node is a docstring, or any other constant that stands alone as a comment does."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _text(node: ast.AST, names: _Names) -> str:
    match node:
        case ast.Name(id=name):
            return names.variable(name)
        case ast.Attribute():
            return names.attribute(node)
        case ast.Constant(value=int(number)):
            return hex(number)  # Python refuses to write a very long number in decimal.
        case ast.Constant(value=value):
            return ascii(value)
        case ast.AnnAssign():
            return "Assign"
    return type(node).__name__
