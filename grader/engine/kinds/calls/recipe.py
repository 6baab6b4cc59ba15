"""Finding and building a class or a module whose methods are to be called."""

from collections.abc import Sequence
from dataclasses import replace

from grader.base.values.dialect import Dialect
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.comparing.exceptions import simple_name
from grader.engine.kinds.recipe import Recipe
from grader.engine.languages.protocol import EntryPoint, Outline, Program
from grader.engine.languages.source_paths import squash
from grader.engine.sandbox.isolation import Isolation

METHODS, CLASSES = "methods", "classes"
"""The keys of a target's `details`."""


class CallRecipe(Recipe):
    entry_is_a_class = True

    def entries(self, sources: Sequence[Source], target: Target) -> list[EntryPoint]:
        """The classes or modules that have the methods to be called.

        A Node or a base class may have some of them too, so the class that the assignment names displaces the others in
        its file.
        """
        entries = self.language.entries_to_call(sources, target, target.details[METHODS])
        named = [one for one in entries if squash(simple_name(one.name)) == squash(target.program) and not one.lacks]
        their_files = {entry.source for entry in named if not entry.unfinished}
        return [entry for entry in entries if entry in named or entry.source not in their_files]

    def sought(self, target: Target) -> str:
        return f"a method {target.details[METHODS][0]}"

    def build(self, entry: EntryPoint, sources: Sequence[Source], target: Target, isolation: Isolation) -> Program:
        return self.language.build_to_call(entry, sources, target, isolation, target.details[CLASSES])

    def dialect(self, entry: EntryPoint, outline: Outline, target: Target) -> Dialect:
        """The language's dialect, with the program's own names for the assignment's class and methods."""
        class_name = simple_name(entry.name)
        defined = _method_names(outline, class_name)
        own_names = {
            name: _own_name(name, self.language.other_names(name), defined) for name in target.details[METHODS]
        }
        return replace(
            self.language.dialect,
            constructor=self.language.dialect.new + (class_name or target.program),
            methods={method: own for method, own in own_names.items() if own != method},
        )


def _method_names(outline: Outline, class_name: str) -> list[str]:
    """The names of the program's methods: first those of the class that is called, then others that it may inherit."""
    pairs = [method.name.rpartition(".")[::2] for method in outline.methods]
    pairs.sort(key=lambda pair: simple_name(pair[0]) != class_name)
    return [name for _, name in pairs]


def _own_name(method: str, stand_ins: Sequence[str], defined: Sequence[str]) -> str:
    """The program's own name for a method, or the assignment's if the program lacks it."""
    for wanted in (method, *stand_ins):
        for name in defined:
            if squash(name) == squash(wanted):
                return name
    return method
