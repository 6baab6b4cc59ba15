"""A stand-in kind of case, with its own way of finding, building and launching.

A program is a Python file whose lines are comments such as `# open: done`. It is built into a table, and a shell
script looks each command up there. Each command that the model lists must give "done".
"""

import os
import re
from dataclasses import dataclass

from grader.base.values.finding import Finding
from grader.engine.kinds.protocol import Kind
from grader.engine.kinds.recipe import Recipe
from grader.engine.languages.protocol import BuildFailure, EntryPoint, Program
from grader.engine.sandbox.box import Command

SHELL = os.path.realpath("/bin/sh")
# Its arguments are the table, the mark for reports, the word "terminal" and the command.
LAUNCHER = r"""printf '\033_%sb\007' "$2"; while read key answer; do [ "$key" != "$4" ] || echo $answer; done <"$1" """


@dataclass(frozen=True)
class NoSettings:
    def arguments(self, lane):
        return ()


class TableRecipe(Recipe):
    def entries(self, sources, target):
        return [EntryPoint(source, source.path.removesuffix(".py")) for source in sources if "# help:" in source.text]

    def sought(self, target):
        return "a line for help"

    def build(self, entry, sources, target, isolation):
        rows = [re.fullmatch(r"# (\w+): (.*)", line) for line in entry.source.text.splitlines()]
        if None in rows:
            raise BuildFailure(Finding("compile-error", f"Line {rows.index(None) + 1} is no row of a table."))
        table = "".join(f"{row[1]} {row[2]}\n" for row in rows).encode()
        return Program(entry=entry, files={"table": table}, runtime=(SHELL,), settings=NoSettings(), cold="a table")

    def launch(self, program, box, lane):
        return Command((SHELL, "-c", LAUNCHER, "sh", f"{box.root}/table"), reads_directly=True)


class Commands(Kind):
    does = "gives a command"

    def recipe(self, language):
        return TableRecipe(language)

    def arguments(self, input):
        return list(input.request.details)

    def verdict(self, case, transcript, dialect):
        if transcript.output.strip() == "done":
            return ()
        return (Finding("not-done", f"The {case.input.request.label} was not done."),)

    def results(self, input, transcript, dialect):
        return [(input.request.label, f"status {transcript.status}")]

    def by_hand(self, input, dialect):
        return f"Give the {input.request.label}."


KIND = Commands()
