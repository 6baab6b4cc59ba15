"""The classes, methods and fields of a Java file of tests."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from grader.engine.kinds.unit_tests.recipe import Member
from grader.engine.languages.java.syntax import TYPES, name_of, parse, text, unescaped

_HOOK = re.compile(r"@(?:[\w.]+\.)?(?:Before|After|Rule|ClassRule|RegisterExtension|Parameter|Override)")
_HOOKS_BY_NAME = ("setUp", "tearDown", "suite", "main")


def members(source: str) -> list[Member]:
    """What a file defines.

    One with Unicode escapes gets no members, since a syntax tree's offsets are those of the text without them.
    """
    root = parse(source)
    return list(_members_in(root, "")) if root and unescaped(source) == source else []


def _members_in(holder: Node, owner: str) -> Iterator[Member]:
    nodes = holder.named_children
    for at, node in enumerate(nodes):
        name = _name(node)
        if not name:
            continue
        first = last = at
        while first and _is_a_comment(nodes[first - 1]) and not _trails(nodes, first - 1):
            first -= 1
        if at + 1 < len(nodes) and _trails(nodes, at + 1):
            last += 1
        modifiers = " ".join(text(child) for child in node.children if child.type == "modifiers")
        hook = name in _HOOKS_BY_NAME or bool(_HOOK.search(modifiers))
        yield Member(owner + name, nodes[first].start_byte, nodes[last].end_byte, hook=hook)
        body = node.child_by_field_name("body")
        if node.type in TYPES and body:
            yield from _members_in(body, f"{owner}{name}.")


def _name(node: Node) -> str:
    if node.type in TYPES or node.type == "method_declaration":
        return name_of(node)
    declarators = node.children_by_field_name("declarator") if node.type == "field_declaration" else []
    return name_of(declarators[0]) if len(declarators) == 1 else ""


def _is_a_comment(node: Node) -> bool:
    return node.type.endswith("comment")


def _trails(nodes: list[Node], at: int) -> bool:
    """Whether this is a comment on the last line of the node before it."""
    return at > 0 and _is_a_comment(nodes[at]) and nodes[at].start_point[0] == nodes[at - 1].end_point[0]
