"""What Java source does, read from its parse tree."""

from collections.abc import Iterator, Sequence
from functools import partial

from tree_sitter import Node

from grader.base.values.submission import Source
from grader.engine.languages.java import library
from grader.engine.languages.java.declarations import declarations
from grader.engine.languages.java.syntax import (
    TYPES,
    Scope,
    body,
    dotted,
    line,
    name_of,
    parts,
    text,
    tokens,
    type_name,
)
from grader.engine.languages.protocol import Method, Outline, Use
from grader.engine.languages.recursion import CallSite, recursive_calls

_SYNTAX = {
    "lambda_expression": "lambdas",
    "method_reference": "method-references",
    "while_statement": "while-loops",
    "do_statement": "while-loops",
    "for_statement": "for-loops",
    "enhanced_for_statement": "for-loops",
    "break_statement": "break",
    "continue_statement": "continue",
    "try_statement": "try",
    "try_with_resources_statement": "try",
    "switch_expression": "switch",
    "array_creation_expression": "arrays",
}
_LITERALS = {"string_literal": "String", "decimal_integer_literal": "int", "character_literal": "char"}
_MOST_WILDCARDS = _MOST_OVERLOADS = 30


def outline(sources: Sequence[Source]) -> Outline:
    codes = [(source, body(source.text)) for source in sources]
    types = [(source.path, node, scope) for source, code in codes for node, scope in code.of(*TYPES)]
    methods: list[Method] = []
    own: dict[str, dict[str, list[Scope]]] = {}
    for source, code in codes:
        for node, scope in code.of("method_declaration"):
            if node.child_by_field_name("body"):
                own.setdefault(name_of(node), {}).setdefault(scope.owner, []).append(scope)
                methods.append(Method(f"{scope.owner}.{name_of(node)}", partial(_shape, node), source.path, line(node)))
    file = declarations(sources[0].text)
    main = next((member.owner.partition("$")[0] for member in file.members if member.name == "main"), None)
    if main is None:
        main = file.public or next(iter(file.types), "")
    uses = [
        Use("construct", "extra-classes", path, line(node.child_by_field_name("name") or node), detail=scope.owner)
        for path, node, scope in types
        if (path, scope.owner) != (sources[0].path, main)
    ]
    own_types, calls = {scope.owner for _, _, scope in types}, list[CallSite]()
    for source in sources:
        uses += _JavaFile(source, own_types, own, calls).uses()
    unread = tuple(source.path for source, code in codes if not code.whole)
    return Outline((*uses, *recursive_calls(calls)), tuple(methods), unread)


def _shape(method: Node) -> list[str]:
    return list(tokens(method))


