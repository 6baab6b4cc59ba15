"""Where the grader keeps what it can make again, such as its compiled Java classes and templates."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path


def cache_folder() -> Path:
    """It may not exist yet. Raises RuntimeError for a user who has no home."""
    from platformdirs import user_cache_path

    return user_cache_path("grader", appauthor=False)


def usable_cache_folder() -> Path:
    """It exists and can be written. Where the user's own cannot, it lasts only as long as this process."""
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
