"""The files that a case leaves in the working folder."""

import gc
import io
import os


def flush_open_files() -> None:
    """Flushes every file that is open for writing.

    Python does so as it exits, which a case of calls does not wait for.
    """
    for item in gc.get_objects():
        if type(item) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            try:  # noqa: SIM105
                item.flush()
            except (OSError, ValueError):
                pass


def read_files(folder: str, most: int) -> list[bytes] | None:
    """Each plain file as its name, NUL and its content. None if they hold over `most` bytes."""
    files = []
    for parent, _, names in os.walk(folder):
        for path in (os.path.join(parent, name) for name in names):
            if os.path.islink(path) or not os.path.isfile(path) or not os.access(path, os.R_OK):
                continue
            status = os.stat(path)
            most -= status.st_size
            if most < 0:
                return None
            if status.st_nlink == 1:
                with open(path, "rb") as file:
                    files.append(os.fsencode(path[len(folder) + 1 :].replace(os.sep, "/")) + b"\0" + file.read())
    return files
