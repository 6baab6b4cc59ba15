"""An assignment as a bundle's wheel stores it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from grader.base.errors import GraderFault
from grader.base.values.codec import codec
from grader.base.values.submission import Source
from grader.engine.bundle.toolchains import Toolchains
from grader.engine.compiled import Compiled

FORMAT = 1
STORED = Path(__file__).resolve().with_name("packed.json")


@dataclass(frozen=True)
class HiddenTier:
    """A tier that requires a hidden group. It is `checked` in the bundle if it requires a visible one too."""

    points: float
    title: str
    checked: bool


@dataclass(frozen=True)
class Withheld:
    """All that a student's bundle knows of the hidden groups. `max_score` is that of the final grading."""

    cases: int
    max_score: float
    tiers: tuple[HiddenTier, ...]


@dataclass(frozen=True)
class Packed(Compiled):
    """A compiled assignment, with what a bundle needs beside the cases."""

    starter: tuple[Source, ...] = ()
    withheld: Withheld | None = None
    toolchains: Toolchains = field(default_factory=Toolchains)

    def on_this_machine(self, *, final: bool = False) -> "Packed":
        """A copy that keeps to the stated toolchains, as far as what is installed here allows.

        A `final` grading is one that gives the score, as opposed to a self-check.
        """
        suites = (replace(suite, target=self.toolchains.held(suite.target, final=final)) for suite in self.suites)
        return replace(self, suites=tuple(suites))


def dump(packed: Packed) -> bytes:
    """The bytes of packed.json. Raises GraderFault unless they load back as the same assignment.

    Every part has the same libraries and data files. So each is stored once, in a list, and a suite holds its index.
    """
    stored = codec(Packed).dump(packed)
    places: dict[str, int] = {}
    for file in _binary_files(stored):
        file["content"] = places.setdefault(file["content"], len(places))
    contents = [{"content": content} for content in places]
    data = json.dumps({"format": FORMAT, **stored, "contents": contents}, separators=(",", ":")).encode()
    if load(data) != packed:
        raise GraderFault(f"{packed.name} cannot be stored without change, so a bundle might give other verdicts")
    return data


def load(data: bytes) -> Packed:
    """The reverse of `dump`. Raises GraderFault for data that is damaged or of another format."""
    try:
        stored = json.loads(data)
        if stored["format"] != FORMAT:
            raise ValueError(f"it has format {stored['format']!r}, and this grader reads format {FORMAT}")
        for file in _binary_files(stored):
            file.update(stored["contents"][file["content"]])
        packed: Packed = codec(Packed).load(stored)
    except (LookupError, TypeError, ValueError) as error:
        raise GraderFault(
            f"the bundle's cases cannot be read: {error}. Unpack the zip again, in a new folder."
        ) from None
    return packed


def _binary_files(stored: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for suite in stored["suites"]:
        yield from (
            *suite["target"]["libraries"],
            *suite["supplies"]["provided"]["data"],
            *suite["supplies"]["starter"]["data"],
        )
