"""Keeping two commands from writing to one output folder at once."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from grader.base.disk.locks import lock
from grader.base.errors import InputError


@contextmanager
def claim(folder: Path, *, patience: float = 0) -> Iterator[None]:
    """Holds the folder's lock, making the folder if need be. It waits for the lock `patience` seconds at most."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise InputError(f"Cannot write to {folder}. Change its permissions, or choose another folder.")
        held = lock(folder / ".lock", patience=patience)
    except TimeoutError:
        raise InputError(f"Another run is writing to {folder}. Wait for it to end.") from None
    except OSError as error:
        raise InputError(f"Cannot use {folder} for the reports: {error.strerror}. Choose another folder.") from None
    with held:
        try:
            yield
        finally:
            # Nothing is left in the instructor's folder. A command that waits on the removed file takes a new one.
            with suppress(OSError):
                (folder / ".lock").unlink()
