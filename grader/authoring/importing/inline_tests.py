"""Moving Python tests out of the file that students fill in, into one of their own that no student edits."""

import ast
import posixpath
from collections.abc import Sequence

from grader.authoring.importing.draft import Draft
from grader.authoring.importing.old_course import OldCourse
from grader.engine.languages.python.syntax import parse
from grader.engine.languages.source_paths import stem

_TAKES_THEIR_NAMES = """\
from importlib import import_module

# The student's functions and classes, as if they stood in this file.
globals().update((name, value) for name, value in vars(import_module({module!r})).items() if name[:2] != "__")
"""


def holds_the_program_too(paths: Sequence[str], course: OldCourse) -> bool:
    """Whether the tests are in one file that also defines the program. One named as tests are has only helpers."""
    tree = parse(course.text(paths[0])) if paths[0].endswith(".py") and "test" not in paths[0].lower() else None
    definitions = [node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)] if tree else []
    return len(paths) == 1 and not all(map(_is_a_test, definitions))


def set_apart(entries: Sequence[str], course: OldCourse, draft: Draft) -> list[str]:
    """Writes the file's imports and tests into the draft, and gives the entries for that file."""
    path = entries[0].partition("::")[0]
    text, name = course.text(path), f"test_{posixpath.basename(path)}"
    lines, pieces = text.split("\n"), [_TAKES_THEIR_NAMES.format(module=stem(path))]
    for node in ast.parse(text).body:
        if _is_a_test(node) or (
            isinstance(node, ast.Import | ast.ImportFrom) and "__future__" not in ast.unparse(node)
        ):
            first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
            pieces.append("\n".join(lines[first - 1 : node.end_lineno]) + "\n")
    draft.written[name] = "\n\n".join(pieces)
    return [entry.replace(path, name, 1) for entry in entries]


def _is_a_test(node: ast.stmt) -> bool:
    if isinstance(node, ast.ClassDef):
        return any(map(_is_a_test, node.body))
    return isinstance(node, ast.FunctionDef) and node.name.startswith("test")
