"""Finding an assignment's model programs."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.authoring.assignment.schema import AssignmentFile
from grader.authoring.assignment.scripts import SCRIPT_NAMES
from grader.base.keys.document import Document, Place
from grader.base.keys.files import Unreadable, beside, nearest, read_text, shown
from grader.base.values import cells
from grader.base.values.limits import MB
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.languages.source_paths import named_for, set_aside
from grader.engine.languages.vocabulary import SUFFIXES


class Models(NamedTuple):
    """The model programs of one part. They `are_listed` if the assignment file names them, and so gives their order."""

    paths: list[Path]
    are_listed: bool


def find_models(
    document: Document,
    file: AssignmentFile,
    group: str,
    reference: Path | None,
    target: Target,
    provided: Sequence[Source],
) -> Models:
    """The models for a group: those that it names, else the assignment's, else the programs in the reference folder."""

    def named(names: Sequence[str], *steps: str) -> list[Path]:
        return [
            _listed_model(document.place(*steps, "model", index), name, reference) for index, name in enumerate(names)
        ]

    if file.cases[group].model:
        return Models(named(file.cases[group].model, "cases", group), are_listed=True)
    listed = named(file.model)
    candidates = listed or _programs_in(reference, "*", provided)
    if target.other_programs:
        folders = dict.fromkeys([*(path.parent for path in listed), *filter(None, [reference])])
        own = _named_for(target, candidates, reference) or _found_below(folders, target, provided)
        if own:
            return Models(own, are_listed=own[0] in listed)
        candidates = _without_other_programs(candidates, target, provided)
    elif not candidates and reference:
        # It may lie in the folder of its package.
        candidates = _found_below([reference], target, provided)
    if listed:
        return Models(candidates, are_listed=True)
    helpers = _files_used_by(candidates, target.program, provided)
    whole = [path for path in candidates if path not in helpers]
    return Models(sorted(whole, key=lambda path: not _is_named(path, target.program)), are_listed=False)


def _programs_in(folder: Path | None, pattern: str, provided: Sequence[Source]) -> list[Path]:
    """The source files that fit the pattern, other than the assignment's scripts and the provided files."""
    set_apart = {*SCRIPT_NAMES, *(Path(source.path).name for source in provided)}
    paths = sorted(folder.glob(pattern)) if folder else []
    paths = [one for one in paths if one.suffix in SUFFIXES and one.name not in set_apart]
    paths = [one for one in paths if not one.name.startswith((".", "__")) and ".ipynb_checkpoints" not in one.parts]
    # Beside programs, a notebook is more likely the instructor's notes.
    return [one for one in paths if one.suffix != cells.SUFFIX] or paths


def _named_for(target: Target, paths: Sequence[Path], folder: Path | None) -> list[Path]:
    """The files that have the program's very name. Failing that, the only one of its language that is named for it."""
    exact = [path for path in paths if _is_named(path, target.program)]
    inside = {
        path: path.relative_to(folder).as_posix() if folder and path.is_relative_to(folder) else path.name
        for path in paths
    }
    loose = [
        path
        for path in paths
        if named_for(inside[path], (target.program, *target.other_programs)) == {target.program}
        and not set_aside(inside[path], target.program)
    ]
    suffixes = [path.suffix for path in loose]
    return exact or [path for path in loose if suffixes.count(path.suffix) == 1]


def _found_below(folders: Iterable[Path], target: Target, provided: Sequence[Source]) -> list[Path]:
    """The files named for the program at any depth of the first folder that has some. A starter is passed over."""
    for folder in folders:
        paths = _programs_in(folder, "**/*", provided)
        found = _named_for(
            target, [one for one in paths if not set_aside(str(one.relative_to(folder)), target.program)], folder
        )
        if found:
            return found
    return []


def _without_other_programs(paths: Sequence[Path], target: Target, provided: Sequence[Source]) -> list[Path]:
    """The candidates for a program that has no file of its name, without the files of the sheet's other programs.

    What is left may hold every exercise, or be what a provided tester uses.
    """
    theirs = {path for other in target.other_programs for path in _files_of(paths, other, provided)}
    own = _files_of(paths, target.program, provided)
    return [path for path in paths if path in own] or [path for path in paths if path not in theirs]


def _files_of(paths: Sequence[Path], program: str, provided: Sequence[Source]) -> set[Path]:
    """The paths that belong to a program: its own file, or those that its provided tester names, and what they use."""
    testers = (source.text for source in provided if _is_named(Path(source.path), program))
    words = {word for text in testers for word in re.findall(r"\w+", text)}
    first = {path for path in paths if _is_named(path, program) or path.stem in words}
    return first.union(_files_used_by(paths, program, provided))


def _files_used_by(sources: Sequence[Path], program: str, provided: Sequence[Source]) -> list[Path]:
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
    """The one model in each language for unit tests, by preference a file that the tests name.

    The reference folder's other files are then parts of that model, or are the tests themselves.
    """
    names = {Path(test.path).name for test in tests}
    words = {word for test in tests for word in re.findall(r"\w+", test.text)}
    first: dict[str, Path] = {}
    for model in sorted(models, key=lambda model: model.stem not in words):
        if model.name not in names:
            first.setdefault(model.suffix, model)
    return list(first.values())


def _is_named(path: Path, program: str) -> bool:
    return path.stem.replace("_", "").lower() == program.replace("_", "").lower()


def _listed_model(place: Place, name: str, reference: Path | None) -> Path:
    """The path of a model that the file names, beside the assignment or in the reference folder."""
    paths = [beside(folder, name) for folder in (place.path.parent, reference) if folder]
    path = next(filter(os.path.exists, paths), None)
    if not path:
        raise place.fault(f"there is no file {shown(paths[-1])}. {nearest(paths[-1])}")
    if path.suffix not in SUFFIXES or not os.path.isfile(path):
        raise place.fault(f"{shown(path)} is not a program. Name a file that ends in {' or '.join(SUFFIXES)}.")
    return path.resolve()
