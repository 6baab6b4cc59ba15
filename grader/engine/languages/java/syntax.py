"""A Java file's parse tree. Nothing here recurses or asks a node for its parent, since a tree may be very deep."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from grader.engine.languages.parsing import SUMMARIES, TREES, remembered, safe_to_parse

TYPES = frozenset(f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type"))
ROUTINES = frozenset({"method_declaration", "constructor_declaration"})
_VARIABLES = frozenset(
    {"local_variable_declaration", "field_declaration", "formal_parameter", "resource", "enhanced_for_statement"}
)
LOOPS = ("while_statement", "do_statement", "for_statement", "enhanced_for_statement")
_JAVA = Language(tree_sitter_java.language())
_ESCAPE = re.compile(r"\\\\|\\u{1,9}(00[0-7][0-9a-fA-F])")
_DEEPEST_SCOPE, _LONGEST_NAME, _MOST_NODES = 60, 12, 100_000


@dataclass(frozen=True)
class Import:
    name: str
    static: bool
    wildcard: bool
    line: int

    @property
    def written(self) -> str:
        return f"{self.name}.*" if self.wildcard else self.name


@dataclass(eq=False)
class Scope:
    """A file, class or method. `owner` is the nearest class's name, and `variables` maps names to written types."""

    outer: "Scope | None" = None
    owner: str = ""
    method: Node | None = None
    depth: int = 0
    variables: dict[str, str] = field(default_factory=dict)

    def outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.outer

    def type_of(self, variable: str) -> str | None:
        return next((scope.variables[variable] for scope in self.outwards() if variable in scope.variables), None)


@dataclass(frozen=True)
class Body:
    """The named nodes outside the package line and the imports, by kind, each with the scope that it opens or is in.

    It is not `whole` if the file was too large or too deeply nested to read to its end.
    """

    nodes: dict[str, list[tuple[Node, Scope]]]
    whole: bool

    def of(self, *kinds: str) -> Iterator[tuple[Node, Scope]]:
        return (pair for kind in kinds for pair in self.nodes.get(kind, ()))


def text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def name_of(node: Node) -> str:
    return text(node.child_by_field_name("name"))


def line(node: Node) -> int:
    return node.start_point[0] + 1


def parts(node: Node | None) -> list[Node]:
    """A node's named children, without comments."""
    return [child for child in node.named_children if not child.type.endswith("comment")] if node else []


def tokens(node: Node) -> Iterator[str]:
    """The texts of the tokens under a node, in order and without comments."""
    pending = [node]
    while pending:
        node = pending.pop()
        if node.child_count and node.type != "string_literal":
            pending += reversed(node.children)
        elif not node.type.endswith("comment"):
            yield text(node)


def dotted(node: Node | None) -> str:
    """The text of a plain name such as a.b.C, without type arguments, or "" for any other expression."""
    names: list[str] = []
    for _ in range(_LONGEST_NAME):
        if not node:
            break
        if node.type in ("identifier", "type_identifier", "this", "super"):
            return ".".join([text(node), *reversed(names)])
        if node.type not in ("field_access", "scoped_identifier", "scoped_type_identifier", "generic_type"):
            break
        inner = parts(node)
        if node.type != "generic_type":
            names.append(text(inner[-1]))
        node = inner[0]
    return ""


def has_modifier(node: Node, word: str) -> bool:
    return any(part.type == word for child in node.children if child.type == "modifiers" for part in child.children)


@remembered(SUMMARIES)
def _is_safe_to_parse(source: str) -> bool:
    return safe_to_parse("tree_sitter_java", source)


@remembered(TREES)
def parse(source: str) -> Node | None:
    """The root of a file's tree, or None if the file is too costly to parse."""
    source = unescaped(source)
    return Parser(_JAVA).parse(source.encode()).root_node if _is_safe_to_parse(source) else None


def unescaped(source: str) -> str:
    """The source with its Unicode escapes of ASCII characters replaced. A tree's offsets refer to this text.

    javac reads such an escape as its character anywhere, even in a name.
    """
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else found[0], source).rstrip("\x1a")


def replaced(code: bytes, node: Node, new: str = "") -> bytes:
    """The code with other text in the node's place. Every other line keeps its number."""
    line_ends = b"\n" * code.count(b"\n", node.start_byte, node.end_byte)
    return code[: node.start_byte] + new.encode() + line_ends + code[node.end_byte :]


def imports(root: Node) -> Iterator[Import]:
    for node in root.named_children:
        if node.type == "import_declaration":
            words = list(tokens(node))
            # The grammar does not know `import module`, and takes it for an import with a stray word.
            name = "".join(word for word in words if word not in ("import", "static", ";"))
            name = f"module {name.removeprefix('module')}" if words[1] == "module" else name
            yield Import(name.removesuffix(".*"), "static" in words, "*" in words, line(node))


@remembered(TREES)
def body(source: str) -> Body:
    """Walks a file once, to index its nodes by kind and to learn its scopes."""
    root, top = parse(source), Scope()
    nodes: dict[str, list[tuple[Node, Scope]]] = {}
    whole = root is not None
    headers = ("package_declaration", "import_declaration")
    pending = [(node, top, False) for node in reversed(parts(root)) if node.type not in headers]
    for _ in range(_MOST_NODES):
        if not pending:
            break
        node, scope, in_switch = pending.pop()
        kind = node.type
        if kind in TYPES:
            scope = Scope(scope, name_of(node), None, scope.depth + 1)
        elif kind in ROUTINES:
            scope = Scope(scope, scope.owner, node, scope.depth + 1)
        elif kind in _VARIABLES:
            _declare(node, scope)
        elif kind == "break_statement" and in_switch and not parts(node):
            # It only ends a case of the switch, so a rule against `break` does not mean it.
            continue
        if scope.depth > _DEEPEST_SCOPE:
            whole = False
            continue
        nodes.setdefault(kind, []).append((node, scope))
        if node.named_child_count:
            in_switch = kind == "switch_block" or (in_switch and kind not in LOOPS)
            pending += [(child, scope, in_switch) for child in reversed(node.named_children)]
    return Body(nodes, whole and not pending)


def type_name(node: Node | None) -> str:
    """A type as written, without type arguments or layout."""
    if node and node.type == "array_type":
        element, dimensions = parts(node)[0], parts(node)[-1]
        return (dotted(element) or text(element)[:10]) + "[]" * text(dimensions).count("[")
    return dotted(node) or text(node)[:10]


def _declare(node: Node, scope: Scope) -> None:
    """Records in the scope the variables that a node declares, with their types."""
    written = type_name(node.child_by_field_name("type"))
    for declarator in node.children_by_field_name("declarator") or [node]:
        value = declarator.child_by_field_name("value")
        if written == "var" and value and value.type == "object_creation_expression":
            scope.variables[name_of(declarator)] = type_name(value.child_by_field_name("type"))
        else:
            brackets = "[]" * text(declarator.child_by_field_name("dimensions")).count("[")
            scope.variables[name_of(declarator)] = written + brackets
