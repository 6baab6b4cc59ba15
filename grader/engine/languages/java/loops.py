"""The loops of a Java file, and what their form tells about whether they end."""

import re

from tree_sitter import Node

from grader.base.values.submission import Source
from grader.engine.languages.java.syntax import LOOPS, body, line, name_of, parts, tokens
from grader.engine.languages.loops import Loop

_READING = {"readLine", "nextLine", "next", "nextInt", "nextLong", "nextDouble", "nextFloat", "nextBoolean"}
_CHANGING = {"=", "+=", "-=", "*=", "/=", "%=", "++", "--"}
_GROWING = {"add", "push", "offer", "append"}
_COMPARISON = re.compile(r"(?:\( )?(\w+) (<=?|>=?|!=(?= 0 [)]$)) [^&|]+")


def loops(source: Source) -> list[Loop]:
    code = body(source.text)
    methods = (node for node, _ in code.of("method_declaration"))
    reading = _READING | {name_of(method) for method in methods if not _READING.isdisjoint(tokens(method))}
    return [
        Loop(
            line(node),
            node.end_point[0] + 1,
            bounded=node.type == "enhanced_for_statement" or _counts_to_an_end(node),
            reads=not reading.isdisjoint(tokens(node)),
        )
        for node, _ in code.of(*LOOPS)
    ]


def _spelt(node: Node | None) -> str:
    """A node's text with one space between tokens, however it was laid out."""
    return " ".join(tokens(node)) if node else ""


def _counts_to_an_end(loop: Node) -> bool:
    """Whether a counter bounds the loop.

    A loop on `i < n` is bounded if every round has `i++`, and nothing else changes `i` or `n`.
    """
    condition = _COMPARISON.fullmatch(_spelt(loop.child_by_field_name("condition")))
    if not condition:
        return False
    counter, sign = condition.groups()
    inside = loop.child_by_field_name("body")
    updates = loop.children_by_field_name("update")
    words = " ; ".join(map(_spelt, (*updates, inside))).split()
    if _changes(words, set(condition[0].split())) != 1 or ("size" in condition[0] and _GROWING & set(words)):
        return False
    every_round = updates if "continue" in words else [*updates, *parts(inside)]
    step = r"\+" if sign.startswith("<") else "-"
    forms = [rf"{counter} {step}{step}", rf"{step}{step} {counter}", rf"{counter} {step}= [1-9]\d*"]
    if sign == "!=":
        forms.clear()  # A counter can step over 0, but division cannot.
    if sign in (">", "!="):
        forms.append(rf"{counter} /= (?:[2-9]|[1-9]\d+)")
    return any(re.fullmatch(rf"(?:{'|'.join(forms)})(?: ;)?", _spelt(node)) for node in every_round)


def _changes(words: list[str], names: set[str]) -> int:
    """How often these tokens change a variable of one of the names."""
    variables = {name for name in names if name.isidentifier()}
    count = 0
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if word in variables and (after in _CHANGING or before in ("++", "--")):
            count += 1
    return count
