"""Blackboard: `Assignment_user_attempt_YYYY-MM-DD-HH-MM-SS_file`, with a `.txt` receipt for each attempt."""

import re
from contextlib import suppress

from grader.domain.submission import Origin
from grader.domain.text import decode, one_line
from grader.intake.file_names import shared_start
from grader.intake.platforms.upload import Upload, label
from grader.intake.size_limits import Refused
from grader.intake.tree import File, Node

_NAME = re.compile(
    r"(?P<head>.+?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)(?:_(?P<file>.+)|(?P<receipt>\.txt))?"
)
_RECEIPT = re.compile(r"[^:\n]{1,20}:\s*(?P<name>[^\n]*?)\s*\((?P<user>[^()\n]+)\)[ \t\r]*(?:\n|$)")


def uploads(nodes: list[Node]) -> list[Upload]:
    matches = [(node, found) for node in nodes if (found := _NAME.fullmatch(node.name))]
    people: dict[str, tuple[str, str]] = {}
    for node, found in sorted(matches, key=lambda pair: pair[0].position):
        if not found["receipt"]:
            continue
        person = _person(node)
        if person and found["head"].endswith(f"_{person[1]}"):
            people[found["head"]] = person
    heads = sorted({found["head"] for _, found in matches})
    # Both the assignment and a username may hold underscores, so the receipts or the other names must tell the cut.
    titles = {head.removesuffix(user) for head, (_, user) in people.items()}
    title = min(titles) if titles else shared_start(heads, "_")
    result = []
    for node, found in matches:
        head = found["head"]
        name, user = people.get(head) or (None, head.removeprefix(title))
        when = f"{found['day']}T{found['time'].replace('-', ':')}"
        origin = Origin("blackboard", name, user, submitted=when)
        result.append(Upload(label(user, None), origin, node, found["file"], attempt=when))
    return result


def _person(receipt: Node) -> tuple[str, str] | None:
    """The name and username on a receipt's first line. The file names do well enough without it."""
    if not isinstance(receipt, File):
        return None
    with suppress(Refused, OSError):
        found = _RECEIPT.match(decode(receipt.read(2000).partition(b"\n")[0]))
        if found:
            return one_line(found["name"]), found["user"]
    return None
