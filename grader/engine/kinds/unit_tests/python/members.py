"""The classes, functions and variables of a Python file of tests."""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate

from grader.engine.kinds.unit_tests.recipe import Member
from grader.engine.languages.python.syntax import Function, parse

_HOOK = re.compile(r"(?i)set_?up|tear_?down|async|pytest|load_tests|__")


def members(text: str) -> list[Member]:
    tree = parse(text)
    return list(_Lines(text).members_in(tree.body, "")) if tree else []


class _Lines:
    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._starts = [0, *accumulate(len(line.encode()) + 1 for line in self._lines)]

    def members_in(self, statements: list[ast.stmt], owner: str) -> Iterator[Member]:
        for at, node in enumerate(statements):
            # Whole lines are cut, so one that shares its line with another statement is no member.
            shares_its_end = at + 1 < len(statements) and statements[at + 1].lineno == node.end_lineno
            name, indent = _name_of(node), self._lines[node.lineno - 1][: node.col_offset]
            if name and not indent.strip() and not shares_its_end:
                first, last = self._with_its_comments(node)
                decorators = " ".join(map(ast.unparse, getattr(node, "decorator_list", ())))
                hook = bool(_HOOK.match(name)) or "autouse" in decorators
                yield Member(owner + name, self._starts[first], self._starts[last + 1] - 1, f"{indent}pass", hook)
            if isinstance(node, ast.ClassDef):
                yield from self.members_in(node.body, f"{owner}{name}.")
            elif isinstance(node, ast.If):
                yield from self.members_in(node.body + node.orelse, owner)

    def _with_its_comments(self, node: ast.stmt) -> tuple[int, int]:
        """The indices of its first and last lines. Comments above it are its own, and so are indented ones below."""
        first = min(one.lineno for one in (node, *getattr(node, "decorator_list", ()))) - 1
        while first and self._comment_depth(first - 1) == node.col_offset:
            first -= 1
        last = (node.end_lineno or node.lineno) - 1
        for index in range(last + 1, len(self._lines)):
            if self._comment_depth(index) > node.col_offset:
                last = index
            elif self._lines[index].strip():
                break
        return first, last

    def _comment_depth(self, index: int) -> int:
        """The column at which a line's comment starts, or -1 if the line is more than a comment."""
        line = self._lines[index]
        return line.index("#") if line.lstrip().startswith("#") else -1


def _name_of(node: ast.stmt) -> str:
    if isinstance(node, Function | ast.ClassDef):
        return node.name
    match node:
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name
    return ""
