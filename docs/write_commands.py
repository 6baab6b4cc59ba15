"""Writes reference/commands.md from the commands themselves. Run it as: .venv/bin/python docs/write_commands.py

It reads each command's own fields, not its printed help, so the page is the same on any terminal and any Python.
"""

import inspect
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

import click

from grader.cli import main
from grader.engine.commands.selfcheck import selfcheck

PAGE = Path(__file__).parent / "reference" / "commands.md"

_OPENING = """\
# Commands

<!-- Written by docs/write_commands.py. Change a command's help, and run that again. -->

In a clone, `./run` stands for `grader`. Every command takes `--help`, and exits 2 when it is called wrongly or a file
that it is given is faulty. `ASSIGNMENT` is an `assignment.yaml` or its folder, else a name under `./cases`, else a
bundled assignment.
"""
# click leaves a paragraph that starts with this as it stands. The commands use it for their examples.
_VERBATIM = "\b"


def page() -> str:
    context = click.Context(main)
    sections = [_OPENING.rstrip()]
    for name in main.list_commands(context):
        command = main.get_command(context, name)
        assert command
        sections += _section(f"grader {name}", f"grader {name}", command)
    sections += _section("The self-check", "sh check.sh", selfcheck)
    return "\n\n".join(sections) + "\n"


def _section(title: str, typed: str, command: click.Command) -> Iterator[str]:
    context = click.Context(command)
    options = [one for one in command.params if isinstance(one, click.Option) and not one.hidden]
    arguments = [one for one in command.params if isinstance(one, click.Argument)]
    usage = [typed, *(piece for one in arguments for piece in one.get_usage_pieces(context))]
    yield f"## {title}"
    yield f"`{' '.join(usage)}`"
    yield from map(_paragraph, inspect.cleandoc(command.help or "").split("\n\n"))
    if options:
        yield "\n".join(["| Option | Meaning |", "| --- | --- |", *(_row(one, context) for one in options)])


def _paragraph(text: str) -> str:
    if not text.startswith(_VERBATIM):
        return textwrap.fill(" ".join(text.split()), 120, break_on_hyphens=False, break_long_words=False)
    lines = [line.strip() for line in text.split("\n")[1:] if not line.strip().startswith("Example")]
    return "\n".join(["```sh", *lines, "```"])


def _row(option: click.Option, context: click.Context) -> str:
    names = ", ".join(sorted(option.opts, key=len))
    spelling = names if option.is_flag else f"{names} {option.make_metavar(context)}"
    # A default that is no plain value is written into the help, in click's own brackets.
    meaning = re.sub(r"\s*\[default: (.*)\]", r" Default: \1.", option.help or "")
    if option.show_default:
        meaning += f" Default: {option.default}."
    if option.required:
        meaning += " Required."
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in (f"`{spelling}`", meaning.strip())) + " |"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
