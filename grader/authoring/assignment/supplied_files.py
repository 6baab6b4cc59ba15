"""Reading the files and libraries that an assignment supplies to every program."""

import io
import os
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from grader.authoring.assignment.schema import AssignmentFile
from grader.authoring.assignment.scripts import SCRIPT_NAMES
from grader.base.errors import suggest
from grader.base.keys.document import Document, Place, quote
from grader.base.keys.files import beside, matching, nearest, shown
from grader.base.text import byte_size
from grader.base.values.limits import MB, Limits
from grader.base.values.submission import DataFile, Source
from grader.base.values.supplies import Files, Library, Supplies
from grader.engine.languages.registry import traits
from grader.engine.languages.source_paths import squash, stem
from grader.engine.languages.traits import Damaged
from grader.engine.languages.vocabulary import CONSTRUCTS, SUFFIXES

_LARGEST_FILE = 64 * MB


def read_provided(document: Document, file: AssignmentFile) -> Files:
    """Reads the files under `provided`. Refuses a pattern that would hand out a model program."""
    sources: dict[str, Source] = {}
    data: dict[str, DataFile] = {}
    named = [*file.model, *(name for group in file.cases.values() for name in group.model)]
    models = {os.path.realpath(beside(document.path.parent, name)) for name in named}
    for index, name in enumerate(file.provided):
        place = document.place("provided", index)
        for path in _files_named(document, name, place):
            if "*" in name and os.path.realpath(path) in models:
                raise place.fault(f"{quote(name)} also matches the model, {shown(path)}. Narrow it, or move the model.")
            inside, content = _path_in_the_sandbox(document, path), _content(path, place)
            language = SUFFIXES.get(path.suffix)
            if language:
                sources[inside] = Source(inside, language, _source_text(path, content, language, place))
            else:
                data[inside] = DataFile(inside, content)
    return Files(tuple(sources.values()), tuple(data.values()))


def _source_text(path: Path, content: bytes, language: str, place: Place) -> str:
    try:
        return traits(language).text_of(path.name, content)
    except Damaged as why:
        raise place.fault(f"{shown(path)} {why}.") from None


def provided_to(program: str, provided: Files, limits: Limits, document: Document) -> Supplies:
    """The provided files as one program's supplies. Refuses data that would leave it too little of its disk limit."""
    # A data file may lie in the working folder under two paths, and the program needs room of its own.
    size = sum(len(one.content) for one in provided.data)
    if 3 * size > limits.disk:
        advice = f'Set "disk" under "limits" to {byte_size(3 * size + MB)} or more.'
        raise document.place("provided").fault(f"{byte_size(size)} of data leaves a program too little room. {advice}")
    return Supplies(
        provided, entries=tuple(one.path for one in provided.sources if squash(stem(one.path)) == squash(program))
    )


def _files_named(document: Document, name: str, place: Place) -> list[Path]:
    """The files for one entry of `provided`. A folder stands for all in it, and a name with a * for all that match."""
    path = beside(document.path.parent, name)
    paths = [path]
    if os.path.isdir(path):
        inside = (one for one in sorted(path.rglob("*")) if one.is_file())
        paths = [one for one in inside if not any(map(_is_left_by_a_tool, one.relative_to(path).parts))]
        if not paths:
            raise place.fault(f"the folder {shown(path)} holds no file.")
    elif "*" in name:
        paths = [one for one in matching(name, document.path.parent) if not _is_left_by_a_tool(one.name)]
        if not paths:
            raise place.fault(f"no file matches {shown(path)}.")
    private = {os.path.realpath(document.path.with_name(one)) for one in (document.path.name, *SCRIPT_NAMES)}
    for one in paths:
        if os.path.realpath(one) in private:
            raise place.fault(f"{shown(one)} is for the grader alone, and every program may read a provided file.")
        if one.suffix in (".jar", ".whl", ".class"):
            raise place.fault(
                f'{shown(one)} is compiled code. Provide its source, or name a jar or wheel in "libraries".'
            )
    return paths


def _is_left_by_a_tool(name: str) -> bool:
    return name.startswith(".") or name.endswith((".class", "~")) or name in ("__pycache__", "__MACOSX", "Thumbs.db")


def _path_in_the_sandbox(document: Document, path: Path) -> str:
    """A provided file's path from the assignment's folder, less the steps that lead out of that folder."""
    steps = Path(os.path.relpath(path, document.path.parent)).parts
    return str(PurePosixPath(*(step for step in steps if step != "..")))


def _content(path: Path, place: Place) -> bytes:
    if not os.path.isfile(path):
        raise place.fault(f"there is no file {shown(path)}. {nearest(path)}")
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise place.fault(f"{shown(path)} is larger than the limit of {byte_size(_LARGEST_FILE)}.")
        return path.read_bytes()
    except OSError as error:
        raise place.fault(f"{shown(path)} cannot be read: {error.strerror}.") from None


def read_libraries(document: Document, file: AssignmentFile) -> tuple[Library, ...]:
    libraries: list[Library] = []
    for key, names in file.libraries.items():
        if key.lower() not in CONSTRUCTS:
            raise document.place("libraries", key).fault(f"unknown language {quote(key)}. {suggest(key, CONSTRUCTS)}")
        for index, name in enumerate(names):
            libraries += _libraries_named(document, key.lower(), name, document.place("libraries", key, index))
    return tuple(dict.fromkeys(libraries))


def _libraries_named(document: Document, language: str, name: str, place: Place) -> Iterator[Library]:
    """The libraries for one entry: a requirement, or files, whose name may hold a * as in lib/*.jar."""
    form = traits(language).libraries
    if not form:
        raise place.fault(f"{language.title()} programs cannot be given libraries.")
    if not name.lower().endswith(form.suffix):
        if not (form.requirement and re.fullmatch(form.requirement, name)):
            raise place.fault(f"{quote(name)} is not a library. {form.advice}")
        yield Library(language, name)
        return
    pattern = beside(document.path.parent, name)
    for path in sorted(pattern.parent.glob(pattern.name)) or [pattern]:
        content = _content(path, place)
        if not zipfile.is_zipfile(io.BytesIO(content)):
            raise place.fault(f"{shown(path)} is damaged, or is no {form.suffix} file. Download it again.")
        yield Library(language, path.name, content)
