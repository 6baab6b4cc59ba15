"""Keeping the JDK and the jars from standing in for a class that the student is to write.

A tester that says `import java.util.*` for its Scanner, and `new Stack<>()` for the student's class, compiles just as
well when the hand-in has no Stack. So each such use is made an error of its own, as if the name were unknown.
"""

from collections.abc import Sequence

from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.languages.java.compiler import JavacError
from grader.engine.languages.java.declarations import declarations
from grader.engine.languages.java.entry_points import loaded_by_name, mentions, types_of
from grader.engine.languages.java.syntax import body, line, text
from grader.engine.languages.source_paths import original_stem


def taken_from(source: Source, user: Source) -> list[str]:
    """The types of `source` that `user` uses. A file that imports the library's class by its name means that one."""
    home = declarations(source.text).package
    imports = [item.name.rpartition(".") for item in declarations(user.text).imports if not item.wildcard]
    from_elsewhere = {name for package, _, name in imports if package != home}
    used = mentions(user.text).union(loaded_by_name(user.text))
    return [name for name in types_of(source) if name in used and name not in from_elsewhere]


def borrowed(built: Sequence[Source], target: Target) -> list[JavacError]:
    """An error for each use of a class that the student owes, where none of the files that were `built` declares it."""
    errors = []
    for user in built:
        owed = target.owed_to(original_stem(user.path))
        lacking = (owed & mentions(user.text)) - _within_reach(user, built) if owed else set()
        for node, _ in body(user.text).of("type_identifier", "identifier") if lacking else ():
            is_qualified = node.prev_sibling is not None and node.prev_sibling.type == "."
            if text(node) in lacking and not is_qualified:
                problem = f"the hand-in has no class {text(node)}. The library's class of that name will not do."
                errors.append(JavacError(user.path, line(node), f"{user.path}:{line(node)}: error: {problem}"))
    return sorted(set(errors), key=lambda error: (error.file, error.line, error.text))


def _within_reach(user: Source, built: Sequence[Source]) -> set[str]:
    """The simple names of the built types that lie in the user's own package, or in one that it imports from."""
    file = declarations(user.text)
    packages = {file.package, *(item.name if item.wildcard else item.name.rpartition(".")[0] for item in file.imports)}
    return {name for source in built if declarations(source.text).package in packages for name in types_of(source)}
