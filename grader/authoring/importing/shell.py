"""Taking a simple shell command apart, without running it."""

import re
import shlex
from dataclasses import dataclass, field
from itertools import pairwise

from grader.authoring.importing.draft import NotCarriedOver

_WORD = r"""(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s|&;<>()'"\\])+"""
_TOKEN = re.compile(rf"(?s)(#[^\n]*|2>&1|2> ?/dev/null|\\\n|[ \t]+)|(&&|\|\||[|;\n]|<<<|[<>])|({_WORD})|.")
_EXPANDS = re.compile(r"`|\$[\w({]")
_WRAPPERS = re.compile(
    r"(?:sudo(?: -[A-Za-z]+)*|env|time|xvfb-run(?: -a)?|timeout \S+|(?:uv|poetry|pipenv) run|\w+=\S*) "
)


@dataclass
class Command:
    """One simple command. `redirections` maps "<", "<<<" and ">" to the word after them."""

    words: list[str] = field(default_factory=list)
    redirections: dict[str, str] = field(default_factory=dict)

    @property
    def tool(self) -> str:
        """The name of what it runs: "pytest" for "python3 -m pytest", and "python" for "/usr/bin/python3.11"."""
        name = re.sub(r"(python|pip)[\d.]+$", r"\1", self.words[0].rpartition("/")[2]).strip()
        return self.words[2] if self._runs_a_module else {"py": "python", "py.test": "pytest"}.get(name, name)

    @property
    def arguments(self) -> list[str]:
        return self.words[3 if self._runs_a_module else 1 :]

    @property
    def _runs_a_module(self) -> bool:
        return len(self.words) > 2 and self.words[1] == "-m" and "py" in self.words[0]


@dataclass
class Pipeline:
    """Commands that are joined by pipes. `after` is the operator that stands before them, such as "&&"."""

    after: str = ""
    commands: list[Command] = field(default_factory=lambda: [Command()])


def pipelines(line: str) -> list[Pipeline]:
    """Splits a command line, and drops wrappers such as sudo. Raises NotCarriedOver for what needs a real shell."""
    found, redirection = [Pipeline()], ""
    for token in _TOKEN.finditer(line):
        ignored, operator, word = token.groups()
        if word and not _EXPANDS.search(re.sub(r"'[^']*'", "", word)):
            command, text = found[-1].commands[-1], "".join(shlex.split(word))
            if redirection:
                command.redirections[redirection], redirection = text, ""
            else:
                command.words.append(text)
        elif operator == "|":
            found[-1].commands.append(Command())
        elif operator and operator[0] in "<>":
            redirection = operator
        elif operator:
            found.append(Pipeline(operator))
        elif not ignored:
            raise NotCarriedOver(f"only a shell can work out {token[0]}")
    for command in (command for pipeline in found for command in pipeline.commands):
        while wrapper := _WRAPPERS.match(" ".join(command.words)):
            del command.words[: wrapper[0].count(" ")]
    return [pipeline for pipeline in found if all(command.words for command in pipeline.commands)]


def option_values(arguments: list[str], *options: str) -> list[str]:
    """What follows each of these options, as the next word or after an equals sign."""
    following = [value for option, value in pairwise(arguments) if option in options]
    return following + [
        word.partition("=")[2] for word in arguments if "=" in word and word.partition("=")[0] in options
    ]


def operands(arguments: list[str], *options_with_a_value: str) -> list[str]:
    """The arguments that are neither options nor the values of these options."""
    pairs = zip(["", *arguments], arguments, strict=False)
    return [word for before, word in pairs if before not in options_with_a_value and not word.startswith("-")]
