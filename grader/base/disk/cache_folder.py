"""Where the grader keeps what it can make again, such as its compiled Java classes and templates."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path


def cache_folder() -> Path:
    """The user's cache folder for the grader, which may not exist yet. Raises RuntimeError if they have no home."""
    from platformdirs import user_cache_path

    return user_cache_path("grader", appauthor=False)


def usable_cache_folder() -> Path:
    """A cache folder that exists and can be written: the user's own, or else one that ends with this process."""
    try:
        folder = cache_folder()
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder.resolve()
    except (OSError, RuntimeError):
        pass
    return _temporary_folder()


@cache
def _temporary_folder() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="grader-")).resolve()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
