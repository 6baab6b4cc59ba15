"""Starting a language's compiler before the first job needs it."""

from grader.domain.suite import Target
from grader.languages.registry import language
from grader.sandbox.isolation import Isolation


def rehearse(isolation: Isolation, name: str) -> None:
    """Whatever goes wrong here is reported by the first job that it stops."""
    tools, target = language(name), Target("Echo", (name,))
    tools.build(tools.entries([tools.echo], target)[0], [tools.echo], target, isolation)
