"""Chooses the files beside a hand-in's source that its program may read.

A whole class is held in memory, and most such files are reports and screenshots that no program opens. So a file that
the source names has generous limits, and the rest share a little room, in case the program works out their names.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import PurePosixPath

from grader.base.text import byte_size, first_few
from grader.base.values.submission import DataFile, Source
from grader.engine.hand_in import size_limits
from grader.engine.hand_in.file_names import (
    is_archive,
    is_built,
    is_document,
    is_media,
    source_name,
    without_copy_number,
)
from grader.engine.hand_in.size_limits import Refused
from grader.engine.hand_in.tree import File, Folder, Node, folder_of

_QUOTED = re.compile(r"""["']([^"'\n]{1,300})(?=["'])""")
_DEEPEST_BESIDE = 3


@dataclass(frozen=True)
class FoundFile:
    """A file that may be data.

    `path` is where the program would find the file, and `shown` is what the student would call it.
    """

    file: File
    path: str
    shown: str
    upload: int


class _Mentions:
    """The file names that a program's string literals hint at. "maps/level" + n + ".txt" has maps, level and .txt."""

    def __init__(self, texts: Sequence[str]) -> None:
        quoted = (found for text in texts for found in _QUOTED.findall(text.casefold()))
        self._steps = {step for text in quoted for step in re.split(r"[/\\]", text)}
        # What is left of a pattern such as "*.txt", "level%d.txt" or f"{name}.txt".
        self._suffixes = {"." + step.rpartition(".")[2] for step in self._steps if re.search(r"^\.|[*%{]", step)}

    def names(self, name: str) -> bool:
        return name.casefold() in self._steps

    def may_lead_to(self, path: str) -> bool:
        """Whether the program could put this path together: it mentions the file's stem, its folder or its suffix."""
        own = PurePosixPath(path.casefold())
        return own.stem in self._steps or own.parent.name in self._steps - {""} or own.suffix in self._suffixes


def take_data(candidates: Sequence[FoundFile], sources: Sequence[Source]) -> tuple[tuple[DataFile, ...], list[str]]:
    """The data files of a hand-in, and a note on each that is left out or renamed."""
    candidates = [one for one in candidates if not is_built(one.file.name)]
    if not (candidates and sources):
        return (), []
    mentions, notes = _Mentions([source.text for source in sources]), list[str]()
    named, hinted, others = [], [], []
    # Of two files with one name, the later upload counts.
    for one in sorted(candidates, key=lambda one: (-one.upload, one.file.size, one.path)):
        one = _under_first_name(one, candidates, mentions, notes)
        name = one.path.rpartition("/")[2]
        if is_document(name):
            if mentions.names(name):
                notes.append(f"{one.shown} was left out: programs are not given documents.")
        elif mentions.names(name):
            named.append(one)
        elif is_archive(name) or is_media(name) or name.startswith("."):
            continue
        elif mentions.may_lead_to(one.path):
            hinted.append(one)
        else:
            others.append(one)
    chosen = _within_limits([*named, *hinted], notes) + _within_spare_room(others, notes)
    data = []
    for one in sorted(_without_clashes(chosen, sources), key=lambda one: one.file.position):
        try:
            data.append(DataFile(one.path, _interned(one.file.read(one.file.size))))
        except Refused as refused:
            notes.append(f"{one.shown} was left out: it {refused}.")
        except OSError:
            # The machine's fault must cost no points, and can only do so if the program wants the file.
            if one not in others:
                raise
    return tuple(sorted(data, key=lambda file: file.path)), notes


def _under_first_name(one: FoundFile, every: Sequence[FoundFile], mentions: _Mentions, notes: list[str]) -> FoundFile:
    """The file under the name that it had before Canvas numbered it, if the program asks for that name.

    Canvas turns words.txt into words-1.txt when it is handed in again. Only its uploads have a rank.
    """
    first_name = without_copy_number(one.file.name)
    is_wanted_by_first_name = mentions.names(first_name) and not mentions.names(one.file.name)
    if not (one.upload and is_wanted_by_first_name):
        return one
    path = one.path.removesuffix(one.file.name) + first_name
    if any(other.path == path and other.upload >= one.upload for other in every):
        return one
    notes.append(f"{one.shown} was read as {first_name}.")
    return replace(one, path=path)


def _split_by_room(files: list[FoundFile], most_files: int, room: int) -> tuple[list[FoundFile], list[FoundFile]]:
    """Takes the files in order, and parts them into those that fit within both limits and those that are left out."""
    chosen: list[FoundFile] = []
    left_out = []
    for one in files:
        if one.file.size <= room and len(chosen) < most_files:
            chosen.append(one)
            room -= one.file.size
        else:
            left_out.append(one)
    return chosen, left_out


def _within_limits(wanted: list[FoundFile], notes: list[str]) -> list[FoundFile]:
    chosen, left_out = _split_by_room(wanted, size_limits.DATA_COUNT, size_limits.ALL_DATA_SIZE)
    most = f"{size_limits.DATA_COUNT} data files and {byte_size(size_limits.ALL_DATA_SIZE)}"
    for one in left_out:
        notes.append(f"{one.shown} ({byte_size(one.file.size)}) was left out: the limit for a hand-in is {most}.")
    return chosen


def _within_spare_room(unnamed: list[FoundFile], notes: list[str]) -> list[FoundFile]:
    chosen, left_out = _split_by_room(unnamed, size_limits.UNNAMED_DATA_COUNT, size_limits.UNNAMED_DATA_SIZE)
    if left_out:
        names = first_few([one.shown for one in left_out], 3)
        notes.append(
            f"The program was not given {names}. Files that its source does not name are"
            f" limited to {size_limits.UNNAMED_DATA_COUNT} files and {byte_size(size_limits.UNNAMED_DATA_SIZE)}."
        )
    return chosen


def _without_clashes(chosen: list[FoundFile], sources: Sequence[Source]) -> list[FoundFile]:
    """The files that can lie beside the sources and one another, even on a disk that ignores case."""
    files = {PurePosixPath(source.path.casefold()) for source in sources}
    folders = {folder for path in files for folder in path.parents}
    kept = []
    for one in chosen:
        path = PurePosixPath(one.path.casefold())
        if path not in folders and files.isdisjoint([path, *path.parents]):
            kept.append(one)
            files.add(path)
            folders.update(path.parents)
    return kept


@lru_cache(maxsize=16)
def _interned(content: bytes) -> bytes:
    """Returns an equal object that is in memory already, if any. A course's word list comes back in every hand-in."""
    return content


def named_beside(sources: Sequence[Source], nodes: Sequence[Node]) -> list[Node]:
    """Picks, from the files and folders beside a lone source file, the data files that its source names."""
    mentions = _Mentions([source.text for source in sources])

    def named(nodes: Sequence[Node], depth: int) -> list[Node]:
        found: list[Node] = []
        for node in nodes:
            if not mentions.names(node.name):
                continue
            if isinstance(node, Folder) and depth < _DEEPEST_BESIDE:
                found.append(folder_of(node.name, named(node.children(), depth + 1)))
            elif isinstance(node, File) and not (source_name(node.name) or is_archive(node.name)):
                found.append(node)
        return found

    return named(nodes, 0)
