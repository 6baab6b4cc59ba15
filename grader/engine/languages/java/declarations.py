"""What a Java file declares: its package, imports, classes and methods. This is far smaller to cache than its tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node

from grader.engine.languages.java.syntax import (
    TYPES,
    Import,
    dotted,
    has_modifier,
    imports,
    line,
    name_of,
    parse,
    parts,
    tokens,
)
from grader.engine.languages.parsing import SUMMARIES, remembered

_STRINGS = re.compile(r"\(.*String(?:\[\][\w$]+|\.\.\.[\w$]+|[\w$]+\[\])\)")
_DEEPEST_CLASS, _LONGEST_STUB = 5, 3


@dataclass(frozen=True)
class DeclaredMethod:
    """A method with a body. `owner` is its class's binary name, without the package. A `stub` has no code yet.

    A `modern_main` is one that only Java 25 and later can start: it is not static, or takes no arguments.
    """

    owner: str
    name: str
    parameters: int
    classic_main: bool
    modern_main: bool
    static: bool
    stub: bool
    line: int


@dataclass(frozen=True)
class DeclaredClass:
    """A class or an interface. Interfaces count as `abstract`.

    `name` is its binary name without the package, and `parents` holds the simple names of what it extends and
    implements.
    """

    name: str
    parents: tuple[str, ...]
    abstract: bool


@dataclass(frozen=True)
class JavaDeclarations:
    """The declarations of one file.

    `types` names its top-level types, and `public` the public one among them. A `broken` file has a syntax error, or
    could not be parsed.

    A `compact` file has a main method outside any class. Java puts all of it into a class that is named after the file,
    so it has no `types`, and the names of its classes and owners leave out that outermost one.
    """

    package: str = ""
    imports: tuple[Import, ...] = ()
    types: tuple[str, ...] = ()
    public: str | None = None
    members: tuple[DeclaredMethod, ...] = ()
    broken: bool = True
    classes: tuple[DeclaredClass, ...] = ()
    compact: bool = False


@remembered(SUMMARIES)
def declarations(source: str) -> JavaDeclarations:
    root = parse(source)
    if not root:
        return JavaDeclarations()
    nodes = parts(root)
    compact = any(node.type == "method_declaration" and name_of(node) == "main" for node in nodes)
    types = [node for node in nodes if node.type in TYPES and not compact]
    headings = [node for node in nodes if node.type == "package_declaration"]
    declared = list(_declared(root, ()))
    return JavaDeclarations(
        package=next((dotted(part) for node in headings for part in parts(node)[-1:]), ""),
        imports=tuple(imports(root)),
        types=tuple(map(name_of, types)),
        public=next((name_of(node) for node in types if has_modifier(node, "public")), None),
        members=tuple(one for one in declared if isinstance(one, DeclaredMethod)),
        # The grammar does not know `import module`.
        broken=root.is_error or any(node.has_error for node in root.children if not _imports_a_module(node)),
        classes=tuple(one for one in declared if isinstance(one, DeclaredClass)),
        compact=compact,
    )


def _imports_a_module(node: Node) -> bool:
    return node.type == "import_declaration" and list(tokens(node))[1:2] == ["module"]


def _declared(holder: Node | None, owners: tuple[str, ...]) -> Iterator[DeclaredClass | DeclaredMethod]:
    for node in parts(holder):
        if node.type in TYPES and len(owners) < _DEEPEST_CLASS:
            path = (*owners, name_of(node))
            abstract = node.type == "interface_declaration" or has_modifier(node, "abstract")
            yield DeclaredClass("$".join(path), tuple(_parents(node)), abstract)
            yield from _declared(node.child_by_field_name("body"), path)
        elif node.type == "enum_body_declarations":
            yield from _declared(node, owners)
        elif node.type == "method_declaration" and node.child_by_field_name("body"):
            yield _member(node, "$".join(owners))


def _parents(declaration: Node) -> Iterator[str]:
    for clause in parts(declaration):
        if clause.type in ("superclass", "super_interfaces", "extends_interfaces"):
            for part in parts(clause):
                listed = parts(part) if part.type == "type_list" else [part]
                yield from (dotted(parent).rpartition(".")[2] for parent in listed)


def _member(method: Node, owner: str) -> DeclaredMethod:
    name, parameters = name_of(method), method.child_by_field_name("parameters") or method
    count, static = len(parts(parameters)), has_modifier(method, "static")
    classic = modern = False
    if name == "main":
        takes_arguments = count == 1 and _STRINGS.fullmatch("".join(tokens(parameters))[:200]) is not None
        classic = static and takes_arguments
        modern = not classic and (takes_arguments or count == 0)
    stub = _is_stub(parts(method.child_by_field_name("body")))
    return DeclaredMethod(owner, name, count, classic, modern, static, stub, line(method))


def _is_stub(statements: list[Node]) -> bool:
    """Whether a method's body only throws, or names nothing but variables of its own."""
    if len(statements) > _LONGEST_STUB:
        return False
    own, pending = set[str](), [node for node in reversed(statements) if node.type != "throw_statement"]
    while pending:
        node = pending.pop()
        if node.type == "variable_declarator":
            own.add(name_of(node))
        elif node.type == "identifier" and dotted(node) not in own:
            return False
        pending += reversed(node.named_children)
    return True
