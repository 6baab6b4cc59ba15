"""How a kind of case has the programs of one language found, built and launched."""

from collections.abc import Callable, Mapping, Sequence

from grader.base.values.dialect import Dialect
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.languages.protocol import EntryPoint, Lane, Outline, Program, language
from grader.engine.languages.registry import traits
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.isolation import Isolation


class Recipe:
    """Finds, builds and launches a program in its language's usual way. A kind that needs another has a subclass."""

    def __init__(self, language_name: str) -> None:
        self.language, self.traits = language(language_name), traits(language_name)

    @property
    def entry_is_a_class(self) -> bool:
        """Whether an entry point is a class. Otherwise it is a whole file."""
        return self.traits.starts_in_a_class

    def entries(self, sources: Sequence[Source], target: Target) -> list[EntryPoint]:
        """Every place in these files that might be the program."""
        return self.language.entries(sources, target)

    def sought(self, target: Target) -> str:
        """What makes a file an entry point. It ends the sentence "Nothing in these files has"."""
        return self.traits.runnable

    def build(self, entry: EntryPoint, sources: Sequence[Source], target: Target, isolation: Isolation) -> Program:
        """Builds the program that starts at `entry`. Raises BuildFailure when the code does not compile."""
        return self.language.build(entry, sources, target, isolation)

    def launch(self, program: Program, box: Box, lane: Lane) -> Command:
        """The command that starts the lane's launcher, which reports as engine/running/wire.py describes."""
        return self.language.launch(program, box, lane)

    def dialect(self, entry: EntryPoint, outline: Outline, target: Target) -> Dialect:
        """The words in which this program's author is told of its cases."""
        return self.language.dialect

    def install(self, target: Target) -> list[str]:
        """Prepares what a build needs, and names its versions. Raises GraderFault if something cannot be had."""
        return self.language.install_libraries(target)

    def self_contained(self, target: Target) -> Target:
        """The target for a bundle: its libraries also hold those tools of this machine that another may lack."""
        return target

    def packages_needed(self, target: Target) -> set[str]:
        """The grader's dependencies that a bundle installs only for the sake of this recipe."""
        return set()

    def tools(self) -> Mapping[str, Callable[[], str]]:
        """The tools that `grader doctor` looks for, by name.

        Each has a function that says which copy is here, or raises GraderFault.
        """
        return {}
