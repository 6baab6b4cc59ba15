"""Keeping processes from changing the same files at once. A lock ends with its process, however that ends."""

import errno
from contextlib import ExitStack
from pathlib import Path

_FOR_EVER = -1
# What a file system without locks answers, as some network ones do. There, nobody holds one.
_NO_LOCKS = (errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)


def lock(path: Path, *, patience: float = _FOR_EVER) -> ExitStack:
    """Waits for the lock and takes it. The `with` block around the result frees it.

    Raises TimeoutError if another process still holds it after `patience` seconds.
    """
    from filelock import FileLock

    held = ExitStack()
    try:
        # The file stays behind, and colleagues who share the folder must be able to open it.
        held.enter_context(FileLock(path, timeout=patience, mode=0o666))
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
    return held
