"""Finding an assignment's model programs."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.assignment.document import Document
from grader.assignment.files import Unreadable, beside, nearest, read_text, shown
from grader.assignment.schema import AssignmentFile
from grader.domain.limits import MB
from grader.domain.submission import Source
from grader.languages.vocabulary import SUFFIXES


def find_models(
    document: Document, file: AssignmentFile, reference: Path | None, program: str, provided: Sequence[Source]
) -> list[Path]:
    """Those that the file names. Else the reference folder's programs, without the files that they are made of."""
    if file.model:
        return [_named(document, index, name, reference) for index, name in enumerate(file.model)]
    sources, given = [], {Path(source.path).name for source in provided}
    for path in sorted(reference.glob("*")) if reference else ():
        is_set_apart = path.name in ("solver.py", *given) or path.name.startswith((".", "__"))
        if path.suffix in SUFFIXES and not is_set_apart:
            sources.append(path)
    parts = _parts_of_the_program(sources, program, provided)
    return sorted((path for path in sources if path not in parts), key=lambda path: not _is_named(path, program))


def _parts_of_the_program(sources: Sequence[Path], program: str, provided: Sequence[Source]) -> list[Path]:
    """The files that the program mentions by name, and those that they mention in turn."""
    used = [path for path in sources if _is_named(path, program)]
    parts = []
    # Where a provided file is the program, the first of the files that it uses stands for them all.
    for entry in (source for source in provided if _is_named(Path(source.path), program)):
        words = set(re.findall(r"\w+", entry.text))
        found = [path for path in sources if SUFFIXES[path.suffix] == entry.language and path.stem in words]
        used += found
        parts += found[1:]
    # The list grows as it is gone through.
    for user in used:
        with suppress(Unreadable):
            words = set(re.findall(r"\w+", read_text(user, MB)))
            found = [path for path in sources if path.suffix == user.suffix and path.stem in words and path not in used]
            used += found
            parts += found
    return parts


def one_for_each_language(models: Sequence[Path], tests: Sequence[Source]) -> list[Path]:
    """Under unit tests, the reference folder's other files are parts of the one model, or are the tests themselves."""
    names = {Path(test.path).name for test in tests}
    words = {word for test in tests for word in re.findall(r"\w+", test.text)}
    first: dict[str, Path] = {}
    for model in sorted(models, key=lambda model: model.stem not in words):
        if model.name not in names:
            first.setdefault(model.suffix, model)
    return list(first.values())


def _is_named(path: Path, program: str) -> bool:
    return path.stem.replace("_", "").lower() == program.replace("_", "").lower()


def _named(document: Document, index: int, name: str, reference: Path | None) -> Path:
    place = document.place("model", index)
    paths = [beside(folder, name) for folder in (document.path.parent, reference) if folder]
    path = next(filter(os.path.exists, paths), None)
    if not path:
        raise place.fault(f"there is no file {shown(paths[-1])}. {nearest(paths[-1])}")
    if path.suffix not in SUFFIXES or not os.path.isfile(path):
        raise place.fault(f"{shown(path)} is not a program. Name a file that ends in {' or '.join(SUFFIXES)}.")
    return path.resolve()
