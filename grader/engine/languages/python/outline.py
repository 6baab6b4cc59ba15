"""What Python source does, read from its parse tree."""

import ast
import builtins
import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from io import TextIOBase

from grader.base.values.submission import Source
from grader.engine.languages.protocol import Method, Outline, Use
from grader.engine.languages.python.entry_points import Modules
from grader.engine.languages.python.syntax import (
    Function,
    bound_by,
    children,
    declarations,
    dotted,
    imports_of,
    nodes,
    parse,
)
from grader.engine.languages.recursion import CallSite, recursive_calls

_SYNTAX: dict[type[ast.AST], tuple[str, ...]] = {
    ast.Dict: ("dicts",),
    ast.DictComp: ("dicts", "comprehensions"),
    ast.Set: ("sets",),
    ast.SetComp: ("sets", "comprehensions"),
    ast.ListComp: ("comprehensions",),
    ast.GeneratorExp: ("comprehensions",),
    ast.Lambda: ("lambdas",),
    ast.ClassDef: ("classes",),
    ast.Global: ("global",),
    ast.While: ("while-loops",),
    ast.For: ("for-loops",),
    ast.AsyncFor: ("for-loops",),
    ast.Break: ("break",),
    ast.Continue: ("continue",),
    ast.Try: ("try",),
    ast.TryStar: ("try",),
    ast.Match: ("switch",),
}
_BUILT_IN_TYPES = {"dict": "dicts", "set": "sets", "frozenset": "sets"}
_LIBRARY_NAMES = {name for owner in (builtins, math, str, list, dict, set, deque, TextIOBase) for name in dir(owner)}
_READS_ARGUMENTS = ("sys.argv", "argparse", "fileinput", "optparse")
_ANONYMOUS_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_DEEPEST_SCOPE, _MOST_WILDCARDS = 60, 30
_Functions = dict[str, dict[str, Function]]
"""The student's functions by their name, and then by their class, or "" for none."""


@dataclass(eq=False)
class _Namespace:
    """One scope of a file.

    `names` maps each name bound here to the full name of an import, to its definition, or to None.
    """

    outer: "_Namespace | None" = None
    node: ast.AST | None = None
    function: "Function | None" = None
    owner: str = ""
    depth: int = 0
    names: "dict[str, str | _Namespace | None]" = field(default_factory=dict)

    def enter(self, node: ast.AST) -> "_Namespace":
        function = node if isinstance(node, Function) else self.function
        return _Namespace(
            self, node, function, node.name if isinstance(node, ast.ClassDef) else self.owner, self.depth + 1
        )

    def holder(self, name: str) -> "_Namespace | None":
        """The scope that binds the name. A class's names are out of sight of its methods."""
        scope: _Namespace | None = self
        while scope:
            in_sight = scope is self or not isinstance(scope.node, ast.ClassDef)
            if in_sight and name in scope.names:
                return scope
            scope = scope.outer
        return None


def aliases(source: Source) -> dict[str, str]:
    """The full name behind each name that an import brings in."""
    imports = (node for node in nodes(source.text) if isinstance(node, ast.Import | ast.ImportFrom))
    return {name: full.lstrip(".") for node in imports for name, full in bound_by(node).items()}


def outline(sources: Sequence[Source]) -> Outline:
    modules = Modules(sources[0], sources)
    files = [_PythonFile(source, modules) for source in sources]
    own: _Functions = {}
    for file in files:
        for (owner, name), function in file.functions.items():
            own.setdefault(name, {}).setdefault(owner, function)
    calls: list[CallSite] = []
    uses = [use for file in files for use in file.uses(own, calls)]
    methods = (
        Method(".".join(name), partial(_shape, function), file.source.path, function.lineno)
        for file in files
        for name, function in file.functions.items()
    )
    unread = tuple(file.source.path for file in files if not file.whole)
    return Outline((*uses, *recursive_calls(calls)), tuple(methods), unread)


def _shape(function: Function) -> object:
    """A function's tree without its docstring and its line numbers, for comparing it with the starter's."""
    body = function.body[1:] if ast.get_docstring(function) is not None else function.body
    try:
        return [ast.dump(node) for node in (*function.decorator_list, function.args, *body)]
    except RecursionError:
        return None


