"""Filling a folder of the cache once, though several processes may want it at the same moment."""

from collections.abc import Callable
from pathlib import Path

from grader.base.disk.locks import lock


def prepare_once(folder: Path, fill: Callable[[], None], is_intact: Callable[[], bool] = lambda: True) -> None:
    """Calls `fill`, unless the folder was filled before and `is_intact`. One left half done is filled again."""
    mark = folder / "ready"
    if mark.exists() and is_intact():
        return
    folder.mkdir(exist_ok=True)
    with lock(folder / "lock"):
        if mark.exists() and is_intact():
            return
        mark.unlink(missing_ok=True)
        fill()
        # As root, the grader runs programs as another user.
        for path in (folder, *folder.rglob("*")):
            path.chmod(0o755 if path.is_dir() else 0o644)
        mark.touch()
