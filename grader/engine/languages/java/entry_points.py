"""Which Java classes may be the program, and which other files each needs."""

import re
from collections.abc import Iterator, Sequence

from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.languages.java.declarations import DeclaredMethod, JavaDeclarations, declarations
from grader.engine.languages.java.inheritance import ClassHierarchy
from grader.engine.languages.java.syntax import TYPES, body, dotted, name_of, parts
from grader.engine.languages.parsing import SUMMARIES, remembered
from grader.engine.languages.protocol import EntryPoint
from grader.engine.languages.source_paths import distance, original_stem, set_aside, squash

_TEST_TOOLS = ("org.junit", "junit.", "org.testng")
FIRST_MODERN_MAIN = 25
_RESERVED = """_ abstract assert boolean break byte case catch char class const continue default do double else enum
    extends false final finally float for goto if implements import instanceof int interface long native new null
    package permits private protected public record return sealed short static strictfp super switch synchronized this
    throw throws transient true try var void volatile while yield"""


def file_class(source: Source) -> str:
    """The name, without .java, that the file must have for javac to take it."""
    file = declarations(source.text)
    if file.public:
        return file.public
    name = re.sub(r"[^\w$]|^\d|^$", "_", original_stem(source.path))
    if not file.compact:
        return name
    # Here it also names a class, which must not hide one that the code means: Scanner.java may use java.util.Scanner.
    imported = {item.name.rpartition(".")[2] for item in file.imports}
    taken = {*_RESERVED.split(), *imported, *(one.name for one in file.classes)}
    calls_itself = any(f"{name}.{member.name}(" in source.text for member in file.members if not member.owner)
    hides_a_type = name in mentions(source.text) and not (calls_itself or f"{name}::" in source.text)
    return f"{name}_" if name in taken or hides_a_type else name


def types_of(source: Source) -> tuple[str, ...]:
    """The simple names of a file's top-level types.

    A file too broken to declare any counts as the class of its name.
    """
    return declarations(source.text).types or (file_class(source),)


def entries(sources: Sequence[Source], target: Target, methods: Sequence[str] = ()) -> list[EntryPoint]:
    """The classes that may have these `methods`. With no methods, the classes that may be started."""
    found, hierarchy = [], ClassHierarchy([declarations(source.text) for source in sources])
    for source in sources:
        file = declarations(source.text)
        offered = hierarchy.offered(file, set(map(squash, methods or ["main"])))
        members = {_binary_name(source, owner): own for owner, own in offered.items()}
        options = _callable_classes(file, members, target) if methods else _main_classes(members, target)
        options = options or _last_resort(source, file, target.program, methods or ["main"])
        for one in file.classes:
            if one.name in options and hierarchy.needs_an_heir(one, offered.get(one.name, [])):
                options[one.name] = "is abstract, so no object can be made of it"
        if any(item.name.startswith(_TEST_TOOLS) for item in file.imports) and _is_a_test(source, target):
            options = dict.fromkeys(options, "is a unit test")
        prefix = f"{file.package}." if file.package else ""
        for name in _likeliest(options, source, target):
            found.append(
                EntryPoint(
                    source,
                    prefix + name,
                    options[name],
                    _unfinished(file, members.get(name, []), is_called=bool(methods)),
                )
            )
    return found


def main_methods(entry: EntryPoint, sources: Sequence[Source]) -> list[DeclaredMethod]:
    """The main methods that the entry point declares or inherits."""
    hierarchy = ClassHierarchy([declarations(source.text) for source in sources])
    offered = hierarchy.offered(declarations(entry.source.text), {"main"})
    name = entry.name.rpartition(".")[2]
    return next((mains for owner, mains in offered.items() if _binary_name(entry.source, owner) == name), [])


def _binary_name(source: Source, owner: str) -> str:
    if owner and not declarations(source.text).compact:
        return owner
    return "$".join(filter(None, [file_class(source), owner]))


def _is_a_test(source: Source, target: Target) -> bool:
    """Whether a file that imports a test library is a test. An IDE may also have left the import in the program."""
    has_tests = "@Test" in source.text or "assert" in source.text
    return has_tests or "test" in squash(original_stem(source.path)).replace(squash(target.program), "")


def _main_classes(members: dict[str, list[DeclaredMethod]], target: Target) -> dict[str, str]:
    """Each class that has a main method, with why it cannot be started, or "" if it can."""
    classic = [name for name, methods in members.items() if any(method.classic_main for method in methods)]
    modern = [name for name, methods in members.items() if any(method.modern_main for method in methods)]
    release = target.releases.get("java") or FIRST_MODERN_MAIN
    proper = classic + modern if release >= FIRST_MODERN_MAIN else classic
    lacking = [name for name, methods in members.items() if any(method.name == "main" for method in methods)]
    return dict.fromkeys(proper, "") or dict.fromkeys(lacking, "has no public static void main(String[] args)")


def _callable_classes(
    file: JavaDeclarations, members: dict[str, list[DeclaredMethod]], target: Target
) -> dict[str, str]:
    """Each class that has a wanted method or the program's name. It maps to "", since it lacks nothing."""
    # The class of the assignment's name may inherit its methods from the library.
    named = [name for name in file.types if squash(name) == squash(target.program)]
    return dict.fromkeys([*named, *members], "")


