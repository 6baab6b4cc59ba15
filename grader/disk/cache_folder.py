"""Where the grader keeps what it can make again, such as its compiled Java classes and templates."""

from pathlib import Path


def cache_folder() -> Path:
    """It may not exist yet. Raises RuntimeError for a user who has no home."""
    from platformdirs import user_cache_path

    return user_cache_path("grader", appauthor=False)
