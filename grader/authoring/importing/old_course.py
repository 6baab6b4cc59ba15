"""The files of the course's old autograder, from a folder or a zip, and those of the model program."""

import os
import posixpath
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from grader.base.errors import InputError
from grader.base.keys.files import shown
from grader.base.text import byte_size, decode, one_line, unix_lines
from grader.base.values.limits import MB
from grader.base.values.submission import Source
from grader.engine.hand_in.archives import zip_path
from grader.engine.hand_in.file_names import is_litter, is_tool_folder
from grader.engine.languages.vocabulary import SUFFIXES

_MOST_FILES, _MOST_BYTES = 20_000, 64 * MB
_BUILT = {"target", "build", "venv"}

Opener = Callable[[], IO[bytes]]


@dataclass
class OldCourse:
    """The files to import from, by their paths from the root with forward slashes. Each is read only when asked for."""

    files: dict[str, Opener]
    model: Sequence[Source] = ()
    _texts: dict[str, str] = field(default_factory=dict)

    def content(self, path: str) -> bytes:
        try:
            with self.files[path]() as file:
                content = file.read(_MOST_BYTES + 1)
        # A zip's members fail in as many ways as it has methods of packing.
        except Exception as error:
            raise InputError(f"Cannot read {one_line(path)}: {getattr(error, 'strerror', error)}.") from None
        if len(content) > _MOST_BYTES:
            raise InputError(f"{one_line(path)} is larger than {byte_size(_MOST_BYTES)}. Move it away.")
        return content

    def text(self, path: str) -> str:
        if path not in self._texts:
            self._texts[path] = unix_lines(decode(self.content(path)))
        return self._texts[path]

    def source(self, path: str) -> Source:
        return Source(path, SUFFIXES[PurePosixPath(path).suffix], self.text(path))

    def sources(self, folder: str = "") -> list[str]:
        return [path for path in self.under(folder) if PurePosixPath(path).suffix in (".java", ".py")]

    def under(self, pattern: str) -> list[str]:
        """The files that a path names as a shell would: itself, what fits its stars, or all that lies below it."""
        pattern = posixpath.normpath(pattern)
        fitting = (pattern, f"{pattern}/*") if pattern != "." else ("*",)
        return [path for path in self.files if path == pattern or any(fnmatchcase(path, one) for one in fitting)]

    def named(self, *names: str) -> list[str]:
        """The files that have one of these names, the nearest to the root first."""
        return sorted(
            (path for path in self.files if posixpath.basename(path) in names), key=lambda one: one.count("/")
        )


def read_old_course(path: Path) -> OldCourse:
    """Lists a folder or a zip. Any other file stands for the repository or the folder that it lies in."""
    if not path.exists():
        raise InputError(f"{shown(path)} does not exist. Name the old autograder's folder, zip or main file.")
    whole = path.resolve()
    root = (
        whole if whole.is_dir() else next((one.parent for one in whole.parents if one.name == ".github"), whole.parent)
    )
    files = {}
    for name, opener in _in_a_zip(path) if path.suffix.lower() == ".zip" and path.is_file() else _in_a_folder(root):
        files[name] = opener
        if len(files) > _MOST_FILES:
            raise InputError(f"{shown(path)} has more than {_MOST_FILES:,} files. Name one assignment's folder.")
    return OldCourse(dict(sorted(files.items())))


def _in_a_folder(root: Path) -> Iterator[tuple[str, Opener]]:
    """The files under a folder, without links, which could lead out of the course."""
    for folder, folders, names in os.walk(root):
        folders[:] = filter(_is_the_courses, folders)
        for path in (Path(folder, name) for name in names if not is_litter(name)):
            if path.is_file() and not path.is_symlink():
                yield path.relative_to(root).as_posix(), partial(_open, path)


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _in_a_zip(path: Path) -> Iterator[tuple[str, Opener]]:
    """The files in a zip. If one folder holds everything, their paths start inside it."""
    try:
        archive = zipfile.ZipFile(path)
    except (OSError, zipfile.BadZipFile) as error:
        raise InputError(f"Cannot read {shown(path)} as a zip: {error}.") from None
    steps = {
        one: zip_path(one).replace("\\", "/").strip("/").split("/") for one in archive.infolist() if not one.is_dir()
    }
    steps = {one: own for one, own in steps.items() if all(map(_is_the_courses, own[:-1])) and not is_litter(own[-1])}
    tops = {own[0] if own[1:] else "" for own in steps.values()}
    skipped = len(tops) == 1 and tops.isdisjoint({"", ".github"})
    for member, own in steps.items():
        if not any(":" in step or step == ".." for step in own):
            yield "/".join(own[skipped:]), partial(archive.open, member)


def _is_the_courses(folder: str) -> bool:
    return folder == ".github" or not (is_tool_folder(folder) or is_litter(folder) or folder in _BUILT)
