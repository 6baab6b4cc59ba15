"""Setting aside the parts of a test file that do not compile against a student's classes, so that the rest can run.

Say that the student's Basket has no `total()`. javac refuses the whole file, for the two tests that call it. The body
of each is replaced by one that fails with javac's message, and the other tests are judged as usual. A helper or a
set-up method is treated alike, and so fails the tests that come to it.

An error outside any body, as in a field's type, takes that declaration out. What used it has errors in the next round.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tree_sitter import Node

from grader.base.values.submission import Source
from grader.engine.languages.java.compiler import JavacError
from grader.engine.languages.java.syntax import TYPES, line, parse, parts, replaced, text

_MOST_ERRORS_QUOTED = 2
# To take out one of these would change what the other tests check.
_STEERS_TESTS = re.compile(r"@(?:[\w.]+\.)?(?:Before|After|Rule|ClassRule|RegisterExtension)")


@dataclass(frozen=True)
class Excused:
    """A test file with some parts set aside.

    `source` is None once nothing of the file can run. `lost` holds the errors for which something was taken out.
    """

    source: Source | None
    lost: tuple[str, ...] = ()


def excuse(test: Source, errors: Sequence[JavacError], lost: Sequence[str]) -> Excused:
    """Sets aside the parts of a test file that have these errors.

    `lost` holds the errors of earlier rounds. The first of them is quoted before the others, as their likely cause.
    """
    root = parse(test.text)
    blamed: dict[Node, list[JavacError]] = {}
    for error in errors:
        member = _member_at(root, error.line) if root else None
        if member is None:
            return Excused(None, (*lost, error.text))
        blamed.setdefault(member, []).append(error)
    code, now_lost = test.text.encode(), list(lost)
    for member in sorted(blamed, key=lambda member: -member.start_byte):
        said = [error.text for error in blamed[member]]
        body = member.child_by_field_name("body")
        has_a_body = member.type in ("method_declaration", "constructor_declaration")
        if has_a_body and body and _is_to_blame(body, blamed[member]):
            message = "\n".join([*dict.fromkeys([*lost[:1], *said])][:_MOST_ERRORS_QUOTED])
            code = replaced(code, body, f"{{ throw grader.UnitTests.doesNotCompile({_literal(message)}); }}")
        elif _can_be_taken_out(member):
            code = replaced(code, member)
            if not _is_a_wildcard_import(member):
                now_lost.append(said[0])
        else:
            return Excused(None, (*lost, said[0]))
    return Excused(replace(test, text=code.decode()), tuple(now_lost))


def _member_at(root: Node, number: int) -> Node | None:
    """The innermost import, field, method or nested class that holds the line. None for a top-level class's heading."""
    found, holder = None, root
    while True:
        member = next((node for node in _members(holder) if line(node) <= number <= node.end_point[0] + 1), None)
        if member is None:
            return found
        if member.type not in TYPES:
            return member
        found = None if holder == root else member
        holder = member


def _members(holder: Node) -> Iterator[Node]:
    for node in parts(holder.child_by_field_name("body") or holder):
        yield from parts(node) if node.type == "enum_body_declarations" else [node]


def _is_to_blame(body: Node, errors: Sequence[JavacError]) -> bool:
    """Whether the errors lie in a method's body, so that replacing it may mend them.

    One on its first line may be the heading's. That shows in the next round, when the body is already a stand-in.
    """
    is_a_stand_in = text(body).startswith("{ throw grader.")
    return not is_a_stand_in and all(error.line >= line(body) for error in errors)


def _can_be_taken_out(member: Node) -> bool:
    if member.type in TYPES or member.type == "import_declaration":
        return True
    return member.type in ("method_declaration", "field_declaration") and not _STEERS_TESTS.search(text(member))


def _is_a_wildcard_import(member: Node) -> bool:
    """Whether this imports a whole package, which may be missing only because the student's classes lie elsewhere."""
    return member.type == "import_declaration" and "*" in text(member)


def _literal(message: str) -> str:
    return '"' + re.sub(r'["\\\x00-\x1f]', lambda found: f"\\{ord(found[0]):03o}", message[:2000]) + '"'
