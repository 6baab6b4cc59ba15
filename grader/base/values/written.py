"""The files that a run leaves in its working folder, and the names under `writes` that stand for them."""

import codecs
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase

from grader.base.text import decode, unix_lines

BINARY = "(a binary file, in hexadecimal)\n"
"""The first line of the text that stands for a file which holds no text."""

_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_BYTES_ON_A_LINE = 32


def is_pattern(name: str) -> bool:
    return "*" in name


def stands_for(pattern: str, name: str) -> bool:
    """Whether the name fits the pattern. Only `*` is special there, and stands for any text."""
    return fnmatchcase(name, pattern.replace("[", "[[]").replace("?", "[?]"))


def written(left: Mapping[str, bytes], given: Mapping[str, bytes], asked: Sequence[str]) -> dict[str, str]:
    """The texts of the files that a run made or changed, and of any that is `asked` for by its exact name.

    `given` holds the files from before the run, and `left` those after it.
    """
    names = (name for name in sorted(left) if name in asked or left[name] != given.get(name))
    return {name: _text(left[name]) for name in names}


def _text(data: bytes) -> str:
    if b"\0" not in data or data.startswith(_WIDE_MARKS):
        return unix_lines(decode(data))
    return BINARY + data.hex("\n", -_BYTES_ON_A_LINE) + "\n"
