"""What every linter must do, and the remarks that it makes."""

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
    """One message of a linter. If it says that the linter `cannot_read` the file, it is no fault of style."""

    file: str
    line: int
    column: int
    rule: str
    message: str
    cannot_read: bool = False


class Linter(ABC):
    """One tool, for one language.

    A target has the course's settings among its `files`, and the main one's path in its `details`, under the linter's
    name.
    """

    name: str
    language: str
    for_a_newer_one: str
    """Advice on how to get a release that knows newer syntax."""

    @abstractmethod
    def run(self, files: Sequence[Source], target: Target, isolation: Isolation) -> list[Remark]:
        """Lints the files in a sandbox. Raises GraderFault if the linter is missing, or fails."""

    @abstractmethod
    def install(self, target: Target) -> list[str]:
        """Prepares the linter, and returns its version."""

    @abstractmethod
    def self_contained(self, target: Target) -> Target:
        """The target for a bundle, with what another machine needs in order to run this very release."""

    def settings(self, target: Target) -> str:
        """The name of the course's main file of settings. It is empty if the linter's own are used."""
        return "".join(target.details[self.name])

    def laid_out(self, files: Sequence[Source], target: Target) -> Mapping[str, bytes]:
        texts = {f"{SETTINGS}/{file.path}": file.text for file in target.files} | {one.path: one.text for one in files}
        return {path: text.encode(errors="replace") for path, text in texts.items()}

    def failure(self, output: ToolOutput) -> GraderFault:
        lines = [line.strip() for line in f"{output.printed}\n{output.errors}".split("\n") if line.strip()]
        telling = [line for line in lines if not line.startswith(("at ", "... ", "File ", "<"))]
        said = shorten(one_line(" ".join(telling[-3:])), 600) or "nothing"
        return GraderFault(f"{self.name} failed, and said: {said}\nCheck the course's settings for it.")
