"""What the kind asks of a linter."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.base.errors import GraderFault
from grader.base.text import one_line, shorten
from grader.base.values.limits import MB, Limits
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.sandbox.isolation import Isolation
from grader.engine.sandbox.tool import ToolOutput

LIMITS = Limits(cpu=120, wall=300, memory=1024 * MB, output=32 * MB)
SETTINGS = "settings"
"""The folder of the course's files in the linter's sandbox. The student's are in another."""


@dataclass(frozen=True)
class Remark:
    """One that says that the linter `cannot_read` the file is no fault of style."""

    file: str
    line: int
    column: int
    rule: str
    message: str
    cannot_read: bool = False


class Linter(ABC):
    """A target has the course's settings among its `files`, and under the linter's name the path of the main one."""

    name: str
    language: str
    for_a_newer_one: str
    """How to get a release that knows newer syntax."""

    @abstractmethod
    def run(self, files: Sequence[Source], target: Target, isolation: Isolation) -> list[Remark]:
        """Raises GraderFault if it is missing, or fails."""

    @abstractmethod
    def install(self, target: Target) -> list[str]:
        """Prepares it, and names its version."""

    @abstractmethod
    def self_contained(self, target: Target) -> Target:
        """So that another machine runs this very release."""

    def settings(self, target: Target) -> str:
        return "".join(target.details[self.name])

    def laid_out(self, files: Sequence[Source], target: Target) -> Mapping[str, bytes]:
        texts = {f"{SETTINGS}/{file.path}": file.text for file in target.files} | {one.path: one.text for one in files}
        return {path: text.encode(errors="replace") for path, text in texts.items()}

    def failure(self, output: ToolOutput) -> GraderFault:
        lines = [line.strip() for line in f"{output.printed}\n{output.errors}".split("\n") if line.strip()]
        telling = [line for line in lines if not line.startswith(("at ", "... ", "File ", "<"))]
        said = shorten(one_line(" ".join(telling[-3:])), 600) or "nothing"
        return GraderFault(f"{self.name} failed, and said: {said}\nCheck the course's settings for it.")
