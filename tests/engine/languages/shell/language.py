import os
from dataclasses import dataclass

from grader.base.values.dialect import Dialect
from grader.base.values.submission import Source
from grader.engine.languages.protocol import EntryPoint, Language, Outline, Program, Use
from grader.engine.sandbox.box import Command

SHELL = os.path.realpath("/bin/sh")
# Its arguments are the script, the mark for reports, the word "terminal" and the program's own arguments.
# It reports only that it has begun. The grader sees for itself when the script waits for input.
LAUNCHER = r"""script=$1; printf '\033_%sb\007' "$2"; shift 3; . "$script" """


@dataclass(frozen=True)
class ShellSettings:
    script: str

    def arguments(self, lane):
        return (self.script,)


class Shell(Language):
    echo = Source("echo.sh", "shell", 'read line; echo "$line"')
    dialect = Dialect(language="shell")

    def entries(self, sources, target):
        return [EntryPoint(source, source.path.removesuffix(".sh")) for source in sources]

    def needed(self, entry, sources):
        return [entry.source]

    def outline(self, sources):
        loops = [
            Use("construct", "while-loops", source.path, number)
            for source in sources
            for number, line in enumerate(source.text.splitlines(), 1)
            if line.lstrip().startswith("while ")
        ]
        return Outline(tuple(loops), ())

    def build(self, entry, sources, target, isolation):
        return Program(
            entry=entry,
            files={"main.sh": entry.source.text.encode()},
            runtime=(SHELL,),
            settings=ShellSettings("main.sh"),
            cold="the shell",
            version=self.version(),
        )

    def launch(self, program, box, lane):
        [script] = program.settings.arguments(lane)
        return Command((SHELL, "-c", LAUNCHER, "sh", f"{box.root}/{script}"), reads_directly=True)

    def version(self, target=None):
        return "POSIX"


LANGUAGE = Shell()