def _last_resort(source: Source, file: JavaDeclarations, program: str, methods: Sequence[str]) -> dict[str, str]:
    """The class to try in a file that offers none, with what it lacks.

    Such a file is built even so, because the compiler or the launcher will then say what is wrong with it.
    """
    name, wanted = file.public or next(iter(file.types), file_class(source)), squash(program)
    sought = set(map(squash, methods))
    if file.broken:
        words = {word.replace("_", "") for word in re.findall(r"\w+", source.text.lower())}
        return {name: "" if words & sought else "has a syntax error"}
    named = file.types and wanted in (squash(original_stem(source.path)), squash(name))
    return {name: f"has no method {methods[0]}"} if named else {}


def _likeliest(names: dict[str, str], source: Source, target: Target) -> list[str]:
    """Narrows one file's classes to those that lack nothing, and then to those named for the program or the file."""
    names = {name: lacks for name, lacks in names.items() if not lacks} or names
    for wanted in (target.program, file_class(source)):
        named = [name for name in names if squash(name) == squash(wanted)]
        if named:
            return named
    return list(names)


def _unfinished(file: JavaDeclarations, wanted: list[DeclaredMethod], *, is_called: bool) -> bool:
    """Whether the file looks like a starter.

    In a class to call, all the wanted methods must be stubs. In a program to start, one stub with parameters is enough.
    """
    if not is_called:
        return any(member.stub and member.parameters for member in file.members)
    return bool(wanted) and all(member.stub for member in wanted)


def needed(entry: EntryPoint, sources: Sequence[Source], classes: Sequence[str] = ()) -> list[Source]:
    """The files that the entry point uses, its own first, and those that declare the `classes`.

    The `classes` may be named without their package.
    """
    if len(sources) == 1:
        return [entry.source]
    declared: dict[str, list[Source]] = {}
    for source in sources:
        for name in _types(source):
            declared.setdefault(name, []).append(source)
    passed = [name for name in declared if name in classes or name.rpartition(".")[2] in classes]
    found = [entry.source, *entry.companions]
    defined = {name for source in found for name in _types(source)}
    for source in found:
        for name in (*_resolve(source, declared), *passed):
            if name not in defined:
                found.append(min(declared[name], key=lambda option: _preference(option, name, source, defined)))
                defined.update(_types(found[-1]))
    return found


def _types(source: Source) -> list[str]:
    """The full names by which other files may refer to a file's types."""
    file = declarations(source.text)
    names = [*file.types, *([file_class(source)] if file.broken and not file.compact else [])]
    return [f"{file.package}.{name}".lstrip(".") for name in dict.fromkeys(names)]


def _resolve(source: Source, declared: dict[str, list[Source]]) -> Iterator[str]:
    """The submission's own types that a file refers to, by Java's rules of scope."""
    file = declarations(source.text)
    for item in file.imports:
        steps = item.name.split(".")[:20]
        # An import of a.B.C may name the class a.B, and a member of it.
        beginnings = [".".join(steps[:length]) for length in range(2, len(steps) + 1)]
        yield from (name for name in beginnings if name in declared)
    imported = {item.name.rpartition(".")[2] for item in file.imports if not item.wildcard}
    own_packages = {name.rpartition(".")[0] for name in declared}
    packages = [file.package, *sorted(own_packages & {item.name for item in file.imports if item.wildcard})]
    for mention in sorted(mentions(source.text) - imported):
        options = [mention] if "." in mention else [f"{package}.{mention}".lstrip(".") for package in packages]
        yield from [name for name in options if name in declared][:1]


@remembered(SUMMARIES)
def mentions(source: str) -> frozenset[str]:
    """The names in a file's code, simple and qualified, that may stand for a type from another file."""
    code = body(source)
    names = {dotted(node) for node, _ in code.of("type_identifier", "scoped_type_identifier")}
    names |= {name_of(node) for node, _ in code.of("annotation", "marker_annotation")}
    receivers = [(node.child_by_field_name("object"), at) for node, at in code.of("method_invocation", "field_access")]
    receivers += [(parts(node)[0], scope) for node, scope in code.of("method_reference")]
    for receiver, scope in receivers:
        # What stands before a dot is a type, unless it is a variable.
        name = dotted(receiver)
        if name and scope.type_of(name) is None:
            names.add(name)
    nested = {scope.owner for _, scope in code.of(*TYPES)}
    return frozenset(names - nested - {dotted(parts(node)[0]) for node, _ in code.of("type_parameter")})


def loaded_by_name(source: str) -> list[str]:
    """The strings that may be names of classes, in a file that loads some by reflection."""
    return re.findall(r'"(?:\w+\.)*([A-Z][\w$]*)"', source) if re.search(r"\b(?:forName|loadClass)\b", source) else []


def _preference(option: Source, name: str, user: Source, defined: set[str]) -> tuple[object, ...]:
    """A sort key for the files that declare the type `name`. The one that `user` most likely means comes first."""
    simple = name.rpartition(".")[2]
    return (
        not defined.isdisjoint(_types(option)),
        distance(option.path, user.path),
        original_stem(option.path) != simple,
        set_aside(option.path, simple),
        -option.upload,
        declarations(option.text).broken,
        option.path.removesuffix(".java"),
    )
