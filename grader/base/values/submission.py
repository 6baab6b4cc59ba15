"""A student's hand-in once it is read: its files' contents, and whose it is. Start with `Submission`."""

import hashlib
import json
from dataclasses import dataclass, field

from grader.base.values.finding import Finding
from grader.base.values.person import Member, Person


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
    """What the learning platform and the roster say of a hand-in.

    With `members`, it is the work of the `group`, and they all get its grade; None means that nothing is known of that.
    Without them, `group` is only the one that the roster puts the student in. A member whose score has been set apart
    from the group's has a row that is a `share_of` the group's hand-in.
    """

    platform: str = "folder"
    name: str | None = None
    id: str | None = None
    email: str | None = None
    submitted: str | None = None
    late: bool = False
    attempts: int = 1
    files: tuple[str, ...] = ()
    group: str | None = None
    members: tuple[Member, ...] | None = None
    share_of: str | None = None
    readme: str | None = None
    """The start of its README or list of partners. It is kept with a roster, for the export to find names in."""
    person: Person | None = None
    """The row of the roster that it was matched to. An export looks for this person, and does not match it again."""
    due: str | None = None
    """The student's own deadline on the platform."""

    @property
    def is_a_hand_in(self) -> bool:
        """Whether it has work of its own. The row of an absent student has none, nor has that of one group member."""
        return bool(self.attempts) and not self.share_of


@dataclass(frozen=True)
class Submission:
    """One hand-in, with no path to the disk. `others` names its files that are not source.

    `refusal` tells the student why it cannot be graded, and `error` says why the grader failed to read it. `doubts` are
    reasons for a person to look.
    """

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
        """A hash of the sources, by which to tell that a student has handed in something else."""
        return hashlib.sha256(json.dumps([[s.path, s.text] for s in self.sources]).encode()).hexdigest()
