"""Moodle: a folder `Full Name_participantId_assignsubmission_file[_]`, or that prefix on each file."""

import re

from grader.domain.submission import Origin
from grader.intake.platforms.upload import Upload, label
from grader.intake.tree import Folder, Node

# The default group has no id.
_NAME = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*)|(?P<suffix>\..+))?")


def uploads(nodes: list[Node]) -> list[Upload]:
    result = []
    for node in nodes:
        found = _NAME.fullmatch(node.name)
        if not found:
            continue
        file = found["file"] or None
        if not file and not isinstance(node, Folder):
            # Only the suffix is left of the file's own name.
            file = "submission" + (found["suffix"] or "")
        origin = Origin("moodle", found["name"] or None, found["id"])
        result.append(Upload(label(found["name"], found["id"]), origin, node, file))
    return result
