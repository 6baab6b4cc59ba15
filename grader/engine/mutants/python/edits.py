"""The single edits of a Python file."""

import ast
import builtins
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise

from grader.base.values.edit import Edit
from grader.base.values.submission import Source
from grader.engine.languages.python.syntax import Function, bound_by, children, dotted, nodes, parse
from grader.engine.mutants.editing import (
    ARITHMETIC,
    COMPARISONS,
    EditKind,
    Editor,
    Rivals,
    Span,
    is_constant,
    nearest_first,
)

_ARITHMETIC: Rivals = {
    **ARITHMETIC,
    "*": ("+", "/ // - **"),
    "/": ("* //", "% -"),
    "//": ("/ %", "*"),
    "%": ("//", "/"),
    "**": ("*", ""),
    "^": ("&", "| **"),
}
_UPDATES: Rivals = {
    f"{sign}=": (
        " ".join(f"{other}=" for other in ("", *often.split())),
        " ".join(f"{other}=" for other in seldom.split()),
    )
    for sign, (often, seldom) in _ARITHMETIC.items()
}
_OPPOSITE_TESTS = {"in": "not in", "not in": "in", "is": "is not", "is not": "is"}
_OPPOSITE_CALLS = (
    *(("min", "max"), ("any", "all"), ("lower", "upper"), ("floor", "ceil")),
    *(("append", "extend"), ("startswith", "endswith"), ("keys", "values"), ("find", "rfind")),
)
_RIVAL_CALLS = {one: other for pair in _OPPOSITE_CALLS for one, other in (pair, pair[::-1])}
_SIGNS: dict[type, str] = {
    **{ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.BitXor: "^"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
}
_OTHER_TYPE = {"int": "float", "float": "int"}
_DROPPED = (ast.Expr, ast.Assign, ast.AugAssign, ast.Return, ast.Raise, ast.Break, ast.Continue, ast.Delete)
_BINDS_TIGHTLY = (ast.Name, ast.Call, ast.Attribute, ast.Subscript)
# Between two operands there are only the operator, brackets, comments and layout.
_OPERATOR = re.compile(rb"#[^\n]*|(not\s+in|is\s+not|[a-z]+|[-+*/%<>=!&|^@]+)")
_MOST_NODES, _MOST_NAMES = 20_000, 200

Located = ast.expr | ast.stmt


def edits(source: Source) -> list[tuple[EditKind, Edit]]:
    tree = parse(source.text)
    if not tree:
        return []
    finder = _PythonEditFinder(Editor(source), _defined(source))
    finder.walk(tree)
    return finder.editor.edits()


def constants(source: Source) -> int:
    count = 0
    for node in nodes(source.text):
        match node:
            case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]) if type(sign) in _SIGNS:
                count += is_constant(ast.unparse(left), _SIGNS[type(sign)], ast.unparse(right))
    return count


