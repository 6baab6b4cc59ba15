"""Loading the student's own modules, so that they find their files as they do at home.

The code lies in a folder that cannot be written, and the case's files lie in the working folder. So a module's
`__file__` says that it lies in the working folder too.
"""

import _frozen_importlib_external as importing
import os
import sys

from .stops import FIRST_LINE_OF_A_NOTEBOOK, ScriptsStopped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

copies: dict[str, str] = {}
"""The student's files that a course's tests have copied into the working folder. Each copy maps to its own path."""


def real_path(module: object) -> str:
    """The path at which a module's code really lies, whatever its `__file__` says. Empty if it has no file."""
    return str(getattr(getattr(module, "__loader__", None), "path", ""))


class OwnModules:
    """Finds modules for `import`. Those under `root` are the student's, and `home` is the entry point's folder."""

    def __init__(self, root: str, home: str) -> None:
        self._root, self._home, self._working_folder = root, home, os.getcwd()
        self._stays_put: bool | None = None
        sys.meta_path.insert(sys.meta_path.index(importing.PathFinder), self)

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "Any":
        spec: Any = importing.PathFinder.find_spec(name, path, target)
        if spec and type(spec.loader) is importing.SourceFileLoader:
            is_in_the_root = bool(self._root) and spec.origin.startswith(self._root)
            if is_in_the_root or (copies and os.path.realpath(spec.origin) in copies):
                spec.loader = _Loader(name, spec.origin)
            if is_in_the_root and spec.origin.startswith(self._home) and not self._has_data_above_home():
                spec.origin = self._working_folder + spec.origin[len(self._home) :]
        return spec

    def _has_data_above_home(self) -> bool:
        """Whether the program has data files outside the entry point's folder.

        A module may then reach them by `..`, which works only from where the module really is.
        """
        if self._stays_put is None:
            elsewhere = (names for folder, _, names in os.walk(self._root) if not folder.startswith(self._home))
            self._stays_put = any(not name.endswith((".py", ".ipynb")) for names in elsewhere for name in names)
        return self._stays_put


class _Loader(importing.SourceFileLoader):
    def exec_module(self, module: "ModuleType") -> None:
        text = self.get_data(self.path).decode()
        if ScriptsStopped.now or text.startswith(FIRST_LINE_OF_A_NOTEBOOK):
            from .scripts import Script

            Script(text, self.path).run(vars(module))
        else:
            super().exec_module(module)
