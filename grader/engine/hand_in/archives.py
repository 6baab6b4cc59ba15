"""Zip and tar archives as folders, read in place: nothing is unpacked to disk."""

import bz2
import errno
import gzip
import io
import lzma
import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from typing import IO, Any, cast

from grader.base.text import byte_size
from grader.base.values.limits import MB
from grader.engine.hand_in.file_names import (
    is_archive,
    is_built,
    is_document,
    is_media,
    is_tool_folder,
    safe_name,
    source_name,
    steps,
)
from grader.engine.hand_in.size_limits import SOURCE_SIZE, Allowance, bad_archive, too_large
from grader.engine.hand_in.tree import File, Folder, Link, Node, folder_of

_COMPRESSED: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_FOREIGN = {b"Rar!": "RAR", b"7z\xbc\xaf": "7-Zip", b"\x28\xb5\x2f\xfd": "Zstandard"}
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, struct.error),
    *(EOFError, ValueError, OverflowError, IndexError, RecursionError),
)
_TAR_HEADER_SIZE = 64 * 1024
_TAR_KEPT_SIZE = {"source": 128 * MB, "other": 16 * MB, "data": 16 * MB}
_ZIP_SMALLEST_ENTRY = 46
_SMALL_READ = 32

_ArchiveMember = tuple[str, File | Link | None]
"""A path in an archive, and what is stored there. None stands for a folder."""


def foreign_format(file: File) -> str | None:
    """The name of the archive's format, if it is one that is not unpacked."""
    head = file.read(8)
    return next((name for magic, name in _FOREIGN.items() if head.startswith(magic)), None)


def open_archive(file: File, allowance: Allowance, stack: ExitStack) -> Folder:
    """Opens an archive as a folder, which can be read until `stack` closes. Its first bytes tell its format."""
    if file.size > allowance.archive:
        raise too_large(f"is {byte_size(file.size)}, and the limit for an archive is {byte_size(allowance.archive)}")
    foreign = foreign_format(file)
    if foreign:
        raise bad_archive(f"is a {foreign} archive, and only zip and tar archives are unpacked")
    head = file.read(tarfile.BLOCKSIZE)
    unpack = next((opener for magic, opener in _COMPRESSED.items() if head.startswith(magic)), None)
    if not (unpack or _is_tar(head) or head.startswith(b"PK")):
        raise bad_archive("is not a zip or tar archive" if head else "is empty")
    if file.open:
        stream = stack.enter_context(file.open())
    else:
        allowance.unpack(file.size)
        stream = io.BytesIO(file.read(file.size))
    with _damage_refused():
        if unpack:
            stream = stack.enter_context(unpack(stream))
            if not _is_tar(stream.read(tarfile.BLOCKSIZE)):
                return _compressed_file(file.name, stream)
            stream.seek(0)
        if unpack or _is_tar(head):
            return _tree(file.name, _tar_members(stream, allowance, stack), allowance)
        return _tree(file.name, _zip_members(stream, allowance, stack), allowance)


def _is_tar(block: bytes) -> bool:
    try:
        tarfile.TarInfo.frombuf(block, "utf-8", "surrogateescape")
    except tarfile.HeaderError:
        return False
    return True


@contextmanager
def _damage_refused() -> Iterator[None]:
    """Turns what the libraries raise for a bad archive into Refused."""
    try:
        yield
    except NotImplementedError as error:
        raise bad_archive("is compressed in a way that cannot be unpacked") from error
    except (*_DAMAGE, OSError) as error:
        # The decompressors raise OSError with no number, and a wild offset gives EINVAL. The rest are the machine's.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        raise bad_archive("is damaged or incomplete") from error


def _compressed_file(name: str, stream: IO[bytes]) -> Folder:
    """A folder with the one file that a compressed stream holds, as for Main.java.gz."""
    stream.seek(0)
    data = stream.read(SOURCE_SIZE + 1)
    if len(data) > SOURCE_SIZE:
        raise too_large(f"unpacks to more than the limit of {byte_size(SOURCE_SIZE)} for a single file")
    return folder_of(name, [File(safe_name(name.rpartition(".")[0]), len(data), partial(_first, data))])


def _tree(name: str, members: Iterable[_ArchiveMember], allowance: Allowance) -> Folder:
    """Builds nested folders from an archive's flat list of paths. The contents of tool folders are left out.

    `contents` has a list of nodes for each folder, and `here` is an index into it.
    """
    contents: list[list[Node]] = [[]]
    folders: dict[tuple[int, str], int] = {}
    # A member that is stored again under the very same name replaces the first, as it does when unpacked.
    for position, (path, node) in enumerate(dict(members).items()):
        parts = steps(path)
        last = parts.pop() if node and parts else "_"
        here = 0
        for part in parts:
            if (here, part) not in folders:
                allowance.list_members(1)
                folders[here, part] = len(contents)
                contents.append([])
                contents[here].append(folder_of(safe_name(part), contents[-1], position))
            here = folders[here, part]
            if is_tool_folder(part):
                break
        else:
            if node:
                contents[here].append(replace(node, name=safe_name(last), position=position))
    return folder_of(name, contents[0])


