"""What a program uses that an older Python lacks."""

from collections.abc import Sequence

from grader.domain.submission import Source
from grader.languages.protocol import EntryPoint
from grader.languages.python import features
from grader.languages.python.entry_points import needed
from grader.languages.python.interpreters import release_of


def lacking_in(version: str, sources: Sequence[Source], entry_path: str | None) -> list[str]:
    """Each such use, in words, in the program that begins in the file at `entry_path`."""
    own = [source for source in sources if source.language == "python"]
    entry = next((source for source in own if source.path == entry_path), None)
    if not entry:
        return []
    used = needed(EntryPoint(entry, ""), own)
    found = [*(one for source in used for one in features.in_syntax(source)), *features.in_code(used)]
    lacking = (one for one in found if not one.removed and one.absent_from(release_of(version)))
    return list(dict.fromkeys(map(str, lacking)))
