"""What Python's launchers are told about one program."""

from dataclasses import dataclass
from typing import Literal

from grader.engine.languages.protocol import Lane


@dataclass(frozen=True, kw_only=True)
class PythonSettings:
    mode: Literal["run", "call", "harness"]
    """Whether the launcher runs the file as a script, or calls its functions. A harness is the grader's own file."""
    path: str
    """Of the entry point's file, within the program's folder."""
    name: str
    package: str
    """The package to run it in. It is empty unless the file has relative imports."""
    forks: bool = False
    """Whether the warm lane gives each case a process of its own. Otherwise it only loads the modules afresh."""
    imports: tuple[str, ...]
    """The library modules that the warm lane loads once, before the first case."""
    has_finalizers: bool

    def arguments(self, lane: Lane) -> tuple[str, ...]:
        """In the order in which inside/terminal.py and inside/warm.py read them."""
        finalizers = "finalizers" if self.has_finalizers else ""
        forks = "fork" if self.forks else ""
        return self.mode, self.path, self.name, self.package, forks, ",".join(self.imports), finalizers