class _GuardedStream:
    """A stream that calls `ask` with the size of each read first, so that the read can be refused.

    It is needed because zipfile and tarfile read as much as a header tells them to.
    """

    def __init__(self, stream: IO[bytes], ask: Callable[[int], None]) -> None:
        self.ask: Callable[[int], None] | None = ask
        self._stream = stream

    def read(self, size: int = -1) -> bytes:
        if self.ask:
            self.ask(size)
        return self._stream.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _zip_members(stream: IO[bytes], allowance: Allowance, stack: ExitStack) -> Iterator[_ArchiveMember]:
    def ask(size: int) -> None:
        # The list of members is parsed in one go, so its size must stand in for their number.
        if size > allowance.entries * _ZIP_SMALLEST_ENTRY * 3:
            allowance.list_members(size // _ZIP_SMALLEST_ENTRY)
        allowance.list_members(0, max(size, 0))

    guarded = _GuardedStream(stream, ask)
    archive = stack.enter_context(zipfile.ZipFile(cast(IO[bytes], guarded)))
    guarded.ask = None
    allowance.list_members(len(archive.infolist()))
    for info in archive.infolist():
        path = zip_path(info)
        kind = stat.S_IFMT(info.external_attr >> 16)
        if path.endswith(("/", "\\")) or kind == stat.S_IFDIR:
            yield path, None
        # zip marks what it read from a pipe as a pipe, though it stores the contents.
        elif kind in (stat.S_IFLNK, stat.S_IFCHR, stat.S_IFBLK, stat.S_IFSOCK):
            yield path, Link("")
        else:
            yield path, File("", info.file_size, partial(_read_zip_member, archive, info))


def zip_path(info: zipfile.ZipInfo) -> str:
    """A member's path. Many programs write UTF-8 names without setting the flag that says so."""
    if info.flag_bits & 0x800:
        return info.filename
    try:
        return info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def _read_zip_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, size: int) -> bytes:
    if info.flag_bits & 1:
        raise bad_archive("is locked with a password")
    size = min(size, info.file_size + 1)
    with _damage_refused(), archive.open(info) as stream:
        if info.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return stream.read(size)
        # With other methods zipfile unpacks all that it has read, however much that is. So it reads little at a time.
        stream.MIN_READ_SIZE = _SMALL_READ  # type: ignore[attr-defined]
        data = bytearray()
        while len(data) < size and (piece := stream.read(_SMALL_READ)):
            data += piece
        return bytes(data[:size])


def _tar_members(stream: IO[bytes], allowance: Allowance, stack: ExitStack) -> Iterator[_ArchiveMember]:
    def ask(size: int) -> None:
        if not 0 <= size <= _TAR_HEADER_SIZE:
            raise tarfile.ReadError
        allowance.list_members(0, size)

    guarded = _GuardedStream(stream, ask)
    archive = stack.enter_context(tarfile.TarFile(fileobj=cast(IO[bytes], guarded), encoding="utf-8"))
    room = dict(_TAR_KEPT_SIZE)
    while info := archive.next():
        allowance.list_members(1)
        if info.size < 0:
            raise tarfile.ReadError
        allowance.unpack(info.size)
        if not info.isreg():
            yield info.name, None if info.isdir() else Link("")
            continue
        # Going back in a compressed stream starts it again, so what may be wanted is kept on the way past.
        kept = b""
        kind = _wanted_as(info.name)
        if kind:
            whole = info.size <= min(SOURCE_SIZE, room[kind])
            guarded.ask = None
            kept = _read_tar_member(archive, info, b"", info.size if whole else tarfile.BLOCKSIZE)
            guarded.ask = ask
            room[kind] -= len(kept)
        yield info.name, File("", info.size, partial(_read_tar_member, archive, info, kept))
    guarded.ask = None
    # A compressed stream checks its sum only when it is read to its end.
    stream.read(MB)


def _wanted_as(path: str) -> str | None:
    """The key of `_TAR_KEPT_SIZE` under which this member's content is kept. None if it is unlikely to be read."""
    *folders, name = steps(path) or ["_"]
    name = safe_name(name)
    if any(map(is_tool_folder, folders)):
        return None
    if source_name(name):
        return "source"
    if is_archive(name) or "." not in name or name.endswith(".txt"):
        return "other"
    is_of_no_use = is_built(name) or is_document(name) or is_media(name)
    return None if is_of_no_use else "data"


def _read_tar_member(archive: tarfile.TarFile, info: tarfile.TarInfo, kept: bytes, size: int) -> bytes:
    """The first `size` bytes of a member, taken from those that were `kept` if they are enough."""
    size = min(size, info.size)
    if size <= len(kept):
        return kept[:size]
    with _damage_refused(), cast(IO[bytes], archive.extractfile(info)) as stream:
        return stream.read(size)


def _first(data: bytes, size: int) -> bytes:
    return data[:size]
