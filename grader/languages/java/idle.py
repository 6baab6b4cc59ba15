"""A Java program that does no work, for an audit to grade."""

from dataclasses import replace

from grader.domain.submission import Source
from grader.languages.java.edits import placed_body
from grader.languages.java.syntax import text

_EMPTY_BODIES = {
    "void": "{}",
    "boolean": "{ return false; }",
    **dict.fromkeys(("int", "long", "short", "byte", "char", "double", "float"), "{ return 0; }"),
}


def hollowed(source: Source) -> Source:
    """Constructors stay, since final fields need them."""
    code, kept, done = source.text.encode(), [], 0
    for method, _ in placed_body(source).of("method_declaration"):
        block = method.child_by_field_name("body")
        if block and block.start_byte >= done:
            empty = _EMPTY_BODIES.get(text(method.child_by_field_name("type")), "{ return null; }")
            kept += [code[done : block.start_byte], empty.encode()]
            done = block.end_byte
    return replace(source, text=b"".join([*kept, code[done:]]).decode())
