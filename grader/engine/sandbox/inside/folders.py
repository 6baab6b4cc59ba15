"""The read-only folder that holds a program, and the scratch folder that it runs in."""

import contextlib
import os
import stat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

# A file costs at least this, so that a million empty ones count against the disk limit too.
_BLOCK = 4096
_MOST_ENTRIES = 20_000


def make_private(folder: str, user: int | None) -> None:
    os.makedirs(folder, exist_ok=True)
    os.chmod(folder, 0o700)
    if user is not None:
        os.chown(folder, user, user)


def lay_out(root: str, files: dict[str, bytes], scratch: str, user: int | None) -> None:
    """Writes the program's files under `root`, read-only, and makes the scratch folder."""
    make_private(scratch, user)
    os.makedirs(root, exist_ok=True)
    write(root, files, None)
    for folder, _, names in os.walk(root):
        for name in names:
            os.chmod(os.path.join(folder, name), 0o444)
        os.chmod(folder, 0o555)


def write(folder: str, files: "Mapping[str, bytes]", user: int | None) -> None:
    for name, data in files.items():
        path = os.path.join(folder, name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(data)
        while user is not None and len(path) > len(folder):
            os.chown(path, user, user)
            path = os.path.dirname(path)


def size(folder: str) -> int:
    """The bytes that a folder takes on disk. It stops counting after `_MOST_ENTRIES` entries."""
    total, count, pending = 0, 0, [folder]
    while pending:
        with contextlib.suppress(OSError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                # On Windows the entry's own size is out of date while the file is open, and there are no blocks.
                status = os.lstat(entry.path)
                total += max(_BLOCK, status.st_blocks * 512 if hasattr(status, "st_blocks") else status.st_size)
                count += 1
                if count > _MOST_ENTRIES:
                    return total
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)
    return total


def read(folder: str, most: int) -> dict[bytes, bytes] | None:
    """The plain files under a folder, by their paths from it. None if they hold over `most` bytes.

    No link is followed, and no file with a second name is read. The program must have ended, so that it cannot put a
    link in the place of what was looked at.
    """
    files, count, pending = {}, 0, [folder]
    while pending and count < _MOST_ENTRIES:
        with contextlib.suppress(OSError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                status, count = os.lstat(entry.path), count + 1
                if stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", False):
                    continue
                if stat.S_ISDIR(status.st_mode):
                    pending.append(entry.path)
                elif stat.S_ISREG(status.st_mode) and status.st_nlink == 1:
                    most -= status.st_size
                    if most < 0:
                        return None
                    name = os.fsencode(entry.path[len(folder) + 1 :].replace(os.sep, "/"))
                    with contextlib.suppress(OSError), open(entry.path, "rb") as file:
                        files[name] = file.read(status.st_size)
    return files


def empty(folder: str) -> None:
    """Removes all that is in a folder. What subfolders hold is moved up to the top, so that no depth defeats it."""
    hoisted = 0
    while entries := list(os.scandir(folder)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry.path)
                continue
            os.chmod(entry.path, 0o700)
            for inner in list(os.scandir(entry.path)):
                if inner.is_dir(follow_symlinks=False):
                    os.chmod(inner.path, 0o700)
                while os.path.lexists(target := os.path.join(folder, f".{hoisted}")):
                    hoisted += 1
                os.rename(inner.path, target)
            os.rmdir(entry.path)


def remove(folder: str) -> None:
    with contextlib.suppress(OSError):
        empty(folder)
        os.rmdir(folder)


def open_to_all(path: str) -> bool:
    """Whether every user may pass through all the folders above this path."""
    parent = os.path.dirname(path)
    return parent == path or (bool(os.stat(parent).st_mode & 0o001) and open_to_all(parent))
