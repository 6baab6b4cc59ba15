"""Moodle: a folder `Full Name_participantId_assignsubmission_file[_]`, or that prefix on each file."""

import re

from grader.domain.submission import Origin
from grader.intake.platforms.upload import Upload, label
from grader.intake.tree import Folder, Node

# The default group has no id.
_NAME = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*)|(?P<suffix>\..+))?")


def uploads(nodes: list[Node]) -> list[Upload]:
    return [
        Upload(
            label(found["name"], found["id"]),
            Origin("moodle", found["name"] or None, found["id"]),
            node,
            found["file"] or (None if isinstance(node, Folder) else f"submission{found['suffix'] or ''}"),
        )
        for node in nodes
        if (found := _NAME.fullmatch(node.name))
    ]
