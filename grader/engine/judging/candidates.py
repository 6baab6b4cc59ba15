"""Ranking the entry points that a hand-in offers, from its source alone."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader.base.values import cells
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.kinds.registry import recipe_for
from grader.engine.languages.protocol import EntryPoint, language
from grader.engine.languages.source_paths import original_stem, set_aside, squash, stem

# Each may have to be built and tried on the examples.
MOST_CANDIDATES = 40
# A starter's instruction, with no code after it in its block.
_UNDONE = re.compile(
    r"(?://|#)[^\n]{0,80}(?:TODO|FIXME|[Yy]our code|YOUR CODE)[^\n]{0,200}(?:\s{1,99}(?://|#)[^\n]{0,200}){0,9}+"
    r"\s{0,99}+(?:\}|pass\b|\Z)"
)


@dataclass(frozen=True)
class Candidate:
    """An entry point that may be the program.

    `used` holds the files that it needs, its own first. `naming` rises from 0 to 3 as its name nears the assignment's.
    `claim` is its rank, and nothing but the time of upload sets apart two of equal claim.
    """

    entry: EntryPoint
    used: tuple[Source, ...]
    naming: int
    claim: tuple[int, ...]

    @property
    def unfinished(self) -> bool:
        return self.entry.unfinished or _UNDONE.search(self.entry.source.text) is not None

    def resembles(self, other: "Candidate") -> bool:
        """Whether the names are those of two attempts at one program, as Lab and LabFinal are."""
        shorter, longer = sorted((_version_of(one.entry.source)[0] for one in (self, other)), key=len)
        return shorter in longer or self.entry.name == other.entry.name

    def starts(self, other: "Candidate") -> bool:
        """Whether it uses the other's file, as does a Main that only calls the real program."""
        return other.entry.source in self.used[1:]


@dataclass(frozen=True)
class Shortlist:
    """The candidates in order of rank.

    `beyond` holds those past `MOST_CANDIDATES`. Only their names were read, so the `used` of each is just its own file.
    """

    candidates: list[Candidate]
    beyond: list[Candidate]


def rank(
    sources: Sequence[Source], target: Target, allowed: Callable[[EntryPoint], bool] = lambda entry: True
) -> Shortlist:
    """Ranks the entry points, the likeliest first: by the assignment's name, then by the newest upload.

    Copies of one program are listed once.
    """
    own = {name: [source for source in sources if source.language == name] for name in target.languages}
    entries = [
        entry for name, files in own.items() if files for entry in recipe_for(target, name).entries(files, target)
    ]
    entries = list(filter(allowed, entries))
    newest: dict[tuple[str, str], int] = {}
    for source in sources:
        newest[_version_of(source)] = max(source.upload, newest.get(_version_of(source), 0))

    def claim(entry: EntryPoint) -> tuple[int, ...]:
        """A sort key, in which higher is better.

        In order of weight: the entry point can start, its path does not call it old, it has the name, and no later
        upload replaces it. Last, a script beats a notebook, from which it was probably exported.
        """
        source = entry.source
        current = source.upload == newest[_version_of(source)]
        is_a_script = not source.path.endswith(cells.SUFFIX)
        return not entry.lacks, -set_aside(source.path, target.program), _naming(entry, target), current, is_a_script

    entries.sort(key=_plainest)
    entries.sort(key=lambda entry: (claim(entry), entry.source.upload), reverse=True)
    distinct: dict[tuple[str, ...], tuple[EntryPoint, tuple[Source, ...]]] = {}
    for entry in entries[:MOST_CANDIDATES]:
        name = entry.source.language
        used = tuple(language(name).needed(entry, own[name]))
        # Where the whole file is run, two copies of it are one program whatever they are called.
        role = entry.name if recipe_for(target, name).entry_is_a_class else ""
        distinct.setdefault((role, *(source.text.strip() for source in used)), (entry, used))
    found = []
    for entry, used in distinct.values():
        # A file that an equally good one uses is a part of that one, whatever main method it keeps for testing.
        part = any(entry.source in files[1:] and claim(other) == claim(entry) for other, files in distinct.values())
        found.append(Candidate(entry, used, _naming(entry, target), (*claim(entry), not part)))
    beyond = [
        Candidate(entry, (entry.source,), _naming(entry, target), (*claim(entry), True))
        for entry in entries[MOST_CANDIDATES:]
    ]
    return Shortlist(sorted(found, key=lambda candidate: candidate.claim, reverse=True), beyond)


def class_of(entry: EntryPoint) -> str:
    """The entry point's name without its package or outer class, and without case or punctuation."""
    return squash(re.split(r"[.$]", entry.name)[-1])


def _version_of(source: Source) -> tuple[str, str]:
    """A key that is the same for all the uploads of one file, such as Lab.java and Lab-1.java."""
    return squash(original_stem(source.path)), source.language


def _naming(entry: EntryPoint, target: Target) -> int:
    wanted, file = squash(target.program), squash(original_stem(entry.source.path))
    name = class_of(entry)
    if file == wanted:
        return 3
    if name == wanted:
        return 2
    return int(wanted in file or wanted in name)


def _plainest(entry: EntryPoint) -> tuple[bool, int, str, str]:
    """A sort key that settles ties: Lab.java comes before Lab-1.java, and before a Lab.java in a deeper folder."""
    path = entry.source.path
    return stem(path) != original_stem(path), path.count("/"), path, entry.name