class _PythonFile:
    """Walks one file to learn its scopes, and then gives its names their full form.

    After `from math import sqrt as root`, the call `root(2)` is a use of math.sqrt, unless a parameter hides that name.
    """

    def __init__(self, source: Source, modules: Modules) -> None:
        self.source, self._modules = source, modules
        self.functions: dict[tuple[str, str], Function] = {}
        self._plain: list[Use] = []
        self._loads: list[tuple[ast.expr, _Namespace]] = []
        self._called: set[ast.expr] = set()
        stars = [name[:-1] for name in declarations(source.text).imports if name.endswith(".*")][:_MOST_WILDCARDS]
        self._wildcards = [prefix for prefix in stars if not self._is_own(prefix[:-1] or ".")]
        self._own_wildcard = self._wildcards != stars
        tree = parse(source.text)
        self.whole = tree is not None
        pending: list[tuple[ast.AST, _Namespace]] = [(tree, _Namespace())] if tree else []
        while pending:
            node, scope = pending.pop()
            if scope.depth > _DEEPEST_SCOPE:
                self.whole = False
            # Annotations and docstrings do nothing.
            elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
                inner = self._visit(node, scope)
                idle = (getattr(node, "annotation", None), getattr(node, "returns", None))
                pending += [(child, inner) for child in reversed(children(node)) if child not in idle]

    def _is_own(self, name: str) -> bool:
        return name.startswith(".") or bool(self._modules.find(name, self.source))

    def _visit(self, node: ast.AST, scope: _Namespace) -> _Namespace:
        """Records what one node uses and binds. Returns the scope of its children."""
        path, line = self.source.path, getattr(node, "lineno", 0)
        self._plain += [Use("construct", name, path, line) for name in _SYNTAX.get(type(node), ())]
        match node:
            case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                self._loads.append((node, scope))
            case ast.Name(id=name) | ast.arg(arg=name):
                scope.names.setdefault(name, None)
            case ast.Constant(value=str(text)):
                self._plain.append(Use("string", text, path, line))
            case ast.Call() | ast.Import() | ast.ImportFrom():
                self._plain += [Use("import", name, path, line) for name in imports_of(node) if not self._is_own(name)]
                if isinstance(node, ast.Call):
                    self._called.add(node.func)
                else:
                    scope.names |= bound_by(node)
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Name(id=other)):
                # Another name for a module or a function, as in `system = sys`.
                holder = scope.holder(other)
                if holder and isinstance(holder.names[other], str):
                    scope.names[name] = holder.names[other]
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                scope.names[node.name] = inner = scope.enter(node)
                if isinstance(node, Function):
                    # A second definition replaces the first.
                    self.functions[getattr(scope.node, "name", ""), node.name] = node
                return inner
        return scope.enter(node) if isinstance(node, _ANONYMOUS_SCOPES) else scope

    def uses(self, own: _Functions, calls: list[CallSite]) -> Iterator[Use]:
        """Yields the file's uses, and adds the calls between the student's `own` functions to `calls`."""
        yield from self._plain
        path = self.source.path
        for node, scope in self._loads:
            root, dot, rest = dotted(node, {}).partition(".")
            holder = scope.holder(root)
            meaning = holder.names[root] if holder else None
            name = root + dot + rest
            if isinstance(meaning, str):
                name = (meaning + dot + rest).removeprefix("builtins.")
            last, line, called = name.rpartition(".")[2], node.end_lineno or node.lineno, node in self._called
            from_own_wildcard = root in own and self._own_wildcard
            unbound = not holder and root != "?" and not from_own_wildcard
            from_library = isinstance(meaning, str) and not self._is_own(meaning)
            if unbound or from_library:
                yield from self._library_use(name, line, imported=not unbound)
                continue
            callee = _callee(name, meaning, scope, own.get(last, {}))
            if not callee:
                if called and dot:
                    yield Use("call", f"?.{last}", path, line)
                continue
            # A function that is only named, as in `show = print_board`, is as good as called.
            if callee is not scope.function:
                yield Use("call", name, path, line, own=last in _LIBRARY_NAMES)
            receiver_known = not dot or meaning or name in (f"self.{last}", f"cls.{last}")
            # On an object of unknown class, the name must be one that no other method has.
            only_of_its_name = len(own[last]) == 1 and last not in _LIBRARY_NAMES and not _on_super(node)
            if called and (receiver_known or only_of_its_name):
                calls.append((scope.function, callee, path, line))

    def _library_use(self, name: str, line: int, *, imported: bool) -> Iterator[Use]:
        path = self.source.path
        guesses = () if imported else tuple(prefix + name for prefix in self._wildcards)
        if name in _BUILT_IN_TYPES:
            yield Use("construct", _BUILT_IN_TYPES[name], path, line, detail=name)
        if any(full.startswith(_READS_ARGUMENTS) for full in (name, *guesses)):
            yield Use("arguments", name, path, line)
        # Nothing tells a class from a function here.
        yield Use("call", name, path, line, guesses)
        yield Use("type", name, path, line, guesses)


def _on_super(node: ast.expr) -> bool:
    receiver = node.value if isinstance(node, ast.Attribute) else None
    return isinstance(receiver, ast.Call) and dotted(receiver.func, {}) == "super"


def _callee(
    name: str, meaning: "str | _Namespace | None", scope: _Namespace, options: dict[str, Function]
) -> Function | None:
    """Which of the student's functions a name stands for. `options` holds those of its name, by their classes."""
    *receiver, _ = name.split(".")
    if isinstance(meaning, _Namespace) and not receiver:
        return meaning.node if isinstance(meaning.node, Function) else None
    if isinstance(meaning, str) or not (receiver or scope.holder(name)):
        return options.get(receiver[-1] if receiver else "") or options.get("")
    if not receiver:
        return None
    owner = scope.owner if receiver in (["self"], ["cls"]) else receiver[-1]
    # On an object of unknown class, the caller itself is the last guess.
    methods = (function for owner, function in options.items() if owner and function is not scope.function)
    return options.get(owner) or next(methods, None) or (options.get(scope.owner) if scope.owner else None)
