"""Keeping Python's library from standing in for a module that the student is to write, such as queue."""

import sys
from collections.abc import Iterable, Set

from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.languages.python.entry_points import imported
from grader.engine.languages.source_paths import original_stem, stem


def taken_from(source: Source, user: Source) -> list[str]:
    """The name of the `source`'s module, if `user` imports it."""
    name = stem(source.path)
    return [name] if any(dotted.partition(".")[0] == name for dotted in imported(user)) else []


def owed_to(users: Iterable[Source], target: Target) -> set[str]:
    """The modules that the student must write for these files."""
    return {name for user in users for name in target.owed_to(original_stem(user.path))}


def barriers(lacking: Set[str], installed: Set[str]) -> dict[str, Source]:
    """A file that fails when imported, for each lacking module that a library has too. They are keyed by module.

    An import finds such a file before the library's.
    """
    return {
        name: Source("", "python", f'raise ModuleNotFoundError("the hand-in has no {name}.py")\n')
        for name in sorted(lacking)
        if name in sys.stdlib_module_names or name in installed
    }
