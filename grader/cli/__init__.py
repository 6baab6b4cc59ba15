"""The `grader` command, with a module for each subcommand.

A subcommand reads its options, calls `authoring/` or `classroom/`, and prints. Start with `grade.py`. The docstring of
a command's function is its help text.
"""

from importlib import import_module

import click

from grader.base.version import __version__
from grader.engine.commands.standalone import Standalone

_COMMANDS = (
    "grade",
    "check",
    "replay",
    "verify",
    "audit",
    "solve",
    "doctor",
    "show",
    "similar",
    "review",
    "override",
    "mark",
    "extend",
    "export",
    "new",
    "bundle",
)


class _Commands(Standalone, click.Group):
    """The group of subcommands. Each is in the module of its name, which is imported only when it is needed."""

    interrupted = "Interrupted. Earlier results are untouched; run the same command to go on."

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"grader.cli.{cmd_name}"), cmd_name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="grader")
def main() -> None:
    """Grade students' Java and Python programs.

    ASSIGNMENT is an assignment.yaml or its folder, a name under ./cases, or a bundled assignment.

    \b
    Examples:
      grader grade swamp submissions/swamp
      grader check knight Knight.java
    """
