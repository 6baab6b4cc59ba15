"""What the engine asks of a language."""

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
from grader.engine.languages.supplying import Supplier
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.isolation import Isolation

Lane = Literal["terminal", "warm"]


@dataclass(frozen=True)
class EntryPoint:
    """A place where the program may begin. `name` is its class or module.

    `lacks` says why it probably is none, for a file that is run only when there is nothing better. Where that is
    only `guessed`, a run that does something disproves it.
    An `unfinished` one has a method with no code yet, as a starter file does.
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
    """What was unusual in building it."""
    folder: str = ""
    """Where, among the `files`, it looks for a data file that lay beside its source."""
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
    """`name` includes its class. `shape` gives the same for two methods that differ only in layout and comments."""

    name: str
    shape: Callable[[], object]
    file: str
    line: int


@dataclass(frozen=True)
class VersionGap:
    """What the source uses and the language's version here lacks. `signs` are words of the errors it gives."""

    file: str
    line: int
    message: str
    signs: tuple[str, ...]


@dataclass(frozen=True)
class Outline:
    """`unread` names the files that were too large or too deeply nested to read."""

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
        """Those of the `source`'s declared names that the `user` uses. The library must never stand in for them."""
        return []

    def outline(self, sources: Sequence[Source]) -> Outline:
        """Of the files that a program uses, its entry point first."""

    def tokens(self, sources: Sequence[Source]) -> list[list[Unit] | None]:
        """For `grader similar`: each file's units, or None for a file that cannot be read so."""
        return [None for _ in sources]

    def build(self, entry: EntryPoint, sources: Sequence[Source], target: Target, isolation: Isolation) -> Program:
        """A program to be started. Raises BuildFailure when the code does not compile."""

    def build_to_call(
        self, entry: EntryPoint, sources: Sequence[Source], target: Target, isolation: Isolation, classes: Sequence[str]
    ) -> Program:
        """The same for one of the `entries_to_call`. It is built with the `classes` of the objects that are passed."""
        raise NotImplementedError

    def launch(self, program: Program, box: Box, lane: Lane) -> Command:
        """The command that starts the lane's launcher, which reports as engine/running/wire.py describes."""

    def kept_apart(self, program: Program) -> Program | None:
        """For a program whose warm cases affect each other: the same, with them kept further apart, if that can be."""
        return None

    def version(self, target: Target | None = None) -> str:
        """Of the toolchain. Raises GraderFault where there is none."""

    def install_libraries(self, target: Target) -> list[str]:
        """Ahead of the first build, and returns their versions. Raises GraderFault if one cannot be had."""
        return []

    def home(self) -> str:
        """The toolchain's folder, where `grader doctor` should name it. Raises GraderFault where there is none."""
        return ""

    def other_toolchains(self) -> list[tuple[str, str]]:
        """For `grader doctor`: a label and a description for each one that is installed beside the usual one."""
        return []

    def loops(self, source: Source) -> Sequence[Loop]:
        """For naming the one in which a program was stopped."""
        return ()

    def constructor(self, name: str) -> str:
        """What is written before the arguments, to make an object of this class."""
        return name

    def stand_ins(self, method: str) -> tuple[str, ...]:
        """The other names under which the launcher finds a method of the assignment."""
        return ()


def language(name: str) -> Language:
    return cast(Language, import_module(f"grader.engine.languages.{name}.language").LANGUAGE)
