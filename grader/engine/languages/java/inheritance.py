"""Which methods a student's class has, counting those that it inherits from the hand-in's other classes."""

from collections.abc import Sequence

from grader.engine.languages.java.declarations import DeclaredClass, DeclaredMethod, JavaDeclarations
from grader.engine.languages.source_paths import squash


class ClassHierarchy:
    """All the classes of a hand-in, by simple name.

    Given `interface Sized { default boolean isEmpty() {...} }` and `class Pile implements Sized`, the class to call
    isEmpty on is Pile: it has the method, and no object can be made of Sized.
    """

    def __init__(self, files: Sequence[JavaDeclarations]) -> None:
        self._classes: dict[str, list[tuple[DeclaredClass, JavaDeclarations]]] = {}
        for file in files:
            for one in file.classes:
                self._classes.setdefault(_simple(one), []).append((one, file))

    def offered(self, file: JavaDeclarations, wanted: set[str]) -> dict[str, list[DeclaredMethod]]:
        """The file's classes that may be the program, each with those of its methods whose squashed name is wanted."""
        offered: dict[str, list[DeclaredMethod]] = {}
        for member in file.members:
            if squash(member.name) in wanted:
                offered.setdefault(member.owner, []).append(member)
        for one in file.classes:
            inherited = [pair for pair in self._inherited(one) if squash(pair[1].name) in wanted]
            # A class that adds none of them is the program only where its ancestor cannot be.
            if one.name in offered or any(self.needs_an_heir(owner, [member]) for owner, member in inherited):
                own = offered.setdefault(one.name, [])
                overridden = {(member.name, member.parameters) for member in own}
                own += [member for _, member in inherited if (member.name, member.parameters) not in overridden]
        return offered

    @staticmethod
    def needs_an_heir(one: DeclaredClass, methods: Sequence[DeclaredMethod]) -> bool:
        """Whether these methods of the class can only be called on an object of a subclass."""
        return one.abstract and not (methods and all(method.static for method in methods))

    def _inherited(self, heir: DeclaredClass) -> list[tuple[DeclaredClass, DeclaredMethod]]:
        """The methods of a class's ancestors, each with the ancestor that declares it.

        A faulty hand-in's classes may extend each other, so each ancestor is visited once.
        """
        inherited, names = [], list(heir.parents)
        for name in names:
            for ancestor, file in self._classes.get(name, ()):
                inherited += [(ancestor, member) for member in file.members if member.owner == ancestor.name]
                names += [parent for parent in ancestor.parents if parent not in names]
        return inherited


def _simple(one: DeclaredClass) -> str:
    return one.name.rpartition("$")[2]
