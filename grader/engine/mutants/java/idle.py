"""A Java program that does no work, made from the model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tree_sitter import Node

from grader.base.values.submission import Source
from grader.engine.languages.java.syntax import Body, body, has_modifier, name_of, parts, text, unescaped

_ZEROS = {"boolean": "false", **dict.fromkeys(("int", "long", "short", "byte", "char", "double", "float"), "0")}


def hollowed(source: Source) -> Source:
    """Its methods return nothing, 0, false or null, and its constructors and fields keep nothing of what they get."""
    code = unescaped(source.text).encode()
    kept, done = [], 0
    for start, end, new in sorted(_replacements(body(source.text))):
        if start >= done:
            kept += [code[done:start], new.encode()]
            done = end
    return replace(source, text=b"".join([*kept, code[done:]]).decode())


def _replacements(code: Body) -> Iterator[tuple[int, int, str]]:
    """The first byte and the end of each stretch that does some work, and what takes its place."""
    for method, _ in code.of("method_declaration"):
        block = method.child_by_field_name("body")
        if block:
            is_void = text(method.child_by_field_name("type")) == "void"
            yield block.start_byte, block.end_byte, "{}" if is_void else f"{{ return {_zero(method)}; }}"
    for constructor, _ in code.of("constructor_declaration", "compact_constructor_declaration"):
        block = constructor.child_by_field_name("body")
        if block:
            yield block.start_byte, block.end_byte, f"{{ {_least_that_compiles(constructor, block)} }}"
    for field, _ in code.of("field_declaration", "constant_declaration"):
        for variable in field.children_by_field_name("declarator"):
            value = variable.child_by_field_name("value")
            if value:
                yield value.start_byte, value.end_byte, _zero(field, variable)
    for record, _ in code.of("record_declaration"):
        block = record.child_by_field_name("body")
        if block and not any(member.type.endswith("constructor_declaration") for member in parts(block)):
            forgetful = f"{{ public {name_of(record)} {{ {_zeroing(_components(record), '')} }}"
            yield block.start_byte, block.start_byte + 1, forgetful


def _zero(declaration: Node, variable: Node | None = None) -> str:
    is_an_array = (variable or declaration).child_by_field_name("dimensions") is not None
    return "null" if is_an_array else _ZEROS.get(text(declaration.child_by_field_name("type")), "null")


def _least_that_compiles(constructor: Node, block: Node) -> str:
    """Its call of another constructor, and a value for each final field that it must set."""
    call = "".join(text(node) for node in parts(block) if node.type == "explicit_constructor_invocation")
    members = constructor.parent
    if call.startswith("this") or members is None or members.parent is None:
        return call
    if members.parent.type == "record_declaration":
        is_compact = constructor.type == "compact_constructor_declaration"
        return _zeroing(_components(members.parent), "" if is_compact else "this.")
    fields = [node for node in parts(members) if node.type == "field_declaration" and not has_modifier(node, "static")]
    finals = [(one, variable) for one in fields for variable in one.children_by_field_name("declarator")]
    unset = [pair for pair in finals if has_modifier(pair[0], "final") and not pair[1].child_by_field_name("value")]
    return call + _zeroing(unset, "this.")


def _components(record: Node) -> list[tuple[Node, Node]]:
    return [(node, node) for node in parts(record.child_by_field_name("parameters"))]


def _zeroing(variables: Sequence[tuple[Node, Node]], prefix: str) -> str:
    """Each variable comes after its declaration, which has its type."""
    return " ".join(f"{prefix}{name_of(variable)} = {_zero(typed, variable)};" for typed, variable in variables)
