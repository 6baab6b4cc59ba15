"""A wheel of the running engine with one assignment inside, made without a build tool."""

import base64
import csv
import hashlib
import io
from collections.abc import Iterator, Mapping
from pathlib import Path

from grader.authoring.bundling.requirements import PYTHON, requirements
from grader.authoring.bundling.zipping import zipped
from grader.base.disk.package import PACKAGE
from grader.base.version import __version__
from grader.engine.bundle.packed import STORED, Packed, dump
from grader.engine.hand_in.file_names import is_litter, is_tool_folder
from grader.engine.kinds.registry import recipe_for

_TAG = "py3-none-any"
WHEEL = f"grader-{__version__}-{_TAG}.whl"

_WINGS = ("base", "engine")
"""All of the grader that a bundle holds, beside the names that a checker may import from the top."""


def wheel(packed: Packed) -> bytes:
    paths = [PACKAGE / "__init__.py", *(path for wing in _WINGS for path in _files_in(PACKAGE / wing))]
    files = {_name(path): path.read_bytes() for path in paths}
    files[_name(STORED)] = dump(packed)
    recipes = [
        (recipe_for(suite.target, name), suite.target) for suite in packed.suites for name in suite.target.languages
    ]
    for_recipes = {package for recipe, target in recipes for package in recipe.packages_needed(target)}
    needed = requirements(packed.suites[0].checker, for_recipes)
    info = f"grader-{__version__}.dist-info"
    files[f"{info}/METADATA"] = _lines(
        "Metadata-Version: 2.1",
        "Name: grader",
        f"Version: {__version__}",
        f"Requires-Python: {PYTHON}",
        *(f"Requires-Dist: {requirement}" for requirement in needed),
    )
    files[f"{info}/WHEEL"] = _lines("Wheel-Version: 1.0", "Generator: grader", "Root-Is-Purelib: true", f"Tag: {_TAG}")
    files[f"{info}/RECORD"] = _record(files, f"{info}/RECORD")
    return zipped(files)


def _files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if is_litter(path.name) or is_tool_folder(path.name):
            continue
        if path.is_dir():
            yield from _files_in(path)
        else:
            yield path


def _name(path: Path) -> str:
    return path.relative_to(PACKAGE.parent).as_posix()


def _lines(*lines: str) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _record(files: Mapping[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        rows.writerow([name, f"sha256={digest}", len(data)])
    rows.writerow([own_name, "", ""])
    return text.getvalue().encode()
