"""Where a student's files must lie for the tests to import them.

Each lies at its own path, and each that the tests ask for lies also where they look for it. If the tests say
`from shop.basket import Basket` and the hand-in is lab3/my_basket.py, there is a copy at shop/basket.py, and lab3 is on
the search path for the sake of its own imports.
"""

import ast
import re
import sys
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.kinds.unit_tests.python.tested_code import asked_for, dotted_names, module_name
from grader.engine.languages.protocol import EntryPoint
from grader.engine.languages.python import entry_points
from grader.engine.languages.python.owed_modules import barriers, owed_to
from grader.engine.languages.python.syntax import declarations, parse
from grader.engine.languages.source_paths import squash, stem


@dataclass(frozen=True)
class Layout:
    """The student's `files`, by their paths in the working folder.

    `search` lists the folders to import from, and `subjects` are the modules that the tests import from these files.
    """

    files: dict[str, Source]
    search: list[str]
    subjects: list[str]


def lay_out(
    entry: EntryPoint, sources: Sequence[Source], used: Sequence[Source], target: Target, installed: Set[str]
) -> Layout:
    """Puts the student's files where the tests look for them. `installed` holds the libraries' modules."""
    program, tests = target.program, target.files_in("python")
    paths = entry_points.importable(sources)
    files = {path: source for path, source in paths.items() if not _is_in_the_way(path, source, used)}
    wanted = {module_name(source): source for source in (*entry.companions, entry.source)}
    asked = asked_for(target)
    if entry.name not in asked or squash(entry.name) == squash(program):
        wanted |= {name: entry.source for name in (program, *asked) if squash(name) == squash(program)}
    subjects, search = [], ["."]
    for name, source in wanted.items():
        own_path = next(path for path in reversed(paths) if paths[path] == source and _is_beside(path, source))
        search += map(str, PurePosixPath(own_path.removesuffix("/__init__.py")).parents)
        for dotted in _imported_as(name, tests):
            subjects.append(dotted)
            path = dotted.replace(".", "/")
            if source not in (files.get(f"{path}.py"), files.get(f"{path}/__init__.py")):
                files[f"{path}.py"] = _stand_in(source, own_path)
    for name, barrier in barriers(owed_to(tests, target) - wanted.keys(), installed).items():
        files[f"{name}.py"] = barrier
        subjects.append(name)
    return Layout(files, list(dict.fromkeys(search)), subjects)


def _is_in_the_way(path: str, source: Source, used: Sequence[Source]) -> bool:
    """Whether a file would harm the tests by lying at this path.

    A stray random.py would hide the library's from them, and a top-level __init__.py would rename them.
    """
    hides_the_library = stem(path) in sys.stdlib_module_names and source not in used
    return hides_the_library or path == "__init__.py"


def _is_beside(path: str, source: Source) -> bool:
    return PurePosixPath(path).parent == PurePosixPath(source.path).parent


def _imported_as(name: str, tests: Sequence[Source]) -> list[str]:
    """The name itself, and each longer one under which a test imports the module.

    `from basket import basket` takes a function from a module, and not a module from a package.
    """
    found = [name]
    for dotted in dotted_names(tests):
        steps = dotted.split(".")
        if name in steps[1:] and all(steps) and steps[0] not in (name, *sys.stdlib_module_names):
            found.append(".".join(steps[: steps.index(name) + 1]))
    return list(dict.fromkeys(found))


def _stand_in(source: Source, own_path: str) -> Source:
    """The file that makes a module importable under another name.

    That is a copy, unless the module has relative imports. Those work only in its package, so it is imported from
    there.
    """
    dotted = own_path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    is_relative = any(name.startswith(".") for name in declarations(source.text).imports)
    if not is_relative or "/" not in own_path:
        return source
    return Source("", "python", f"import importlib, sys\nsys.modules[__name__] = importlib.import_module({dotted!r})\n")


def taken_by_name(tests: Sequence[Source]) -> Iterator[str]:
    """The names that the tests import at their top level. `from a import b` gives "a" and "a.b"."""
    for tree in filter(None, (parse(test.text) for test in tests)):
        for node in tree.body:
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield str(node.module)
                yield from (f"{node.module}.{alias.name}" for alias in node.names if alias.name != "*")


def without_calls_of_its_tests(file: Source) -> Source:
    """The file with its top-level calls of its own tests switched off.

    A file that is also a script may end in `test_add()`. That would run as it is loaded, and one failure would fail
    every test.
    """
    tree = parse(file.text)
    statements = tree.body if tree else []
    tests = {node.name for node in statements if isinstance(node, ast.FunctionDef) and node.name.startswith("test")}
    lines = file.text.split("\n")
    for node in statements:
        is_a_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
        if is_a_call and node.col_offset == 0 and lines[node.lineno - 1].partition("(")[0] in tests:
            lines[node.lineno - 1] = "if False: " + lines[node.lineno - 1]
    return replace(file, text="\n".join(lines))


def needs_pytest(files: Sequence[Source]) -> bool:
    """Whether the tests need pytest. They do unless all are methods of unittest classes, with no pytest settings."""
    tests = [file for file in files if file.language == "python"]
    if has_settings(files) or any(stem(file.path) == "conftest" for file in tests):
        return True
    has_functions = any(re.search(r"^(?:async +)?def test", test.text, re.M) for test in tests)
    return has_functions or any("pytest" in entry_points.imported(test) for test in tests) or _has_plain_classes(tests)


def has_settings(files: Sequence[Source]) -> bool:
    """Whether the files hold settings for pytest, which may say that tests have any name."""
    return any(file.path.endswith((".ini", ".toml", ".cfg")) and "pytest" in file.text for file in files)


def _has_plain_classes(tests: Sequence[Source]) -> bool:
    """Whether a class named Test... extends nothing from elsewhere, and is not mixed into one that does."""
    trees = filter(None, (parse(test.text) for test in tests))
    classes = [node for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)]
    bases = {node.name: {ast.unparse(base).rpartition(".")[2] for base in node.bases} - {"object"} for node in classes}
    # Classes are tied to those that they extend, both ways. What is tied to an outside class is taken for unittest's.
    of_unittest = {base for own in bases.values() for base in own if base not in bases or base == "TestCase"}
    for _ in bases:
        for name, own in bases.items():
            if name in of_unittest or own & of_unittest:
                of_unittest |= {name, *own}
    return any(name.startswith("Test") for name in bases.keys() - of_unittest)


def needs_unittest(test: Source) -> bool:
    """Whether a file needs unittest's own loader, since it makes its list of tests in `load_tests`.

    pytest passes over that function.
    """
    return bool(re.search(r"^def load_tests\b", test.text, re.M)) and not needs_pytest([test])
