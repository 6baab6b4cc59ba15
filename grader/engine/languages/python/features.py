"""What a program uses that not every version of Python has."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path, PurePosixPath

from grader.base.values.submission import Source
from grader.engine.languages.python.entry_points import Modules
from grader.engine.languages.python.interpreters import Release, release_of, spelt
from grader.engine.languages.python.outline import aliases
from grader.engine.languages.python.syntax import Function, declarations, dotted, imports_of, nodes, parse

_PYTHON_3 = (3, 0)
_LONGEST_LINE = 300
_IN_BRACES = r"""\b(?:[fF][rR]?|[rR][fF])(["'])(?:(?!\1).)*(?<!\{)\{(?!\{)"""
_NEWER_SYNTAX = (
    ((3, 12), "an f-string's own quotes inside its braces", _IN_BRACES + r"(?:(?!\1)[^{}])*\1[^{}]*\1[^{}]*[{}]"),
    ((3, 12), "a backslash inside an f-string's braces", _IN_BRACES + r"(?:(?!\1)[^{}])*\\[^{}]*\}"),
    ((3, 12), "a type statement", r"^\s*type \w+(?:\[.*\])? *="),
    ((3, 12), "type parameters", r"^\s*(?:async def|def|class) \w+\[.+\] *[(:]"),
    ((3, 14), "several exceptions without brackets", r"^\s*except\*? [\w.]+(?:, *[\w.]*[A-Z][\w.]*)+ *:"),
    ((3, 14), "a template string", r"""(?:[=(,]|\breturn) *t["'].*\{"""),
)
_PYTHON_2_SYNTAX = (
    ("print without brackets", r"""(?:^|:)\s*print +[\w"'\[]"""),
    ("a comma for `as` in except", r"^\s*except [\w.(), ]+, *[a-z]\w* *:"),
    ("a comma in raise", r"^\s*raise \w+ *,"),
    ("<> for !=", r"^[^\"'#]*<>"),
)


@dataclass(frozen=True)
class Feature:
    """A use of something that came with `release`, or went with it if it is `removed`.

    `signs` are words of the errors that its absence causes. For a method, `receiver` is the type that gained or lost
    it. The source does not show what it is called on.
    """

    file: str
    line: int
    name: str
    release: Release
    removed: bool = False
    signs: tuple[str, ...] = ()
    receiver: str = ""

    def absent_from(self, release: Release) -> bool:
        return release >= self.release if self.removed else release < self.release

    def __str__(self) -> str:
        use = f"{self.file}:{self.line} uses {self.name}, which"
        if self.receiver:
            use += f" for {self.receiver} values"
        if self.release == _PYTHON_3:
            return f"{use} is Python 2"
        return f"{use} {'was removed in' if self.removed else 'needs'} Python {spelt(self.release)}"


def in_syntax(source: Source) -> list[Feature]:
    """The syntax in a file that not every Python has.

    It is found by patterns in the text, since the parser at hand may stop at it. So it may explain an error, but never
    decides that there is one.
    """
    found, file = [], PurePosixPath(source.path).name
    for number, text in enumerate(source.text.split("\n"), 1):
        line, signs = text[:_LONGEST_LINE], (f"({file}, line {number})",)
        if line.lstrip().startswith("#"):
            continue
        for release, name, pattern in _NEWER_SYNTAX:
            if re.search(pattern, line):
                found.append(Feature(source.path, number, name, release, signs=signs))
        for name, pattern in _PYTHON_2_SYNTAX:
            if re.search(pattern, line):
                found.append(Feature(source.path, number, name, _PYTHON_3, removed=True, signs=signs))
    return found


def in_code(sources: Sequence[Source]) -> list[Feature]:
    """The names and annotations that not every Python can run.

    They parse anywhere, and fail only when they are reached. `sources` are the files that the program uses, the entry
    point's first.
    """
    modules = Modules(sources[0], sources)
    return [one for source in sources for one in (*_listed_uses(source, modules), *_early_annotations(source))]


def _listed_uses(source: Source, modules: Modules) -> Iterator[Feature]:
    every, imported = nodes(source.text), aliases(source)
    wildcards = [name[:-1] for name in declarations(source.text).imports if name.endswith(".*")]
    for node in every:
        for name in _meanings(node, imported, wildcards):
            for listed in _listed_features().get(name, ()):
                is_own = not listed.receiver and modules.find(name, source)
                if not is_own and _may_be_meant(listed, node, imported):
                    yield replace(listed, file=source.path, line=getattr(node, "lineno", 0))
        if isinstance(node, ast.Call):
            yield from _newer_keywords(source, node)


def _may_be_meant(feature: Feature, node: ast.AST, imported: dict[str, str]) -> bool:
    """Whether a node can be a use of this feature, judging by the file's imports.

    `folder.walk()` may be pathlib's where that is imported. `os.walk()` is not, as `os` is a module.
    """
    module = feature.receiver.rpartition(".")[0]
    if not module:
        return True
    is_imported = any(name.partition(".")[0] == module for name in imported.values())
    return is_imported and dotted(node, imported).rpartition(".")[0] not in imported.values()


def _meanings(node: ast.AST, imported: dict[str, str], wildcards: list[str]) -> list[str]:
    """The names of features.txt that a node could stand for."""
    match node:
        case ast.Attribute(attr=name):
            return [f".{name}", dotted(node, imported)]
        case ast.Call(func=ast.Name(id=name)) if name not in imported:
            return [f"{name}()", *(prefix + name for prefix in wildcards)]
        case ast.Import() | ast.ImportFrom():
            return imports_of(node)
    return []


def _newer_keywords(source: Source, call: ast.Call) -> Iterator[Feature]:
    function, keywords = dotted(call.func, {}), {keyword.arg for keyword in call.keywords}
    signs = (f"{function.rpartition('.')[2]}() takes no keyword arguments",)
    if function.endswith(".replace") and "count" in keywords:
        yield Feature(source.path, call.lineno, "replace() with count=", (3, 13), signs=signs)
    if function == "map" and "strict" in keywords:
        yield Feature(source.path, call.lineno, "map() with strict=", (3, 14), signs=signs)


@cache
def _listed_features() -> dict[str, list[Feature]]:
    """The features of features.txt, as yet without a file and a line, by the names that `_meanings` gives."""
    listed: dict[str, list[Feature]] = {}
    lines = Path(__file__).with_name("features.txt").read_text(encoding="utf-8").splitlines()
    for change, *entries in (line.split() for line in lines if not line.startswith("#")):
        for entry in entries:
            feature = Feature("", 0, entry, release_of(change), change.startswith("-"), _signs(entry))
            method = re.fullmatch(r"\.(\w+)\(([\w.]+)\)", entry)
            if method:
                name, receiver = method.groups()
                signs = (f"{receiver.rpartition('.')[2]}' object has no attribute '{name}'",)
                entry, feature = f".{name}", replace(feature, name=f"{name}()", signs=signs, receiver=receiver)
            listed.setdefault(entry, []).append(feature)
    return listed


def _signs(entry: str) -> tuple[str, ...]:
    if entry.endswith("()"):
        return (f"name '{entry[:-2]}' is not defined",)
    name = entry.rpartition(".")[2]
    return f"No module named '{entry}'", f"has no attribute '{name}'", f"cannot import name '{name}'"


def _early_annotations(source: Source) -> Iterator[Feature]:
    """The annotations that name a class before it is defined, as `def next(self) -> Node` does inside class Node.

    They fail before Python 3.14.
    """
    tree = parse(source.text)
    if not tree or "__future__.annotations" in aliases(source).values():
        return
    unbound = {node.name for node in tree.body if isinstance(node, ast.ClassDef)} - aliases(source).keys()
    for statement in tree.body:
        members = statement.body if isinstance(statement, ast.ClassDef) else [statement]
        for name in (name for member in members for name in _annotation_names(member) if name.id in unbound):
            what = f"{name.id} in an annotation before its definition is complete"
            yield Feature(source.path, name.lineno, what, (3, 14), signs=(f"name '{name.id}' is not defined",))
        if isinstance(statement, ast.ClassDef):
            unbound.discard(statement.name)


def _annotation_names(statement: ast.stmt) -> list[ast.Name]:
    annotations: list[ast.expr | None] = []
    if isinstance(statement, ast.AnnAssign):
        annotations = [statement.annotation]
    elif isinstance(statement, Function):
        arguments = (node for node in ast.walk(statement.args) if isinstance(node, ast.arg))
        annotations = [statement.returns, *(argument.annotation for argument in arguments)]
    return [node for one in annotations if one for node in ast.walk(one) if isinstance(node, ast.Name)]
