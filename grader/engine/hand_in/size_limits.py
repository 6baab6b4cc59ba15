"""How much a hand-in may hold, and what is raised when it holds more or cannot be unpacked."""

from dataclasses import dataclass

from grader.base.text import byte_size
from grader.base.values.limits import MB

SOURCE_SIZE = 1 * MB
NOTEBOOK_SIZE = 128 * MB
"""The limit on a notebook with its stored outputs. Its code alone is held to SOURCE_SIZE."""
ALL_SOURCES_SIZE = 16 * MB
SOURCE_COUNT = 2_000
ALL_DATA_SIZE = 8 * MB
DATA_COUNT = 200
UNNAMED_DATA_SIZE = 32 * 1024
UNNAMED_DATA_COUNT = 20
FILE_COUNT = 20_000
FOLDER_DEPTH = 40
PATH_BYTES = 700
ARCHIVE_COUNT = 200
ARCHIVE_DEPTH = 5


class Refused(Exception):
    """A fault of the hand-in. The message continues a sentence that begins with the name of the file."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code = code


def too_large(reason: str) -> Refused:
    return Refused("too-large", reason)


def bad_archive(reason: str) -> Refused:
    return Refused("bad-archive", reason)


@dataclass
class Allowance:
    """The limits on unpacking, and how much of each is used up.

    All the archives of one hand-in share one allowance, so that nesting multiplies nothing. `archive` bounds an
    archive's own size and `unpacked` all that comes out. `member` bounds one file, which a tar makes the reader pass
    over even if it is not wanted. `entries` bounds the number of members, and `index` the bytes that list them.
    """

    archive: int = 256 * MB
    unpacked: int = 512 * MB
    member: int = 512 * MB
    index: int = 64 * MB
    entries: int = 100_000
    _unpacked: int = 0
    _index: int = 0
    _entries: int = 0

    def unpack(self, size: int) -> None:
        """Counts these bytes as unpacked. Raises Refused past a limit."""
        if size > self.member or self._unpacked + size > self.unpacked:
            most = self.member if size > self.member else self.unpacked
            raise too_large(f"unpacks to more than the limit of {byte_size(most)}")
        self._unpacked += size

    def list_members(self, count: int, size: int = 0) -> None:
        """Counts these members, and the bytes that list them. Raises Refused past a limit."""
        if self._entries + count > self.entries or self._index + size > self.index:
            raise too_large(f"holds too many files: the limit is {self.entries:,}, listed in {byte_size(self.index)}")
        self._entries += count
        self._index += size
