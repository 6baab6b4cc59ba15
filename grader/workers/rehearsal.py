"""Starting what a language needs before the first job does. A fault here is left for that job to report."""

from grader.domain.limits import Limits
from grader.domain.suite import Target
from grader.languages.protocol import Program
from grader.languages.registry import language
from grader.sandbox.box import Box
from grader.sandbox.isolation import Isolation


def rehearse(isolation: Isolation, name: str) -> None:
    """Starts the compiler, and leaves a spare sandbox for this thread's first program."""
    echo = start_compiler(isolation, name)
    with Box(isolation, echo.files, echo.runtime, Limits()):
        pass


def start_compiler(isolation: Isolation, name: str) -> Program:
    """By building a small program, which it returns."""
    tools, target = language(name), Target("Echo", (name,))
    return tools.build(tools.entries([tools.echo], target)[0], [tools.echo], target, isolation)
