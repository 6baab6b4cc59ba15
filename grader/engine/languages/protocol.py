"""What the engine asks of a language, and the values that pass between them.

For one hand-in, the engine lists the `entries` at which its program might begin, and chooses one. `build` makes a
Program of that entry point and the files that it needs, and `launch` gives the command that starts it in a box.
`outline` tells what its source uses, for the source rules.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Literal, Protocol, cast

from grader.base.values.dialect import Dialect
from grader.base.values.finding import Finding
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.base.values.token import Unit
from grader.engine.languages.loops import Loop
from grader.engine.languages.source_paths import stem
from grader.engine.languages.supplier import Supplier
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.isolation import Isolation

Lane = Literal["terminal", "warm"]


@dataclass(frozen=True)
class EntryPoint:
    """A place where the program may begin. `name` is its class or module.

    `lacks` says why it probably is not the program, as in "has no method area". Such a file is run only when there is
    nothing better. If that reason is only `guessed`, a run that does something disproves it. An `unfinished` entry
    point has a method with no code yet, as a starter file does.
    """

    source: Source
    name: str
    lacks: str = ""
    unfinished: bool = False
    guessed: bool = False
    companions: tuple[Source, ...] = ()
    """The other files that the cases use, whether or not this one does."""


class Settings(Protocol):
    """What a language's launchers must know about one program. Each language has a frozen dataclass of its own."""

    def arguments(self, lane: Lane) -> tuple[str, ...]:
        """The settings as that lane's launcher reads them from its command line."""


@dataclass(frozen=True, kw_only=True)
class Program:
    """A built program."""

    entry: EntryPoint
    files: Mapping[str, bytes]
    """What is put in the sandbox, by path."""
    runtime: tuple[str, ...]
    """The paths on this machine that it must be able to read, such as its JDK."""
    settings: Settings
    cold: str | None
    """What it uses that the warm lane cannot imitate. With None, its cases may share a process."""
    home: str = ""
    version: str = ""
    """The folder and the version of the toolchain that runs it."""
    notes: tuple[str, ...] = ()
    """Notes for the student on anything unusual in building it."""
    folder: str = ""
    """The folder among the `files` in which it looks for a data file that lay beside its source."""
    sources: tuple[Source, ...] = ()
    """The files that it was built from."""
    left_out: Finding | None = None
    """The error of a file that does not compile, where the program was built without it."""
    uses_chance: bool = False
    """Whether its launcher has sources of chance to seed."""
    passes_to_draw: int = 0
    """How many of its passes in the warm lane to draw and confirm afresh, beside the examples and the last one."""
    libraries: tuple[str, ...] = ()
    """Where on this machine the assignment's libraries are. They are among the `runtime` too."""


class BuildFailure(Exception):
    """The student's code does not compile."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding

    @property
    def places(self) -> list[tuple[str | None, int | None]]:
        """The file and the line of each error."""
        return [(self.finding.file, self.finding.line)]


@dataclass(frozen=True)
class Use:
    """Something that the source does, under its full name. `guesses` are names that a wildcard import may give it.

    A call is `own` when it goes to a method that the student wrote in place of the library's one of that name.
    """

    kind: Literal["construct", "call", "import", "type", "string", "arguments"]
    name: str
    file: str
    line: int
    guesses: tuple[str, ...] = ()
    detail: str = ""
    own: bool = False


@dataclass(frozen=True)
class Method:
    """A method or function that the student defines. Its `name` includes its class.

    `shape()` is equal for two methods that differ only in layout and comments.
    """

    name: str
    shape: Callable[[], object]
    file: str
    line: int


@dataclass(frozen=True)
class VersionGap:
    """Something that the source uses, and this machine's version of the language lacks.

    `signs` are words of the errors that it causes.
    """

    file: str
    line: int
    message: str
    signs: tuple[str, ...]


@dataclass(frozen=True)
class Outline:
    """What a program's source uses and defines. `unread` names the files too large or too deeply nested to read."""

    uses: tuple[Use, ...]
    methods: tuple[Method, ...]
    unread: tuple[str, ...] = ()
    gaps: tuple[VersionGap, ...] = ()


class Language(Protocol):
    """A language's parser and toolchain. The facts that need neither are its `Traits`.

    A class that inherits from this one gets the methods that have a body here.
    """

    echo: Source
    """A program that prints the line that it reads, for trying the toolchain."""
    dialect: Dialect
    """How feedback spells values for a student who writes this language."""
    supplier: Supplier = Supplier()
    """How the instructor's source files join a hand-in's."""

    def entries(self, sources: Sequence[Source], target: Target) -> list[EntryPoint]:
        """Every place in these files where the program might be started."""

    def entries_to_call(self, sources: Sequence[Source], target: Target, methods: Sequence[str]) -> list[EntryPoint]:
        """Every class or module in these files that might be the one with these methods."""
        return []

    def needed(self, entry: EntryPoint, sources: Sequence[Source]) -> list[Source]:
        """The files that the entry point uses, its own first."""

    def declared(self, source: Source) -> Sequence[str]:
        """The names by which other files use this one: its classes, or its module."""
        return [stem(source.path)]

    def taken_from(self, source: Source, user: Source) -> Sequence[str]:
        """The names that `source` declares and `user` uses. The library must never stand in for them."""
        return []

    def outline(self, sources: Sequence[Source]) -> Outline:
        """Reads what a program uses and defines. `sources` are its files, the entry point's first."""

    def tokens(self, sources: Sequence[Source]) -> list[list[Unit] | None]:
        """Each file's tokens, in units, for `grader similar`. A file that cannot be parsed gives None."""
        return [None for _ in sources]

    def build(self, entry: EntryPoint, sources: Sequence[Source], target: Target, isolation: Isolation) -> Program:
        """Builds a program that is to be started. Raises BuildFailure when the code does not compile."""

    def build_to_call(
        self, entry: EntryPoint, sources: Sequence[Source], target: Target, isolation: Isolation, classes: Sequence[str]
    ) -> Program:
        """Builds one of the `entries_to_call`, together with the `classes` of the objects that the calls pass."""
        raise NotImplementedError

    def launch(self, program: Program, box: Box, lane: Lane) -> Command:
        """The command that starts the lane's launcher, which reports as engine/running/wire.py describes."""

    def kept_apart(self, program: Program) -> Program | None:
        """A form of the program whose warm cases are kept further apart, or None if there is none.

        It is asked for when the cases are found to affect each other.
        """
        return None

    def version(self, target: Target | None = None) -> str:
        """The version of the toolchain. Raises GraderFault where there is none."""

    def install_libraries(self, target: Target) -> list[str]:
        """Installs the assignment's libraries ahead of the first build, and returns their versions.

        Raises GraderFault if one cannot be had.
        """
        return []

    def home(self) -> str:
        """The toolchain's folder, where `grader doctor` should name it. Raises GraderFault where there is none."""
        return ""

    def other_toolchains(self) -> list[tuple[str, str]]:
        """A label and a description of each toolchain that is installed beside the usual one, for `grader doctor`."""
        return []

    def loops(self, source: Source) -> Sequence[Loop]:
        """The loops of a file, so that the one in which a program was stopped can be named."""
        return ()

    def other_names(self, method: str) -> tuple[str, ...]:
        """The other names under which the launcher finds a method of the assignment."""
        return ()


def language(name: str) -> Language:
    return cast(Language, import_module(f"grader.engine.languages.{name}.language").LANGUAGE)
