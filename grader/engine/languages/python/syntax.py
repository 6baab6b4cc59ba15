"""A Python file's parse tree, and what it declares."""

import ast
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from grader.engine.languages.parsing import SUMMARIES, TREES, remembered, safe_to_parse
from grader.engine.languages.python import newer_syntax

Function = ast.FunctionDef | ast.AsyncFunctionDef
_LONGEST_STUB, _LONGEST_NAME = 4, 20


@dataclass(frozen=True)
class DeclaredFunction:
    """A function, with "" for its `owner`, or a method. A `stub` has no code yet."""

    owner: str
    name: str
    parameters: int
    stub: bool


@dataclass(frozen=True)
class PythonDeclarations:
    """The declarations of one file.

    `imports` holds dotted names, with the dots of a relative import; `from a import b` gives both a and a.b. A file
    `acts` when running it does more than define things. A `broken` one could not be parsed.
    """

    imports: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    members: tuple[DeclaredFunction, ...] = ()
    acts: bool = False
    empty: bool = False
    broken: bool = True


@remembered(SUMMARIES)
def is_safe_to_parse(text: str) -> bool:
    return safe_to_parse("python", text)


@remembered(TREES)
def _parsed(text: str) -> tuple[ast.Module | None, bool]:
    """The tree, and whether it took a newer Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text) if is_safe_to_parse(text) else None, False
    except SyntaxError:
        tree = newer_syntax.parse(text)
        return tree, tree is not None
    except (ValueError, RecursionError, MemoryError):
        return None, False


def parse(text: str) -> ast.Module | None:
    """A file's tree, or None if it has a syntax error or is too costly to parse."""
    return _parsed(text)[0]


def is_newer(text: str) -> bool:
    """Whether the grader's Python cannot parse the text, and a newer one that is installed can."""
    return _parsed(text)[1]


@remembered(TREES)
def nodes(text: str) -> tuple[ast.AST, ...]:
    """Every node of a file's tree, breadth first."""
    tree = parse(text)
    if not tree:
        return ()
    found: list[ast.AST] = [tree]
    for node in found:
        found += children(node)
    return tuple(found)


def children(node: ast.AST) -> list[ast.AST]:
    """A node's children, as ast.iter_child_nodes gives them but quicker, and without the markers Load and Store."""
    found: list[ast.AST] = []
    for name in node._fields:
        value = getattr(node, name, None)
        if isinstance(value, list):
            found += [item for item in value if isinstance(item, ast.AST)]
        elif isinstance(value, ast.AST) and name != "ctx":
            found.append(value)
    return found


def dotted(node: ast.AST, names: dict[str, str]) -> str:
    """An expression as a dotted name such as `a.b.c`, with `a` resolved through `names`.

    "?" stands for anything that is not a name.
    """
    parts: list[str] = []
    while isinstance(node, ast.Attribute) and len(parts) < _LONGEST_NAME:
        parts.append(node.attr)
        node = node.value
    root = names.get(node.id, node.id) if isinstance(node, ast.Name) else "?"
    return ".".join([root, *reversed(parts)]).removeprefix("builtins.")


def imports_of(node: ast.AST) -> list[str]:
    """The dotted names that a node imports, be it a statement or a call of `__import__` or `import_module`."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        module = "." * node.level + (node.module or "")
        prefix = f"{module}." if node.module else module
        return [module, *(prefix + alias.name for alias in node.names)]
    if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
        first = node.args[0]
        loads = dotted(node.func, {}).rpartition(".")[2] in ("__import__", "import_module")
        return [first.value] if loads and isinstance(first.value, str) else []
    return []


def bound_by(node: ast.Import | ast.ImportFrom) -> dict[str, str]:
    """The full name behind each name that an import brings in."""
    if isinstance(node, ast.ImportFrom):
        return {alias.asname or alias.name: full for alias, full in zip(node.names, imports_of(node)[1:], strict=True)}
    tops = ((alias, alias.name.partition(".")[0]) for alias in node.names)
    return {alias.asname or top: alias.name if alias.asname else top for alias, top in tops}


@remembered(SUMMARIES)
def declarations(text: str) -> PythonDeclarations:
    tree = parse(text)
    if not tree:
        return PythonDeclarations()
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    return PythonDeclarations(
        tuple(dict.fromkeys(name for node in nodes(text) for name in imports_of(node))),
        tuple(node.name for node in classes),
        (*_members("", tree.body), *(member for node in classes for member in _members(node.name, node.body))),
        acts=any(map(_acts, tree.body)),
        empty=not tree.body,
        broken=False,
    )


def _members(owner: str, body: list[ast.stmt]) -> Iterator[DeclaredFunction]:
    for node in body:
        if isinstance(node, Function):
            count = sum(arg.arg not in ("self", "cls") for arg in node.args.args)
            yield DeclaredFunction(owner, node.name, count, _is_stub(node.body))


def _acts(statement: ast.stmt) -> bool:
    if isinstance(statement, Function | ast.ClassDef):
        return False
    called = {dotted(node.func, {}) for node in ast.walk(statement) if isinstance(node, ast.Call)}
    # A library may well compute a constant.
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        called &= {"main", "input"}
    return bool(called)


def _is_stub(statements: list[ast.stmt]) -> bool:
    """Whether a function's body only raises, or names nothing but variables of its own."""
    if len(statements) > _LONGEST_STUB:
        return False
    kept = (statement for statement in statements if not isinstance(statement, ast.Raise))
    names = [node for statement in kept for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return {name.id for name in names} <= {name.id for name in names if isinstance(name.ctx, ast.Store)}