class _JavaFile:
    """Gives the names in one file their full form. Adds the calls between the student's own methods to `calls`.

    After `import java.util.*` and `List<String> names`, the call `names.add(x)` is a use of java.util.List.add.
    `own` holds the student's methods by their name, and then by their class.
    """

    def __init__(
        self, source: Source, own_types: set[str], own: dict[str, dict[str, list[Scope]]], calls: list[CallSite]
    ) -> None:
        self._path, self._code, self._own, self._calls = source.path, body(source.text), own, calls
        file = declarations(source.text)
        self._imports = file.imports
        self._own_types = own_types | {dotted(parts(node)[0]) for node, _ in self._code.of("type_parameter")}
        self._imported = {item.name.rpartition(".")[2]: item.name for item in self._imports if not item.wildcard}
        wildcards = list(dict.fromkeys((item.name, item.static) for item in self._imports if item.wildcard))
        self._packages = ["java.lang", *(name for name, static in wildcards[:_MOST_WILDCARDS] if not static)]
        # A file with methods outside any class imports java.base without saying so.
        if any(not member.owner for member in file.members) or "module java.base" in self._imported.values():
            self._packages += library.packages()
        self._statics = [name for name, static in wildcards[:_MOST_WILDCARDS] if static]

    def uses(self) -> Iterator[Use]:
        code, path = self._code, self._path
        for item in self._imports:
            yield Use("import", item.name, path, item.line)
            if item.static:
                yield from self._type(item.name if item.wildcard else item.name.rpartition(".")[0], item.line)
        for kind, construct in _SYNTAX.items():
            yield from (Use("construct", construct, path, line(node)) for node, _ in code.of(kind))
        for node, _ in code.of("string_literal"):
            yield Use("string", text(node).strip('"').replace("\\\\", "\\"), path, line(node))
        for node, _ in code.of("object_creation_expression"):
            if node.children[-1].type == "class_body":
                yield Use("construct", "extra-classes", path, line(node), detail="an anonymous class")
        qualified = {part for node, _ in code.of("scoped_type_identifier") for part in parts(node)[1:]}
        for node, _ in code.of("type_identifier", "scoped_type_identifier"):
            if node not in qualified:
                yield from self._type(dotted(node), line(node))
        for node, scope in code.of("field_access"):
            yield from self._receiver_type(dotted(node.child_by_field_name("object")), scope, line(node))
        for node, scope in code.of("method_invocation", "method_reference"):
            yield from self._call(node, scope)
        yield from self._arrays_and_arguments()

    def _arrays_and_arguments(self) -> Iterator[Use]:
        """The uses of array types, and of the command line. The parameter of main does not count as an array."""
        mains: dict[Scope, Node] = {}
        for node, scope in self._code.of("method_declaration"):
            parameters = node.child_by_field_name("parameters")
            if parameters and name_of(node) == "main":
                mains[scope] = parameters
        for node, scope in self._code.of("dimensions"):
            if scope not in mains or node.start_byte > mains[scope].end_byte:
                yield Use("construct", "arrays", self._path, line(node))
        names = {scope: [word for word in tokens(node) if word.isidentifier()][-1:] for scope, node in mains.items()}
        for node, scope in self._code.of("identifier"):
            if scope in mains and node.start_byte > mains[scope].end_byte and text(node) in names[scope]:
                yield Use("arguments", text(node), self._path, line(node))

    def _resolve(self, written: str) -> tuple[str, tuple[str, ...]]:
        """A type's full name, and the names that wildcard imports of unknown packages may give it instead."""
        first, dot, rest = written.partition(".")
        if first in self._imported:
            return self._imported[first] + dot + rest, ()
        if first in self._own_types or not first[:1].isupper():
            return written, ()
        known = library.packages()
        package = next((name for name in self._packages if first in known.get(name, ())), None)
        if package:
            return f"{package}.{written}", ()
        return written, tuple(f"{name}.{written}" for name in self._packages if name not in known)

    def _is_own(self, written: str) -> bool:
        """Whether a type is the student's. An import of the library's class outranks theirs of that name."""
        first = written.partition(".")[0]
        full = self._imported.get(first, written)
        return not full.startswith(("java.", "javax.")) and not self._own_types.isdisjoint(full.split("."))

    def _type(self, written: str, at: int) -> Iterator[Use]:
        if written.rpartition(".")[2][:1].isupper() and not self._is_own(written):
            name, guesses = self._resolve(written)
            yield Use("type", name, self._path, at, guesses)
            construct = library.construct_of(name)
            if construct:
                yield Use("construct", construct, self._path, at, detail=written)

    def _receiver_type(self, written: str, scope: Scope, at: int) -> Iterator[Use]:
        """The use of a type that stands before a dot, as `Math` does in `Math.PI`. A variable gives none."""
        first = written.partition(".")[0]
        if first not in ("this", "super") and scope.type_of(first) is None:
            yield from self._type(written, at)

    def _call(self, node: Node, scope: Scope) -> Iterator[Use]:
        """The uses that one call or method reference makes. A call of the student's own method is added to `calls`."""
        reference = node.type == "method_reference"
        receiver = node.children[0] if reference else node.child_by_field_name("object")
        name_node = node.children[-1] if reference else node.child_by_field_name("name") or node
        method, written, at = text(name_node), dotted(receiver), line(name_node)
        yield from self._receiver_type(written, scope, at)
        direct = not receiver or written == "this"
        owner = scope.owner if direct or written == "super" else _type_of(receiver, scope) or written
        may_be_own = direct or not owner or self._is_own(owner)
        if may_be_own and method in self._own:
            owners = [around.owner for around in scope.outwards()] if direct else [owner.rpartition(".")[2]]
            may_recurse = not reference and written != "super"
            callee = self._callee(node, scope, owners) if may_recurse else None
            if callee:
                self._calls.append((scope, callee, self._path, at))
            # A method that calls itself, or its overload, is not thereby called.
            calls_itself = scope.method and name_of(scope.method) == method and scope.owner in owners
            if not calls_itself:
                yield self._own_call(owner, method, at)
            return
        if method in library.RESULTS and not (receiver and self._is_own(owner)):
            yield Use("construct", library.RESULTS[method], self._path, at, detail=f"{method}()")
        if receiver:
            name, guesses = self._resolve(owner or "?")
            yield Use("call", f"{name}.{method}", self._path, at, tuple(f"{guess}.{method}" for guess in guesses))
        else:
            guesses = () if method in self._imported else tuple(f"{name}.{method}" for name in self._statics)
            yield Use("call", self._imported.get(method, method), self._path, at, guesses)

    def _own_call(self, owner: str, method: str, at: int) -> Use:
        """The use for a call of the student's own method.

        A class that is named like one of the library's is given as "?", so that no rule takes it for that one.
        """
        if any(owner in types for types in library.packages().values()):
            owner = "?"
        return Use("call", f"{owner}.{method}", self._path, at, own=method in library.COMMON_METHODS)

    def _callee(self, call: Node, scope: Scope, owners: list[str]) -> Scope | None:
        """The one method that a call can mean, judging by the arguments whose types are plain to see."""
        by_owner = self._own[name_of(call)]
        options = next((by_owner[owner] for owner in owners if owner in by_owner), [])[:_MOST_OVERLOADS]
        if len(options) > 1:
            given = [_type_of(argument, scope) for argument in parts(call.child_by_field_name("arguments"))]
            signatures = {option: _parameters(option) for option in options}
            options = [option for option, types in signatures.items() if len(types) == len(given)]
            if len(options) > 1:
                options = [option for option in options if _fits(given, signatures[option])]
        return options[0] if len(options) == 1 else None


def _fits(arguments: list[str], parameters: list[str]) -> bool:
    """Whether the arguments have the parameters' types. One whose type is not plain to see fits any parameter."""
    return all(argument in ("", parameter) for argument, parameter in zip(arguments, parameters, strict=True))


def _parameters(scope: Scope) -> list[str]:
    listed = scope.method.child_by_field_name("parameters") if scope.method else None
    return [scope.variables.get(name_of(parameter), "") for parameter in parts(listed)]


def _type_of(node: Node | None, scope: Scope) -> str:
    """The type of an expression as written, or "" where it is not plain to see."""
    if node and node.type == "object_creation_expression":
        return type_name(node.child_by_field_name("type"))
    if node and node.type in _LITERALS:
        return _LITERALS[node.type]
    return scope.type_of(dotted(node).removeprefix("this.")) or ""