class _PythonEditFinder:
    def __init__(self, editor: Editor, defined: Sequence[str]) -> None:
        self.editor, self._defined = editor, defined

    def walk(self, tree: ast.Module) -> None:
        """Without recursion, since a tree may be very deep. Each node goes with the variables of its function."""
        pending: list[tuple[ast.AST, list[str]]] = [(tree, _variables(tree))]
        for _ in range(_MOST_NODES):
            if not pending:
                return
            node, variables = pending.pop()
            if isinstance(node, Function):
                variables = _variables(node)
            if isinstance(node, ast.JoinedStr) and not self._is_placed_rightly(node):
                continue
            if isinstance(node, ast.stmt):
                self._statement(node)
            elif isinstance(node, ast.expr):
                self._expression(node, variables)
            pending += [(child, variables) for child in _behaviour(node)]

    def _statement(self, node: ast.stmt) -> None:
        editor, span = self.editor, self._span(node)
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, _DROPPED) and not is_docstring:
            editor.drop(span, "pass")
        match node:
            case ast.AugAssign():
                editor.operator(EditKind.OPERATOR, self._between(node.target, node.value), _UPDATES)
                if isinstance(node.op, ast.Add) and isinstance(node.value, _BINDS_TIGHTLY):
                    editor.replace(EditKind.RARE, self._span(node.value), f"[{self._operand(node.value)}]")
            case ast.Assign(targets=[ast.Name() | ast.Attribute() | ast.Subscript() as target]):
                editor.replace(EditKind.RARE, self._between(target, node.value), "+=")
                self._off_by_one(EditKind.RARE, node.value)
                if isinstance(node.value, ast.Name | ast.Attribute | ast.Subscript):
                    editor.swap(EditKind.RARE, self._span(target), self._span(node.value))
            case ast.Return(value=ast.expr() as value):
                self._off_by_one(EditKind.RARE, value)
            case ast.Break():
                editor.replace(EditKind.OPERATOR, span, "continue")
            case ast.Continue():
                editor.replace(EditKind.OPERATOR, span, "break")
            case ast.If():
                self._negate(node.test)
                self._keyword(node, {"if": ("elif", "while"), "elif": ("if",)})
            case ast.While():
                self._keyword(node, {"while": ("if",)})
        if isinstance(node, ast.If | ast.For | ast.While):
            self._move_out(node)

    def _expression(self, node: ast.expr, variables: Sequence[str]) -> None:
        editor, span = self.editor, self._span(node)
        match node:
            case ast.Compare():
                self._comparison(node)
            case ast.BinOp():
                self._arithmetic(node)
            case ast.BoolOp():
                self._logic(node)
            case ast.UnaryOp(op=ast.Not() | ast.USub()):
                editor.replace(EditKind.OPERATOR, span, self._operand(node.operand))
            case ast.IfExp():
                self._negate(node.test)
            case ast.Constant(value=bool() as truth):
                editor.replace(EditKind.CONSTANT, span, str(not truth))
            case ast.Constant(value=int() | float() as number) if number < 1e30:
                editor.number(span, number)
            case ast.Name() if node.id in variables and isinstance(node.ctx, ast.Load):
                editor.name(span, nearest_first(node.id, variables))
            case ast.Name() if node.id not in self._defined and not hasattr(builtins, node.id):
                for meant in get_close_matches(node.id, self._defined[:_MOST_NAMES], n=2):
                    editor.replace(EditKind.RARE, span, meant)
            case ast.Call():
                self._call(node)
            case ast.Slice():
                for bound in filter(None, (node.lower, node.upper)):
                    self._off_by_one(EditKind.BOUND, bound)
            case ast.Subscript():
                self._off_by_one(EditKind.RARE, node.slice)
            case ast.Tuple(elts=[first, second]):
                editor.swap(EditKind.RARE, self._span(first), self._span(second))

    def _comparison(self, node: ast.Compare) -> None:
        for left, right in pairwise([node.left, *node.comparators]):
            sign = self._between(left, right)
            opposite = _OPPOSITE_TESTS.get(" ".join(self.editor.text(sign).split()))
            if opposite:
                self.editor.replace(EditKind.COMPARISON, sign, opposite)
            else:
                self.editor.operator(EditKind.COMPARISON, sign, COMPARISONS)
                self._off_by_one(EditKind.RARE, right)

    def _arithmetic(self, node: ast.BinOp) -> None:
        self.editor.operator(EditKind.OPERATOR, self._between(node.left, node.right), _ARITHMETIC)
        self.editor.swap(EditKind.RARE, self._span(node.left), self._span(node.right))
        for kept in (node.left, node.right):
            self.editor.replace(EditKind.RARE, self._span(node), self._operand(kept))

    def _logic(self, node: ast.BoolOp) -> None:
        is_and = isinstance(node.op, ast.And)
        for left, right in pairwise(node.values):
            self.editor.replace(EditKind.OPERATOR, self._between(left, right), "or" if is_and else "and")
        for part in node.values:
            self.editor.replace(EditKind.CONDITION, self._span(part), str(is_and))

    def _call(self, node: ast.Call) -> None:
        editor, function = self.editor, self._span(node.func)
        name = dotted(node.func, {}).rpartition(".")[2]
        if name in _RIVAL_CALLS and editor.text(function).endswith(name):
            editor.replace(EditKind.OPERATOR, Span(function.end - len(name), function.end), _RIVAL_CALLS[name])
        if name in _OTHER_TYPE:
            editor.replace(EditKind.RARE, function, _OTHER_TYPE[name])
        for argument in node.args:
            self._off_by_one(EditKind.BOUND if name == "range" else EditKind.RARE, argument)
        for first, second in pairwise(node.args):
            editor.swap(EditKind.NAME, self._span(first), self._span(second))
        if len(node.args) == 1 and isinstance(node.func, ast.Name):
            editor.replace(EditKind.RARE, self._span(node), self._operand(node.args[0]))

    def _negate(self, test: ast.expr) -> None:
        """Comparisons and their combinations have edits of their own."""
        if isinstance(test, _BINDS_TIGHTLY):
            self.editor.replace(EditKind.CONDITION, self._span(test), f"not {self._operand(test)}")

    def _off_by_one(self, kind: EditKind, node: ast.expr) -> None:
        """A number, or a sum that ends in one, is already changed as a constant."""
        is_a_sum = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)
        if is_a_sum and isinstance(getattr(node, "right", None), ast.Constant):
            return
        if isinstance(node, (*_BINDS_TIGHTLY, ast.BinOp)):
            self.editor.off_by_one(kind, self._span(node))

    def _keyword(self, node: ast.stmt, rivals: dict[str, tuple[str, ...]]) -> None:
        start = self._span(node).start
        for word, others in rivals.items():
            if self.editor.code.startswith(word.encode(), start):
                for other in others:
                    self.editor.replace(EditKind.RARE, Span(start, start + len(word)), other)

    def _move_out(self, block: ast.If | ast.For | ast.While) -> None:
        """The last line of a block may belong after it, as a `return` that is indented with its loop does."""
        last = (block.orelse or block.body)[-1]
        starts = self.editor.line_starts
        indent = Span(starts[last.lineno - 1], self._span(last).start)
        outer = self.editor.text(Span(starts[block.lineno - 1], self._span(block).start))
        if last.lineno == last.end_lineno and self.editor.text(indent).isspace():
            self.editor.replace(EditKind.RARE, indent, outer, "indent it less")

    def _span(self, node: Located) -> Span:
        starts = self.editor.line_starts
        assert node.end_lineno is not None and node.end_col_offset is not None
        return Span(starts[node.lineno - 1] + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset)

    def _between(self, left: Located, right: Located) -> Span:
        """The tree has no place for an operator, so it is sought in the text between the operands."""
        start, end = self._span(left).end, self._span(right).start
        found = (match for match in _OPERATOR.finditer(self.editor.code, start, end) if match[1])
        return next((Span(*match.span()) for match in found), Span(start, start))

    def _operand(self, node: ast.expr) -> str:
        """Its text, in brackets unless it means the same anywhere."""
        text = self.editor.text(self._span(node))
        return text if isinstance(node, (*_BINDS_TIGHTLY, ast.Constant)) else f"({text})"

    def _is_placed_rightly(self, string: ast.JoinedStr) -> bool:
        """Before Python 3.12, the parser misplaces what is inside some f-strings."""
        names = [node for node in ast.walk(string) if isinstance(node, ast.Name)]
        if not names or string.lineno != string.end_lineno:
            return False
        spans = [self._span(name) for name in names]
        return [self.editor.code[start:end] for start, end in spans] == [name.id.encode() for name in names]


