"""Java source as tokens, for telling how alike two programs are."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tree_sitter import Node

from grader.base.values.submission import Source
from grader.base.values.token import OWN_NAME, Token, Unit
from grader.engine.languages.java import syntax

_UNITS = syntax.ROUTINES | syntax.TYPES | {"field_declaration"}
_VARIABLES = frozenset(
    {"variable_declarator", "formal_parameter", "catch_formal_parameter", "resource", "enhanced_for_statement"}
)
_MEMBER_OF = {"method_invocation": "name", "field_access": "field"}
_PASSED_OVER = frozenset({"line_comment", "block_comment", "package_declaration", "import_declaration", "{", "}"})
_NAMES = frozenset({"identifier", "type_identifier"})


@dataclass
class _Declared:
    """The names that a program declares. `types_of` gives the written types of the variables of each name."""

    types: set[str] = field(default_factory=set)
    members: set[str] = field(default_factory=set)
    types_of: dict[str, set[str]] = field(default_factory=dict)


def tokens(sources: Sequence[Source]) -> list[list[Unit] | None]:
    roots = [syntax.parse(source.text) for source in sources]
    declared = _Declared()
    for root in filter(None, roots):
        _declare(root, declared)
    return [_units(root, declared) if root else None for root in roots]


def _declare(root: Node, declared: _Declared) -> None:
    pending = [(root, root)]
    while pending:
        node, parent = pending.pop()
        pending += ((child, node) for child in node.named_children)
        if node.type in syntax.TYPES:
            declared.types.add(syntax.name_of(node))
        elif node.type == "type_parameter":
            declared.types.add(syntax.text(node.named_children[0]))
        elif node.type in ("method_declaration", "enum_constant"):
            declared.members.add(syntax.name_of(node))
        elif node.type in _VARIABLES:
            written = node.child_by_field_name("type") or parent.child_by_field_name("type")
            declared.types_of.setdefault(syntax.name_of(node), set()).add(syntax.dotted(written))
            # A parameter may be a record's component, which is read as a member.
            if parent.type in ("field_declaration", "constant_declaration", "formal_parameters"):
                declared.members.add(syntax.name_of(node))


def _units(root: Node, declared: _Declared) -> list[Unit]:
    units: list[Unit] = [[]]
    pending = [(root, root, units[0])]
    while pending:
        node, parent, unit = pending.pop()
        if node.type in _PASSED_OVER or node.is_missing:
            continue
        if node.type in _UNITS:
            unit = []
            units.append(unit)
        if node.type in _NAMES and _is_own(node, parent, declared):
            unit.append(Token(OWN_NAME, syntax.line(node)))
        elif node.child_count and node.type != "string_literal":
            pending += ((child, node, unit) for child in reversed(node.children))
        else:
            unit.append(Token(syntax.text(node), syntax.line(node)))
    return [unit for unit in units if unit]


def _is_own(node: Node, parent: Node, declared: _Declared) -> bool:
    """Whether the author chose this name. `length` is theirs in `int length`, and the library's in `word.length()`."""
    name = syntax.text(node)
    if parent.type in _MEMBER_OF and parent.child_by_field_name(_MEMBER_OF[parent.type]) == node:
        return name in declared.members and not _is_of_the_library(parent.child_by_field_name("object"), declared)
    if node.type == "type_identifier":
        return name in declared.types
    is_declared = name in declared.types or name in declared.members or name in declared.types_of
    return is_declared or not name[:1].isupper()


def _is_of_the_library(receiver: Node | None, declared: _Declared) -> bool:
    """Whether a receiver is plainly the library's, as `Math`, `System.out` or a variable of the type `Scanner` is."""
    first, *rest = syntax.dotted(receiver).split(".")
    if first in ("", "this", "super") or first in declared.types:
        return False
    if first in declared.types_of:
        return not rest and declared.types_of[first].isdisjoint({"var", *declared.types})
    return first[0].isupper()
