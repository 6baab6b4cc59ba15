"""Reading a file in which git has left a merge conflict: the lines of both sides, between markers."""

import re

_MARKER = re.compile(r"(?:<{7}|={7}|>{7}|\|{7})(?:\s|$)")


def is_marker(line: str) -> bool:
    return _MARKER.match(line) is not None


def has_conflict(text: str) -> bool:
    return text.startswith("<<<<<<<") or "\n<<<<<<<" in text


def sides(text: str) -> tuple[str, str]:
    """The file as it would be with our side of every conflict, and with theirs.

    Ours follows a line of <, and theirs a line of =. A line of > ends the conflict. What follows a line of | is the
    text that both began from, which some settings of git add.
    """
    ours, theirs = [], []
    last_marker = ">"
    for line in text.split("\n"):
        if is_marker(line):
            last_marker = line[0]
            continue
        if last_marker in "<>":
            ours.append(line)
        if last_marker in "=>":
            theirs.append(line)
    return "\n".join(ours), "\n".join(theirs)
