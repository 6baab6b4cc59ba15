"""What the name and the place of a source file say about it."""

import re
from pathlib import PurePosixPath

from grader.languages.vocabulary import SUFFIXES

_SUFFIX = re.compile(f"(?:{'|'.join(map(re.escape, SUFFIXES))})$", re.IGNORECASE)
_COPY_NUMBER = re.compile(r"(?:-\d+| ?\(\d+\))+$")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_ASIDE = {
    *("old", "older", "previous", "prev", "backup", "backups", "bak", "copy", "archive", "draft", "drafts", "unused"),
    *("starter", "template", "skeleton", "original", "orig", "scratch", "broken", "test", "tests", "tester", "testing"),
}


def squash(name: str) -> str:
    """A name without its case and punctuation: find_path and findPath are one."""
    return re.sub(r"[\W_]", "", name).lower()


def stem(path: str) -> str:
    return _SUFFIX.sub("", path.rpartition("/")[2])


def original_stem(path: str) -> str:
    """Without the number that platforms and browsers add to a second file of one name."""
    return _COPY_NUMBER.sub("", stem(path))


def distance(one: str, other: str) -> int:
    """How many folders lie between two files."""
    return len(set(PurePosixPath(one).parents) ^ set(PurePosixPath(other).parents))


def set_aside(path: str, name: str) -> int:
    """How many words of a path call it an old copy, a starter or a test. Those in `name` do not count."""
    # Intake, not the student, puts the second of two files with one name under copy-2/.
    words = _WORD.findall(re.sub(r"^copy-\d+/", "", path))
    return sum(word in _ASIDE and word not in squash(name) for word in map(str.lower, words))
