"""Which Java classes may be the program, and which other files each needs."""

import re
from collections.abc import Iterator, Sequence

from grader.languages.java.declarations import Declarations, declarations
from grader.languages.java.syntax import TYPES, body, dotted, name_of, parts
from grader.languages.parsing import SUMMARIES, remembered
from grader.languages.paths import distance, original_stem, set_aside, squash
from grader.languages.protocol import Entry
from grader.model.submission import Source
from grader.model.suite import Target

_TEST_TOOLS = ("org.junit", "junit.", "org.testng")
_FIRST_INSTANCE_MAIN = 25


def file_class(source: Source) -> str:
    """The name that the file must have for javac to take it."""
    return declarations(source.text).public or re.sub(r"[^\w$]|^\d|^$", "_", original_stem(source.path))


def entries(sources: Sequence[Source], target: Target) -> list[Entry]:
    found = []
    for source in sources:
        file = declarations(source.text)
        options = _callable_classes(file, target) if target.methods else _main_classes(source, file, target)
        options = options or _last_resort(source, file, target)
        if any(item.name.startswith(_TEST_TOOLS) for item in file.imports):
            options = dict.fromkeys(options, "is a unit test")
        prefix = f"{file.package}." if file.package else ""
        for name in _likeliest(options, source, target):
            found.append(Entry(source, prefix + name, options[name], _unfinished(file, name, target)))
    return found


def _main_classes(source: Source, file: Declarations, target: Target) -> dict[str, str]:
    """Each class with what it lacks, as the next two functions also give them."""
    mains = [member for member in file.members if member.name == "main"]
    lacking = {main.owner or file_class(source): "has no public static void main(String[] args)" for main in mains}
    modern = (target.java_release or _FIRST_INSTANCE_MAIN) >= _FIRST_INSTANCE_MAIN
    proper = [main for main in mains if main.classic_main or modern]
    return {main.owner or file_class(source): "" for main in proper} or lacking


def _callable_classes(file: Declarations, target: Target) -> dict[str, str]:
    wanted = set(map(squash, target.methods))
    offering = [member.owner for member in file.members if member.owner and squash(member.name) in wanted]
    # The class of the assignment's name may inherit its methods.
    return dict.fromkeys([*(name for name in file.types if squash(name) == squash(target.program)), *offering], "")


def _last_resort(source: Source, file: Declarations, target: Target) -> dict[str, str]:
    """A file to build even so, because the compiler or the launcher will then say what is wrong with it."""
    name, wanted = file.public or next(iter(file.types), file_class(source)), squash(target.program)
    sought = set(map(squash, target.methods or ["main"]))
    if file.broken:
        words = {word.replace("_", "") for word in re.findall(r"\w+", source.text.lower())}
        return {name: "" if words & sought else "has a syntax error"}
    named = file.types and wanted in (squash(original_stem(source.path)), squash(name))
    return {name: f"has no method {(target.methods or ['main'])[0]}"} if named else {}


def _likeliest(names: dict[str, str], source: Source, target: Target) -> list[str]:
    """Of the classes in one file."""
    for wanted in (target.program, file_class(source)):
        if named := [name for name in names if squash(name) == squash(wanted)]:
            return named
    return list(names)


def _unfinished(file: Declarations, name: str, target: Target) -> bool:
    if not target.methods:
        return any(member.stub and member.parameters for member in file.members)
    wanted = set(map(squash, target.methods))
    stubs = [member.stub for member in file.members if member.owner == name and squash(member.name) in wanted]
    return bool(stubs) and all(stubs)


def needed(entry: Entry, sources: Sequence[Source]) -> list[Source]:
    if len(sources) == 1:
        return [entry.source]
    declared: dict[str, list[Source]] = {}
    for source in sources:
        for name in _types(source):
            declared.setdefault(name, []).append(source)
    found, defined = [entry.source], set(_types(entry.source))
    for source in found:
        for name in _resolve(source, declared):
            if name not in defined:
                found.append(min(declared[name], key=lambda option: _preference(option, name, source, defined)))
                defined.update(_types(found[-1]))
    return found


def _types(source: Source) -> list[str]:
    file = declarations(source.text)
    names = [*file.types, *([file_class(source)] if file.broken else [])]
    return [f"{file.package}.{name}".lstrip(".") for name in dict.fromkeys(names)]


def _resolve(source: Source, declared: dict[str, list[Source]]) -> Iterator[str]:
    """The submission's own types that a file refers to, by Java's rules of scope."""
    file = declarations(source.text)
    for item in file.imports:
        steps = item.name.split(".")[:20]
        yield from (name for i in range(1, len(steps)) if (name := ".".join(steps[: i + 1])) in declared)
    imported = {item.name.rpartition(".")[2] for item in file.imports if not item.wildcard}
    own_packages = {name.rpartition(".")[0] for name in declared}
    packages = [file.package, *sorted(own_packages & {item.name for item in file.imports if item.wildcard})]
    for mention in sorted(_mentions(source.text) - imported):
        options = [mention] if "." in mention else [f"{package}.{mention}".lstrip(".") for package in packages]
        yield from [name for name in options if name in declared][:1]


@remembered(SUMMARIES)
def _mentions(source: str) -> frozenset[str]:
    """The names, simple and qualified, that may stand for a type."""
    code = body(source)
    names = {dotted(node) for node, _ in code.of("type_identifier", "scoped_type_identifier")}
    names |= {name_of(node) for node, _ in code.of("annotation", "marker_annotation")}
    receivers = [(node.child_by_field_name("object"), at) for node, at in code.of("method_invocation", "field_access")]
    receivers += [(parts(node)[0], scope) for node, scope in code.of("method_reference")]
    names |= {name for node, scope in receivers if (name := dotted(node)) and scope.type_of(name) is None}
    nested = {scope.owner for _, scope in code.of(*TYPES)}
    return frozenset(names - nested - {dotted(parts(node)[0]) for node, _ in code.of("type_parameter")})


def _preference(option: Source, name: str, user: Source, defined: set[str]) -> tuple[object, ...]:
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
