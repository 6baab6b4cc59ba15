"""What the name and the place of a source file say about it."""

import re
from collections.abc import Sequence
from itertools import accumulate
from pathlib import PurePosixPath

from grader.engine.languages.vocabulary import SUFFIXES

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
    """A source file's name, without its folder and its suffix."""
    return _SUFFIX.sub("", path.rpartition("/")[2])


def original_stem(path: str) -> str:
    """A file's stem, without the number that platforms and browsers add to a second file of one name."""
    return _COPY_NUMBER.sub("", stem(path))


def named_for(path: str, programs: Sequence[str]) -> set[str]:
    """The programs that a file is named for: by its whole name, else by words of it, else by the nearest folder's.

    `my_task1.py` and `Task 01/Main.java` are named for task1, and `task10.py` is not. Where a name holds those of
    several programs, the longest wins.
    """
    for names in ((stem(path), original_stem(path)), *((folder,) for folder in reversed(path.split("/")[:-1]))):
        for name in names:
            same = {program for program in programs if _letters_and_numbers(program) == _letters_and_numbers(name)}
            if same:
                return same
        held = [program for program in programs if _holds(_words(names[-1]), _letters_and_numbers(program))]
        if held:
            longest = max(len(squash(program)) for program in held)
            return {program for program in held if len(squash(program)) == longest}
    return set()


def _words(name: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name))


def _letters_and_numbers(name: str) -> str:
    """Squashes a name, but keeps numbers apart and drops their leading zeros: ex01 is ex1, and ex1_2 is not ex12."""
    return re.sub(r"[^\w.]|_", "", re.sub(r"0*(\d+)", r"\1.", name.replace(".", " "))).lower()


def _holds(words: Sequence[str], wanted: str) -> bool:
    """Whether some run of consecutive words spells the wanted name."""
    spelt = list(map(_letters_and_numbers, words))
    return any(wanted in accumulate(spelt[start:]) for start in range(len(spelt)))


def distance(one: str, other: str) -> int:
    """How many folders lie between two files."""
    return len(set(PurePosixPath(one).parents) ^ set(PurePosixPath(other).parents))


def set_aside(path: str, name: str) -> int:
    """How many words of a path call it an old copy, a starter or a test. Those in `name` do not count."""
    # The grader, not the student, puts the second of two files with one name under copy-2/.
    words = _WORD.findall(re.sub(r"^copy-\d+/", "", path))
    return sum(word in _ASIDE and word not in squash(name) for word in map(str.lower, words))
