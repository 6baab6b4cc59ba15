"""Keeping two commands from writing to one output folder at once. A lock ends with its process, however that ends."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.domain.errors import InputError


@contextmanager
def claim(folder: Path, *, patience: float = 0) -> Iterator[None]:
    """Makes the folder, and waits `patience` seconds at most for another command to leave it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Windows cannot open a folder.
        handle = os.open(folder / ".lock", os.O_RDWR | os.O_CREAT) if os.name == "nt" else os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise InputError(f"Cannot use {folder} for the reports: {error.strerror}. Choose another folder.") from None
    try:
        if not os.access(folder, os.W_OK):
            raise InputError(f"Cannot write to {folder}. Change its permissions, or choose another folder.")
        deadline = time.monotonic() + patience
        while _is_taken(handle):
            if time.monotonic() >= deadline:
                raise InputError(f"Another run is writing to {folder}. Wait for it to end.")
            time.sleep(0.05)
        yield
    finally:
        os.close(handle)


def _is_taken(handle: int) -> bool:
    """Takes the lock if it is free. Where there are no locks, as on some network file systems, nobody holds one."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except ImportError:
        return False
    except OSError as error:
        return error.errno in (errno.EAGAIN, errno.EACCES)
    return False
