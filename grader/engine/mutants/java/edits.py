"""The single edits of a Java file. The tree knows few types, so some of them will not compile."""

import re
from itertools import islice, pairwise

from tree_sitter import Node

from grader.base.values.edit import Edit
from grader.base.values.submission import Source
from grader.engine.languages.java.syntax import Body, Scope, body, name_of, parts, text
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

_LOGIC: Rivals = {"&&": ("||", ""), "||": ("&&", "")}
_STEPS: Rivals = {"++": ("--", ""), "--": ("++", "")}
_UPDATES: Rivals = {
    "=": ("", "+="),
    **{
        f"{sign}=": (f"= {often}=", " ".join(f"{other}=" for other in seldom.split()))
        for sign, (often, seldom) in ARITHMETIC.items()
    },
}
_OPPOSITE_CALLS = (
    *(("min", "max"), ("floor", "ceil"), ("toLowerCase", "toUpperCase"), ("startsWith", "endsWith")),
    *(("indexOf", "lastIndexOf"), ("equals", "equalsIgnoreCase"), ("print", "println")),
    *(("addFirst", "addLast"), ("removeFirst", "removeLast"), ("MIN_VALUE", "MAX_VALUE")),
)
_RIVAL_MEMBERS = {one: other for pair in _OPPOSITE_CALLS for one, other in (pair, pair[::-1])}
_DROPPED = ("expression_statement", "return_statement", "throw_statement", "break_statement", "continue_statement")
_BINDS_TIGHTLY = ("identifier", "method_invocation", "field_access", "array_access")
_NUMBERS = ("int", "long", "short", "byte", "double", "float", "Integer", "Long", "Double")
_LITERAL = re.compile(r"(?P<whole>0|[1-9]\d{0,18})(?P<long>[lL]?)|(?P<real>\d*\.\d*)(?P<size>[fFdD]?)")
_MOST_OPERANDS = 30


def edits(source: Source) -> list[tuple[EditKind, Edit]]:
    tree, editor = placed_body(source), Editor(source)
    finder = _JavaEditFinder(editor, tree)
    for kind, nodes in tree.nodes.items():
        for node, scope in nodes:
            finder.visit(kind, node, scope)
    return editor.edits()


def constants(source: Source) -> int:
    operations = (_operation(node) for node, _ in placed_body(source).of("binary_expression"))
    return sum(is_constant(*("".join(text(part).split()) for part in operation)) for operation in operations)


def placed_body(source: Source) -> Body:
    """Parsing turns an escape into its character, which would move all that follows. So escapes are disguised."""
    return body(re.sub(r"\\(?=u+00[0-7])", "_", source.text))


def span(node: Node) -> Span:
    return Span(node.start_byte, node.end_byte)


