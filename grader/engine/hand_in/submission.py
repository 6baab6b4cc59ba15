"""Reads a hand-in, or a folder of sample hand-ins, from a path that the user names."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.base.errors import InputError
from grader.base.text import one_line
from grader.base.values.submission import Origin, Submission
from grader.engine.hand_in.collector import Ranked, collect
from grader.engine.hand_in.data_files import named_beside
from grader.engine.hand_in.file_names import (
    BELONGS_TO_A_TOOL,
    NO_KIND_OF_HAND_IN,
    is_archive,
    is_tool_folder,
    source_name,
    stem,
)
from grader.engine.hand_in.size_limits import Refused
from grader.engine.hand_in.sources import needed_by, recognise
from grader.engine.hand_in.tree import File, Folder, Link, Node, is_environment, named_node


def read_submission(path: Path) -> Submission:
    """Reads one folder, archive or source file. A source file brings along the files beside it that it needs."""
    node = node_at(path)

    def contents() -> Iterable[Ranked]:
        if isinstance(node, Folder):
            return ((child, 0) for child in node.scan())
        if not recognise(node):
            return [(node, 0)]
        beside = _beside(path)
        needed = needed_by(node, [one for one in beside if isinstance(one, File)])
        program = [(node, 1), *((sibling, 0) for sibling in needed)]
        data = named_beside(collect("", lambda: program).sources, [one for one in beside if one.name != node.name])
        return [*program, *((one, 0) for one in data)]

    student = node.name if isinstance(node, Folder) else stem(node.name)
    return replace(collect(student, contents), origin=Origin(files=(node.name,)))


def _beside(path: Path) -> list[Node]:
    try:
        folder = named_node(path.resolve().parent)
        return folder.children() if isinstance(folder, Folder) else []
    except PermissionError:
        return []


def node_at(path: Path) -> File | Folder:
    """The file or folder at a path that the user named. Raises InputError if it cannot be read."""
    shown = one_line(str(path))
    try:
        node = named_node(path)
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"{shown} does not exist. Name a folder, an archive or a source file.") from None
    except (OSError, RuntimeError, ValueError) as error:
        raise InputError(f"Cannot read {shown}: {getattr(error, 'strerror', error)}.") from error
    if isinstance(node, Link):
        raise InputError(f"{shown} is a device or a pipe. Name a folder, an archive or a source file.")
    return node


def read_samples(folder: Path) -> dict[str, Submission]:
    """Reads each folder, archive or source file in a folder as a hand-in of its own, and returns them by name.

    Unlike in `read_submission`, a source file brings along nothing that lies beside it.
    """
    samples = {}
    for node in peek(node_at(folder)):
        if not why_not_a_hand_in(node):
            contents = [(one, 0) for one in (node.scan() if isinstance(node, Folder) else [node])]
            name = node.name if isinstance(node, Folder) else stem(node.name)
            samples[name] = collect(name, contents.copy)
    return dict(sorted(samples.items()))


def peek(node: Node) -> list[Node]:
    """The children of a folder. A file has none, nor has a folder that cannot be read."""
    with suppress(OSError):
        return node.children() if isinstance(node, Folder) else []
    return []


def why_not_a_hand_in(node: Node) -> str | None:
    """The reason to pass over this item of a folder, or None if it may be a hand-in."""
    if isinstance(node, Link):
        return "it is a link or a special file, which is never opened; put a copy in its place"
    if isinstance(node, Folder):
        inside = peek(node)
        is_a_bare_environment = is_environment(inside) and not any(source_name(one.name) for one in inside)
        if is_tool_folder(node.name) or is_a_bare_environment:
            return BELONGS_TO_A_TOOL
        return None
    with suppress(Refused, OSError):
        if is_archive(node.name) or recognise(node):
            return None
    return NO_KIND_OF_HAND_IN
