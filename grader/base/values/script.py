"""An instructor's Python file, carried as text so that a job needs no shared disk."""

import hashlib
import inspect
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any


@dataclass(frozen=True)
class Script:
    """A solver, generator or checker: the file's name and its source. A process imports it once, on first use."""

    name: str
    text: str

    def functions(self) -> dict[str, Callable[..., Any]]:
        """The public functions that the file itself defines."""
        module = self._load()
        return {
            name: value
            for name, value in vars(module).items()
            if inspect.isfunction(value) and value.__module__ == module.__name__ and not name.startswith("_")
        }

    def line_of(self, error: BaseException) -> int:
        """The innermost line of this file that the error came through."""
        if isinstance(error, SyntaxError) and error.filename == self.name:
            return error.lineno or 1
        frames = traceback.walk_tb(error.__traceback__)
        return [1, *(line for frame, line in frames if frame.f_code.co_filename == self.name)][-1]

    def _load(self) -> ModuleType:
        unique = "_grader_script_" + hashlib.sha256(f"{self.name}\0{self.text}".encode()).hexdigest()[:16]
        if unique not in sys.modules:
            module = sys.modules[unique] = ModuleType(unique)
            try:
                exec(compile(self.text, self.name, "exec"), vars(module))
            except BaseException:
                del sys.modules[unique]
                raise
        return sys.modules[unique]
