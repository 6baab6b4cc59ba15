"""Putting the instructor's Python files where a hand-in's imports will find them."""

import sys
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from grader.base.values.submission import Source
from grader.engine.languages.python.entry_points import imported
from grader.engine.languages.source_paths import original_stem, squash, stem
from grader.engine.languages.supplier import Supplier, beside, likeliest


class PythonSupplier(Supplier):
    def is_copy(self, source: Source, given: Source) -> bool:
        """Whether the two files are one module.

        A package's __init__.py goes by its folder's name, so that rates/__init__.py cannot hide rates.py.
        """
        return _module(source).casefold() == _module(given).casefold()

    def placed(
        self, given: Sequence[Source], own: Sequence[Source], copies: Sequence[Source], entries: Collection[str]
    ) -> dict[Source, Source]:
        """Puts each given file in the place of every copy, and an entry point beside the module that it imports."""
        placed = {}
        for file in given:
            if file.path in entries:
                placed[_beside_what_it_imports(file, own)] = file
                continue
            in_place = [_in_place_of(file, copy) for copy in copies if self.is_copy(copy, file)]
            # The files of a package import one another, so they also stay together.
            if not in_place or "/" in file.path:
                in_place.append(file)
            placed |= dict.fromkeys(in_place, file)
        return placed | _aliases(given, own)


def _module(source: Source) -> str:
    name = original_stem(source.path)
    if name == "__init__":
        return PurePosixPath(source.path).parent.name
    return name


def _in_place_of(file: Source, copy: Source) -> Source:
    if original_stem(copy.path) == "__init__":
        return replace(file, path=str(PurePosixPath(copy.path).with_name("__init__.py")))
    return beside(file, copy)


def _beside_what_it_imports(file: Source, own: Sequence[Source]) -> Source:
    names = {name.partition(".")[0] for name in imported(file)}
    modules = [source for source in own if original_stem(source.path) in names]
    return beside(file, likeliest(modules)) if modules else file


def _aliases(given: Sequence[Source], own: Sequence[Source]) -> dict[Source, Source]:
    """Copies of the student's files under the names that the given files import, each mapped to its original.

    A given file that imports stack must find it in a hand-in's Stack.py or my_stack.py, too.
    """
    present = {
        step for source in (*given, *own) for step in (*PurePosixPath(source.path).parent.parts, _module(source))
    }
    aliases = {}
    for name in sorted({name.partition(".")[0] for file in given for name in imported(file)} - present):
        near = [source for source in own if _is_named_after(source, name)]
        if near:
            source = likeliest(near)
            aliases[replace(source, path=str(PurePosixPath(source.path).with_name(f"{name}.py")))] = source
    return aliases


def _is_named_after(source: Source, module: str) -> bool:
    """Whether a file's name holds the module's, so that it may be that module.

    A file that imports the module is not that module: math_quiz.py may well import math.
    """
    import_names = {name.partition(".")[0] for name in imported(source)}
    is_elsewhere = module in sys.stdlib_module_names or module in import_names
    return not is_elsewhere and squash(module) in squash(stem(source.path))