def _behaviour(node: ast.AST) -> list[ast.AST]:
    """Its children, without type annotations and the test that guards a program's start."""
    left_alone = [getattr(node, field, None) for field in ("annotation", "returns", "format_spec")]
    return [child for child in children(node) if child not in left_alone and not _guards_the_start(child)]


def _guards_the_start(node: ast.AST) -> bool:
    return isinstance(node, ast.Compare) and dotted(node.left, {}) == "__name__"


def _defined(source: Source) -> list[str]:
    """Every name that the file gives a meaning, anywhere. One that it uses besides is probably misspelt."""
    names: list[str] = []
    for node in nodes(source.text):
        match node:
            case (
                ast.Name(id=name, ctx=ast.Store())
                | ast.arg(arg=name)
                | ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
            ):
                names.append(name)
            case ast.Import() | ast.ImportFrom():
                names += bound_by(node)
    return list(dict.fromkeys(names))


def _variables(scope: ast.Module | Function) -> list[str]:
    """Its parameters and the names that it assigns to, in the order of the text."""
    places: list[tuple[int, int, str]] = []
    for node in _inside(scope):
        if isinstance(node, ast.arg) and node.arg not in ("self", "cls"):
            places.append((node.lineno, node.col_offset, node.arg))
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id != "_":
            places.append((node.lineno, node.col_offset, node.id))
    return list(dict.fromkeys(name for _, _, name in sorted(places)))


def _inside(scope: ast.AST) -> Iterator[ast.AST]:
    pending = children(scope)
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, Function | ast.ClassDef):
            pending += children(node)
