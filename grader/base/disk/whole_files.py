"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_DRAFT_PREFIX, _DRAFT_BYTES = ".draft-", 6
DRAFTS = _DRAFT_PREFIX + "[0-9a-f]" * 2 * _DRAFT_BYTES
"""A glob for the drafts that `replacing` leaves behind if its process is killed."""
_OPEN_FILES = "/proc/self/fd"


@contextmanager
def replacing(path: Path, *, durable: bool = True) -> Iterator[BinaryIO]:
    """A new file beside `path`, which takes its place if the block ends well. Missing folders are made.

    A `durable` file is on the disk before it is renamed, so that a power cut cannot leave it empty. On Linux it also
    has no name until then, so that a process which is killed leaves nothing behind.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(_DRAFT_PREFIX + os.urandom(_DRAFT_BYTES).hex())
    nameless = _nameless_file(path.parent) if durable else None
    try:
        with nameless or draft.open("xb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
            if nameless:
                # Only with a `dir_fd` does Python follow the link. An absolute path does not start from it.
                os.link(f"{_OPEN_FILES}/{file.fileno()}", draft, src_dir_fd=file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _nameless_file(folder: Path) -> BinaryIO | None:
    """An open file in the folder that has no name yet, or None where the system cannot make one."""
    if hasattr(os, "O_TMPFILE") and os.path.isdir(_OPEN_FILES):
        with suppress(OSError):
            return open(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return None
