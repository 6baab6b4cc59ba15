"""The part of looking for tampering that is done as a program is built. inside/Guard.java does the rest.

A class or a static method of the student's can take the place of the one that the tests mean: a `Math` in their package
hides Java's, and under `import static Basket.*` an `assertEquals(int, int)` beats JUnit's. So every name that the tests
take from the student is reported as a sign. Those that they take from the model too are tolerated.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from grader.base.values.submission import Source
from grader.engine.languages.java.classfile import called_methods, read_pool
from grader.engine.languages.java.compiler import JavacError
from grader.engine.languages.java.declarations import declarations
from grader.engine.languages.java.entry_points import mentions, types_of
from grader.engine.languages.java.syntax import TYPES, body, has_modifier, line, name_of, parts, unescaped

_CALL = "grader.Guard.compared(this);"

Sign = tuple[str, str, str, str, int]
"""A row of the manifest: "sign", the student's file, the message, the sign's name and the line."""


def with_equals_watched(source: Source) -> Source:
    """The source with a call of the guard at the start of each `equals`. Every line keeps its number."""
    if "equals" not in source.text:
        return source
    starts = []
    for method, _ in body(source.text).of("method_declaration"):
        block, parameters = method.child_by_field_name("body"), parts(method.child_by_field_name("parameters"))
        if block and name_of(method) == "equals" and len(parameters) == 1 and not has_modifier(method, "static"):
            starts.append(block.start_byte + 1)
    code = unescaped(source.text).encode()
    for start in sorted(starts, reverse=True):
        code = code[:start] + _CALL.encode() + code[start:]
    return replace(source, text=code.decode(errors="replace")) if starts else source


def as_written(error: JavacError) -> JavacError:
    """The error without the guard's call in the line that it quotes."""
    return replace(error, text=error.text.replace(_CALL, ""))


def names_taken(used: Sequence[Source], tests: Sequence[Source], classes: Mapping[str, bytes]) -> Iterator[Sign]:
    """A sign for each class and static method that the tests take from the student.

    `tests` are as the instructor wrote them, and `classes` are what they compiled to.
    """
    yield from _classes_taken(used, tests)
    yield from _methods_taken(used, tests, classes)


def _classes_taken(used: Sequence[Source], tests: Sequence[Source]) -> Iterator[Sign]:
    mentioned: set[str] = set()
    for test in tests:
        # A class that is imported by its name cannot be hidden.
        imported = {item.name.rpartition(".")[2] for item in declarations(test.text).imports if not item.wildcard}
        mentioned |= mentions(test.text) - imported
    for source in used:
        taken = mentioned.intersection(types_of(source))
        for node, _ in body(source.text).of(*TYPES) if taken else ():
            if name_of(node) in taken:
                message = f'The program\'s own class "{name_of(node)}" takes the place of the one that the tests mean.'
                yield "sign", source.path, message, f"class {name_of(node)}", line(node)


def _methods_taken(used: Sequence[Source], tests: Sequence[Source], classes: Mapping[str, bytes]) -> Iterator[Sign]:
    calls = (node for test in tests for node, _ in body(test.text).of("method_invocation"))
    unqualified = {name_of(node) for node in calls if not node.child_by_field_name("object")}
    members = [(source, member) for source in used for member in declarations(source.text).members]
    suspects = [(source, member) for source, member in members if member.static and member.name in unqualified]
    called = set()
    for code in classes.values() if suspects else ():
        for owner, name, _ in called_methods(read_pool(code)[0]).values():
            called.add((owner.decode(errors="replace").rpartition("/")[2], name.decode(errors="replace")))
    for source, member in suspects:
        if (member.owner, member.name) in called:
            message = f'The program\'s own method "{member.name}" takes the place of the one that the tests mean.'
            yield "sign", source.path, message, f"method {member.name}", member.line
