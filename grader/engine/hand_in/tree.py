"""One read-only view of folders on disk and in archives. Links in them are never followed."""

import errno
import os
import stat
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from grader.engine.hand_in.file_names import is_litter, safe_name, steps


@dataclass(frozen=True, eq=False, slots=True)
class File:
    """A file on disk or in an archive. `read(n)` gives its first n bytes, and only a file on disk has `open`.

    `position` orders the files of a compressed tar, which is slow to read backwards.
    """

    name: str
    size: int
    read: Callable[[int], bytes]
    open: Callable[[], IO[bytes]] | None = None
    position: int = 0


@dataclass(frozen=True, eq=False, slots=True)
class Folder:
    """A folder on disk or in an archive. `scan` lists all that is in it, and `children` sorts that and drops litter."""

    name: str
    scan: Callable[[], Iterator["Node"]]
    position: int = 0

    def children(self) -> list["Node"]:
        return sorted((node for node in self.scan() if not is_litter(node.name)), key=lambda node: node.name)


@dataclass(frozen=True, eq=False, slots=True)
class Link:
    """A link, device, socket or pipe: it has a name, and no way to be opened."""

    name: str
    position: int = 0


Node = File | Folder | Link

_OPEN_FLAGS = os.O_RDONLY | sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
_WINDOWS_JUNCTION = 0xA0000003


def named_node(path: Path) -> Node:
    """The node at a path that the user named. If that is a link it is followed, because the user chose it."""
    real = path.resolve(strict=True)
    return _node(safe_name(Path(os.path.abspath(path)).name), str(real), real.lstat())


def _node(name: str, path: str, status: os.stat_result) -> Node:
    if stat.S_ISREG(status.st_mode):
        return File(name, status.st_size, partial(_read, path), partial(_open, path))
    if stat.S_ISDIR(status.st_mode) and getattr(status, "st_reparse_tag", 0) != _WINDOWS_JUNCTION:
        return Folder(name, partial(_scan, path))
    return Link(name)


def _scan(path: str) -> Iterator[Node]:
    with os.scandir(path) as entries:
        # Sorted by the name on disk, since two of those may share one safe name.
        names = sorted(entry.name for entry in entries)
    implied: dict[str, list[Node]] = {}
    for name in names:
        # Some unzip programs leave a Windows path as one name with backslashes in it.
        *folders, last = map(safe_name, steps(name) or ["_"])
        inside = os.path.join(path, name)
        node = _node(last, inside, os.lstat(inside))
        if not folders:
            yield node
            continue
        for folder in reversed(folders[1:]):
            node = folder_of(folder, [node])
        implied.setdefault(folders[0], []).append(node)
    yield from (folder_of(name, nodes) for name, nodes in implied.items())


def folder_of(name: str, nodes: list[Node], position: int = 0) -> Folder:
    return Folder(name, nodes.__iter__, position)


def _open(path: str) -> IO[bytes]:
    descriptor = os.open(path, _OPEN_FLAGS)
    if not stat.S_ISREG(os.fstat(descriptor).st_mode):
        os.close(descriptor)
        raise OSError(errno.EIO, "It changed while it was being read", path)
    return os.fdopen(descriptor, "rb")


def _read(path: str, size: int) -> bytes:
    with _open(path) as stream:
        return stream.read(size)


def is_environment(nodes: list[Node]) -> bool:
    """Whether these are the contents of a Python environment, whatever its folder is called."""
    return any(node.name in ("pyvenv.cfg", "conda-meta") for node in nodes)
