"""A hand-in together with what the instructor supplies: the files from which its program is built."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from grader.base.values.submission import Source
from grader.base.values.supplies import Supplies
from grader.engine.languages.protocol import EntryPoint, language


@dataclass(frozen=True)
class Assembly:
    """The source files of a hand-in, joined with the instructor's.

    Two subsets of the `sources` are the instructor's: the `provided` files, and the starter files that are `lent`
    because the hand-in lacks them.
    """

    sources: tuple[Source, ...] = ()
    provided: frozenset[Source] = frozenset()
    lent: frozenset[Source] = frozenset()
    entries: frozenset[Source] = frozenset()
    """The provided files in which the program must start. With none in its language, it may start anywhere."""
    edited: tuple[str, ...] = ()
    """The paths of the hand-in's copies that differ from the provided files."""
    renamed: Mapping[Source, str] = field(default_factory=dict)
    """The student's files under the names by which provided files import them, each with its real path."""

    def own(self, sources: Sequence[Source]) -> list[Source]:
        """The files among `sources` that the student wrote."""
        return [source for source in sources if source not in self.provided and source not in self.lent]

    def written_in(self, name: str) -> list[Source]:
        return _written_in(name, self.sources)

    def allows(self, entry: EntryPoint) -> bool:
        """Whether the program may start at this entry point.

        It may not start in a given file that runs nothing of the student's, such as a library with a main method.
        """
        name = entry.source.language
        if _written_in(name, list(self.entries)):
            return entry.source in self.entries
        if self.own([entry.source]):
            return True
        return bool(self.own(language(name).needed(entry, self.written_in(name))))

    def notes(self, used: Sequence[Source]) -> Iterator[str]:
        """Tells the student which of their files were replaced, renamed or filled in from the starter."""
        for path in self.edited:
            yield f"{path} differs from what the assignment provides, so the provided code was used in its place."
        for source in used:
            if source in self.lent:
                yield lent_note(source.path)
            if source in self.renamed:
                yield f"The assignment asks for {source.path}; {self.renamed[source]} was used in its place."

    def __add__(self, other: "Assembly") -> "Assembly":
        return Assembly(
            self.sources + other.sources,
            self.provided | other.provided,
            self.lent | other.lent,
            self.entries | other.entries,
            self.edited + other.edited,
            {**self.renamed, **other.renamed},
        )


def lent_note(path: str) -> str:
    return f"{path.rpartition('/')[2]} was not handed in, so the starter's was used."


def assemble(sources: Sequence[Source], supplies: Supplies) -> Assembly:
    """Joins a hand-in's sources with the instructor's files, in those languages only that the hand-in uses."""
    if not (supplies.provided.sources or supplies.starter.sources):
        return Assembly(tuple(sources))
    names = dict.fromkeys(source.language for source in sources)
    return sum((_in_one_language(name, _written_in(name, sources), supplies) for name in names), Assembly())


def _written_in(name: str, sources: Sequence[Source]) -> list[Source]:
    return [source for source in sources if source.language == name]


def _in_one_language(name: str, handed_in: Sequence[Source], supplies: Supplies) -> Assembly:
    """Drops the student's copies of provided files, and adds the provided files and the starter files that are lacking.

    The language's supplier *places* these, which may change them: a Java file joins the student's package. It gives
    each placed file with its original. A hand-in with nothing of the student's own gets an empty assembly.
    """
    supplier, provided = language(name).supplier, _written_in(name, supplies.provided.sources)
    own: list[Source] = []
    copies: list[Source] = []
    for source in handed_in:
        if any(supplier.is_copy(source, file) for file in provided):
            copies.append(source)
            own += filter(None, [supplier.remainder(source, provided)])
        else:
            own.append(source)
    if not own:
        return Assembly()
    starter = _written_in(name, supplies.starter.sources)
    present = [*own, *supplier.placed(provided, own, copies, supplies.entries)]
    lacking = [file for file in starter if not any(supplier.is_copy(source, file) for source in present)]
    originals = supplier.placed([*provided, *lacking], own, copies, supplies.entries)
    placed = {file for file, original in originals.items() if original in provided}
    texts = {_words(file) for file in (*provided, *placed)}
    return Assembly(
        sources=(*own, *originals),
        provided=frozenset(placed),
        lent=frozenset(file for file, original in originals.items() if original in lacking),
        entries=frozenset(file for file in placed if originals[file].path in supplies.entries),
        edited=tuple(copy.path for copy in copies if _words(copy) not in texts),
        renamed={file: original.path for file, original in originals.items() if original in own},
    )


def _words(source: Source) -> tuple[str, ...]:
    return tuple(source.text.split())
