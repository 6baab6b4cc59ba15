"""What Python's launchers are told about one program."""

from dataclasses import dataclass
from typing import Literal

from grader.engine.languages.protocol import Lane


@dataclass(frozen=True, kw_only=True)
class PythonSettings:
    mode: Literal["run", "call", "harness"]
    """Whether the launcher runs the file as a script, or calls its functions. A harness is the grader's own file."""
    path: str
    """The path of the entry point's file, within the program's folder."""
    name: str
    """The entry point's name. For calls it is the class to call, or "" for the module's own functions."""
    package: str
    """The package to run it in. It is empty unless the file has relative imports."""
    forks: bool = False
    """Whether the warm lane gives each case a process of its own. Otherwise it only loads the modules afresh."""
    imports: tuple[str, ...]
    """The library modules that the program uses. The warm lane loads them once, before the first case."""
    has_finalizers: bool
    """Whether code of the program's own may run when its objects are freed."""

    def arguments(self, lane: Lane) -> tuple[str, ...]:
        """The settings, in the order in which inside/terminal.py and inside/warm.py read them."""
        finalizers = "finalizers" if self.has_finalizers else ""
        forks = "fork" if self.forks else ""
        return self.mode, self.path, self.name, self.package, forks, ",".join(self.imports), finalizers
