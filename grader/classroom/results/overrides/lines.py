"""overrides.yaml as lines of text: which of them make up an entry, and what a merge may do to them.

Git is told to keep both sides' lines wherever two people changed one place. That has two traps, and against both the
grader ends each line of an entry with the entry's own random tag, in a comment.

Git compares lines, and knows nothing of entries. It would take the "author: staff" of one entry for that of another,
keep that line once, and so run the two into one. With their tags, no two entries have a line in common.

And if one side withdraws an entry while the other adds one next to it, git keeps the entry as well as the comment
that it was turned into. Such an entry has been *brought back*, and does not count:

    # - student: s07  # 3fa9c2
    #   score: 85  # 3fa9c2
    - student: s07  # 3fa9c2
      score: 85  # 3fa9c2
"""

import os
import re
from pathlib import Path

from grader.base.keys.document import MOST_BYTES, Place
from grader.base.keys.files import Unreadable, read_text
from grader.base.text import unix_lines

_FIRST_LINE = re.compile(r"- student: .* # [0-9a-f]{6}")


def read_lines(path: Path) -> list[str]:
    try:
        return unix_lines(read_text(path, MOST_BYTES)).removesuffix("\n").split("\n")
    except Unreadable as error:
        raise Place(path, 1).fault(str(error)) from None


def is_content(line: str) -> bool:
    """Whether it is neither blank nor a comment."""
    return line.strip()[:1] not in ("", "#")


def depth(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def entry_span(lines: list[str], within: int) -> range:
    """The entry that has the line with this index: from its dash to the last line that is indented under it."""
    start = last = next(at for at in range(within, -1, -1) if lines[at].lstrip().startswith("-"))
    for at in range(start + 1, len(lines)):
        if lines[at].strip() and depth(lines[at]) > depth(lines[start]):
            last = at
        elif is_content(lines[at]):
            break
    return range(start, last + 1)


def tagged(entry: list[str]) -> list[str]:
    tag = os.urandom(3).hex()
    return [f"{line}  # {tag}" for line in entry]


def brought_back(lines: list[str]) -> list[range]:
    """The entries that have a tag, and also stand in the file as a comment, word for word."""
    texts = [line.strip().removeprefix("#").strip() for line in lines]
    firsts = [at for at, text in enumerate(texts) if _FIRST_LINE.fullmatch(text)]
    withdrawn = {texts[at]: at for at in firsts if not is_content(lines[at])}
    found = []
    for start in firsts:
        if is_content(lines[start]) and texts[start] in withdrawn:
            span, comment = entry_span(lines, start), withdrawn[texts[start]]
            if texts[span.start : span.stop] == texts[comment : comment + len(span)]:
                found.append(span)
    return found
