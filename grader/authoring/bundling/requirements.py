"""The packages that a bundle installs beside the engine."""

import ast
import re
import sys
import tomllib
from collections.abc import Iterator, Set
from importlib import metadata

from grader.base.disk.package import PACKAGE
from grader.base.errors import InputError
from grader.base.values.script import Script

PYTHON = ">=3.11"

# These read assignment files and workbooks, know time zones, write and serve pages, draw progress bars, and run tests.
_NOT_FOR_CHECKING = {
    "pydantic",
    "pyyaml",
    "jinja2",
    "flask",
    "waitress",
    "rich",
    "tzdata",
    "pytest",
    "openpyxl",
    "pygments",
}


def requirements(checker: Script | None, needed_even_so: Set[str] = frozenset()) -> list[str]:
    """The grader's own dependencies that checking needs, and what the checker imports."""
    unneeded = _NOT_FOR_CHECKING - needed_even_so
    needed = [line for line in _declared() if re.split(r"[^\w.-]", line)[0].lower() not in unneeded]
    return sorted({*needed, *(_imported_by(checker) if checker else ())})


def _declared() -> list[str]:
    """The grader's dependencies. A checkout may be ahead of what was installed from it, so its own list comes first."""
    file = PACKAGE.parent / "pyproject.toml"
    if file.is_file():
        project = tomllib.loads(file.read_text(encoding="utf-8")).get("project", {})
        if project.get("name") == "grader":
            return list(project["dependencies"])
    return [line for line in metadata.requires("grader") or () if "extra ==" not in line]


def _imported_by(checker: Script) -> Iterator[str]:
    for node in ast.walk(ast.parse(checker.text)):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names = [node.module or ""]
        else:
            continue
        top_level = {name.partition(".")[0] for name in names}
        for module in top_level - {"grader", *sys.stdlib_module_names}:
            yield from _providers(module, f"{checker.name}:{node.lineno}")


def _providers(module: str, place: str) -> list[str]:
    """The installed packages that provide a module. Refuses one that a bundle could not get from an index."""
    names = metadata.packages_distributions().get(module, [])
    # Under the name of a package that came from a folder or an address, an index may hold a stranger's.
    if not names or any(metadata.distribution(name).read_text("direct_url.json") for name in names):
        problem = f'"{module}" is not a package from an index, so a bundle could not install it'
        raise InputError(f"{place}: {problem}. Move what the checks need into the checker.")
    return names
