"""The classes that a call's arguments name, and what the call leaves of those arguments."""

import os
import sys

from .own_modules import real_path
from .values import write_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Classes:
    """Finds by name the classes of the program whose first module is `module`, and whose files lie under `root`."""

    def __init__(self, module: object, root: str) -> None:
        self._module, self._root = module, root

    def named(self, name: str) -> "Any":
        """The class of this name.

        It is sought in the modules that the program has loaded, and then in its other files.
        """
        name = name.rpartition(".")[2]
        found = _class_in(self._module, name) or self._loaded(name) or self._not_yet_loaded(name)
        if not found:
            raise AttributeError(f"the program has no class {name}")
        return found

    def _loaded(self, name: str) -> "type | None":
        for module in list(sys.modules.values()):
            if real_path(module).startswith(self._root):
                found = _class_in(module, name)
                if found:
                    return found
        return None

    def _not_yet_loaded(self, name: str) -> "type | None":
        for folder in sys.path:
            files = sorted(os.listdir(folder)) if folder.startswith(self._root) else []
            for file in files:
                if file.endswith(".py") and _defines(f"{folder}/{file}", name):
                    return _class_in(__import__(file.removesuffix(".py")), name)
        return None


def _defines(path: str, name: str) -> bool:
    with open(path, encoding="utf-8") as file:
        return any(line.replace("(", " ").replace(":", " ").split()[:2] == ["class", name] for line in file)


def _class_in(module: object, name: str) -> "type | None":
    """The class of this name at the top of the module, or within one of its classes."""
    classes = [member for member in vars(module).values() if isinstance(member, type)]
    for owner in (module, *classes):
        found = vars(owner).get(name)
        if isinstance(found, type):
            return found
    return None


def changeable(args: "list[Any]") -> dict[int, str]:
    """The wire form of each argument that a call could change, by its position."""
    positions = (at for at, arg in enumerate(args) if not (arg is None or isinstance(arg, str | int | float)))
    return {at: write_value(args[at], is_result=False) for at in positions}


def changes(before: dict[int, str], args: "list[Any]") -> list[tuple[int, str]]:
    """The position and the text of each "a" report, which tells what a call left of an argument.

    The grader knows an unchanged argument already, so that gets no report unless it holds an object.
    """
    reports = []
    for at, was in before.items():
        now = write_value(args[at], is_result=False)
        if now != was or '{"object"' in now:
            reports.append((at, f"{'same' if now == was else 'changed'} {now}"))
    return reports
