"""A copy of the grader's own pytest that a sandbox may see, since the folder it is installed in stays hidden."""

import compileall
import hashlib
import shutil
import sys
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from grader.base.disk.cache_folder import usable_cache_folder
from grader.base.disk.prepared_folders import prepare_once
from grader.base.errors import GraderFault

_NEEDED = ("pytest", "_pytest", "pluggy", "iniconfig", "packaging")
# Only some releases of pytest, or some systems, need these.
_PERHAPS_NEEDED = ("py", "pygments", "colorama", "typing_extensions")


def version() -> str:
    """The name and version of the copy, such as "pytest-8.3.2". Raises GraderFault if pytest is not installed."""
    return next(ready().glob("pytest-*.dist-info")).stem


@cache
def ready() -> Path:
    """Makes the copy on first use, and returns the folder to put on the search path."""
    specs = {name: find_spec(name) for name in (*_NEEDED, *_PERHAPS_NEEDED)}
    origins = {name: Path(spec.origin) for name, spec in specs.items() if spec and spec.origin}
    if not origins.keys() >= set(_NEEDED):
        raise GraderFault(f"pytest is not installed. Run: {sys.executable} -m pip install pytest")
    try:
        stamps = [(str(origin), origin.stat().st_mtime_ns) for origin in origins.values()]
        digest = hashlib.sha256(repr((sys.version, stamps)).encode() + Path(__file__).read_bytes()).hexdigest()
        folder = usable_cache_folder() / f"pytest-{digest[:16]}"
        prepare_once(folder, lambda: _copy(list(origins.values()), folder))
    except OSError as error:
        raise GraderFault(f"cannot prepare pytest: {error}") from error
    return folder


def _copy(origins: list[Path], folder: Path) -> None:
    for origin in origins:
        if origin.name == "__init__.py":
            shutil.copytree(origin.parent, folder / origin.parent.name, dirs_exist_ok=True)
        else:
            shutil.copy2(origin, folder)
    # pytest asks for these versions as it starts.
    for name in ("pytest", "pluggy"):
        info = folder / f"{name}-{metadata.version(name)}.dist-info"
        info.mkdir(exist_ok=True)
        (info / "METADATA").write_text(f"Name: {name}\nVersion: {metadata.version(name)}\n", encoding="utf-8")
    # Inside a sandbox Python cannot save what it compiles.
    compileall.compile_dir(folder, quiet=2)
