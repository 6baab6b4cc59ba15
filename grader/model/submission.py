"""One student's hand-in, by value."""

import hashlib
import json
from dataclasses import dataclass, field

from grader.model.finding import Finding


@dataclass(frozen=True)
class Source:
    """A source file. `upload` is higher for a later upload, where the platform tells."""

    path: str
    language: str
    text: str
    upload: int = 0


@dataclass(frozen=True)
class DataFile:
    """A file of the hand-in that is not source, and that its program may want to read."""

    path: str
    content: bytes


@dataclass(frozen=True)
class Origin:
    """What the learning platform says of a hand-in."""

    platform: str = "folder"
    name: str | None = None
    id: str | None = None
    email: str | None = None
    submitted: str | None = None
    late: bool = False
    attempts: int = 1
    files: tuple[str, ...] = ()


@dataclass(frozen=True)
class Submission:
    student: str
    sources: tuple[Source, ...] = ()
    others: tuple[str, ...] = ()
    origin: Origin = field(default_factory=Origin)
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    refusal: Finding | None = None
    error: str | None = None
    data: tuple[DataFile, ...] = ()

    def digest(self) -> str:
        return hashlib.sha256(json.dumps([[s.path, s.text] for s in self.sources]).encode()).hexdigest()
