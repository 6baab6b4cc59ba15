"""Stating the Python that will grade, and telling what a program uses that this release lacks."""

from collections.abc import Iterator, Mapping, Sequence

from grader.base.values.grade import PartResult
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.languages.portability import Portability
from grader.engine.languages.protocol import EntryPoint
from grader.engine.languages.python import features
from grader.engine.languages.python.entry_points import needed
from grader.engine.languages.python.interpreters import OWN, release_of, spelt

_MOST_NAMED = 3


class PythonPortability(Portability):
    """Python's Portability. It leaves the target as it is: a bundle's scripts start the stated Python, if installed."""

    def release_in_use(self, target: Target) -> str:
        return spelt(OWN.release)

    def script_blanks(self, target: Target, stated: str) -> Mapping[str, str]:
        return {"@PYTHON@": stated or "3"}

    def warnings(self, target: Target, stated: str, part: PartResult, sources: Sequence[Source]) -> Iterator[str]:
        if release_of(part.toolchain or "") == release_of(stated):
            return
        yield (
            f"Warning: this check used Python {part.toolchain}, but the final grading uses Python {stated}. "
            "What that version lacks may fail there, and score 0."
        )
        lacking = _lacking_in(stated, sources, part.entry)
        yield from (f"  {feature}." for feature in lacking[:_MOST_NAMED])


def _lacking_in(version: str, sources: Sequence[Source], entry_path: str | None) -> list[str]:
    """Describes each use of something that this version lacks, in the program that begins at `entry_path`."""
    own = [source for source in sources if source.language == "python"]
    entry = next((source for source in own if source.path == entry_path), None)
    if not entry:
        return []
    used = needed(EntryPoint(entry, ""), own)
    found = [*(one for source in used for one in features.in_syntax(source)), *features.in_code(used)]
    lacking = (one for one in found if not one.removed and one.absent_from(release_of(version)))
    return list(dict.fromkeys(map(str, lacking)))


PORTABILITY = PythonPortability()