class _JavaEditFinder:
    def __init__(self, editor: Editor, tree: Body) -> None:
        self._editor = editor
        named = (node for nodes in tree.nodes.values() for node, _ in nodes)
        labels = (node.child_by_field_name(field) for node in named for field in ("name", "field"))
        self._not_variables = {label.start_byte for label in labels if label}

    def visit(self, kind: str, node: Node, scope: Scope) -> None:
        editor = self._editor
        if kind in _DROPPED:
            editor.drop(span(node), "{}")
        match kind:
            case "binary_expression":
                self._binary(node, scope)
            case "assignment_expression":
                target, sign, value = _operation(node)
                if value.type in ("identifier", "field_access", "array_access"):
                    editor.swap(EditKind.RARE, span(target), span(value))
                editor.operator(EditKind.OPERATOR, span(sign), _UPDATES)
                self._off_by_one(EditKind.RARE, value, scope)
            case "update_expression":
                for child in node.children:
                    editor.operator(EditKind.OPERATOR, span(child), _STEPS)
            case "unary_expression":
                editor.replace(EditKind.OPERATOR, span(node), self._source(parts(node)[-1]))
            case "decimal_integer_literal" | "decimal_floating_point_literal":
                self._number(node)
            case "true" | "false":
                editor.replace(EditKind.CONSTANT, span(node), "false" if kind == "true" else "true")
            case "identifier":
                self._variable(node, scope)
            case "method_invocation":
                self._call(node, scope)
            case "field_access":
                self._member(node.child_by_field_name("field"))
            case "array_access" | "dimensions_expr" | "return_statement" | "variable_declarator":
                for value in parts(node)[-1:]:
                    self._off_by_one(EditKind.BOUND if kind == "dimensions_expr" else EditKind.RARE, value, scope)
            case "if_statement" | "ternary_expression":
                self._branch(node)
            case "while_statement":
                editor.replace(EditKind.RARE, span(node.children[0]), "if")
            case "break_statement":
                editor.replace(EditKind.OPERATOR, span(node.children[0]), "continue")
            case "continue_statement":
                editor.replace(EditKind.OPERATOR, span(node.children[0]), "break")
            case "switch_block_statement_group":
                self._switch_case(node)
            case "integral_type" if text(node) == "int":
                for wider in ("long", "double"):
                    editor.replace(EditKind.OTHER_CONSTANT, span(node), wider)

    def _binary(self, node: Node, scope: Scope) -> None:
        editor = self._editor
        left, sign, right = _operation(node)
        if sign.type in _LOGIC:
            editor.operator(EditKind.OPERATOR, span(sign), _LOGIC)
            for part in (left, right):
                editor.replace(EditKind.CONDITION, span(part), "true" if sign.type == "&&" else "false")
        elif sign.type in ("==", "!=") and (_is_text(left, scope) or _is_text(right, scope)):
            editor.replace(EditKind.COMPARISON, span(sign), "!=" if sign.type == "==" else "==")
            negation = "!" if sign.type == "!=" else ""
            editor.replace(EditKind.RARE, span(node), f"{negation}{self._source(left)}.equals({self._source(right)})")
        elif sign.type in COMPARISONS:
            editor.operator(EditKind.COMPARISON, span(sign), COMPARISONS)
            self._off_by_one(EditKind.RARE, right, scope)
        elif not _is_text(node, scope):
            editor.operator(EditKind.OPERATOR, span(sign), ARITHMETIC)
            editor.swap(EditKind.RARE, span(left), span(right))
            for kept in (left, right):
                editor.replace(EditKind.RARE, span(node), self._source(kept))
            if sign.type == "/":
                editor.replace(EditKind.RARE, span(left), f"(double) {self._source(left)}")

    def _number(self, node: Node) -> None:
        literal = _LITERAL.fullmatch(text(node).replace("_", ""))
        if literal and literal["whole"]:
            self._editor.number(span(node), int(literal["whole"]), literal["long"])
        elif literal:
            self._editor.number(span(node), float(literal["real"]), literal["size"])

    def _variable(self, node: Node, scope: Scope) -> None:
        """It may be mistaken for another of its type, in its own method or else among the fields."""
        name = text(node)
        written = scope.type_of(name)
        if written is None or node.start_byte in self._not_variables:
            return
        visible = dict.fromkeys(other for outer in scope.outwards() for other in outer.variables)
        alike = [other for other in visible if scope.type_of(other) == written]
        self._editor.name(span(node), nearest_first(name, alike))

    def _call(self, node: Node, scope: Scope) -> None:
        self._member(node.child_by_field_name("name"))
        arguments = parts(node.child_by_field_name("arguments"))
        for argument in arguments:
            self._off_by_one(EditKind.BOUND if name_of(node) == "substring" else EditKind.RARE, argument, scope)
        for first, second in pairwise(arguments):
            self._editor.swap(EditKind.NAME, span(first), span(second))

    def _member(self, name: Node | None) -> None:
        if name and text(name) in _RIVAL_MEMBERS:
            is_layout = text(name).startswith("print")
            self._editor.replace(
                EditKind.RARE if is_layout else EditKind.OPERATOR, span(name), _RIVAL_MEMBERS[text(name)]
            )

    def _branch(self, node: Node) -> None:
        condition = node.child_by_field_name("condition")
        if condition and condition.type == "parenthesized_expression":
            condition = next(iter(parts(condition)), None)
        # Comparisons and their combinations have edits of their own.
        if condition and condition.type in _BINDS_TIGHTLY:
            self._editor.replace(EditKind.CONDITION, span(condition), f"!{self._source(condition)}")
        if node.type == "if_statement":
            for other in ("else if", "while"):
                self._editor.replace(EditKind.RARE, span(node.children[0]), other)

    def _switch_case(self, node: Node) -> None:
        last = parts(node)[-1]
        if last.type == "break_statement":
            self._editor.drop(span(last), "{}")
        elif last.type == "expression_statement":
            self._editor.replace(EditKind.RARE, span(last), f"{self._source(last)} break;", "add a break")

    def _off_by_one(self, edit_kind: EditKind, node: Node, scope: Scope) -> None:
        """A number, or a sum that ends in one, is already changed as a constant."""
        if node.type == "binary_expression":
            _, sign, right = _operation(node)
            ends_in_a_number = sign.type in "+-" and right.type.endswith("literal")
            could_be = sign.type in ARITHMETIC and not ends_in_a_number and not _is_text(node, scope)
        elif node.type == "identifier":
            could_be = scope.type_of(text(node)) in _NUMBERS and node.start_byte not in self._not_variables
        else:
            could_be = node.type in _BINDS_TIGHTLY
        if could_be:
            self._editor.off_by_one(edit_kind, span(node))

    def _source(self, node: Node) -> str:
        return self._editor.text(span(node))


def _operation(node: Node) -> tuple[Node, Node, Node]:
    left, sign, right = (node.child_by_field_name(field) for field in ("left", "operator", "right"))
    assert left and sign and right
    return left, sign, right


def _is_text(node: Node, scope: Scope) -> bool:
    """Whether it is plainly a string, or a sum that has one in it."""
    operands = [node]
    for operand in islice(operands, _MOST_OPERANDS):
        if operand.type == "string_literal":
            return True
        if operand.type == "identifier" and scope.type_of(text(operand)) == "String":
            return True
        if operand.type == "binary_expression" and _operation(operand)[1].type == "+":
            operands += parts(operand)
    return False
