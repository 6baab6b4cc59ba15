"""Finding the students' items in a download, by the way in which its platform names them.

The class may lie inside *wrappers*: folders or archives that hold everybody, such as submissions/ in a zip.
"""

import re
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace

from grader.base.values.submission import Origin
from grader.classroom.download.size_limits import class_allowance
from grader.classroom.platforms import gradescope
from grader.classroom.platforms.registry import PLATFORMS
from grader.classroom.platforms.upload import Upload
from grader.engine.hand_in.archives import open_archive
from grader.engine.hand_in.file_names import (
    is_archive,
    is_named_for,
    stem,
)
from grader.engine.hand_in.size_limits import Refused
from grader.engine.hand_in.sources import NotSource, needed_by, read_text
from grader.engine.hand_in.submission import peek, why_not_a_hand_in
from grader.engine.hand_in.tree import File, Folder, Node

_MOST_WRAPPERS = 6
_INDEX_FILES = {"expected.yaml", "index.html", gradescope.METADATA, ".git", ".gitignore", ".gitkeep", ".gitattributes"}
_CLASS_FOLDER = re.compile(r"(?:\b|_)(?:submissions|hand-?ins|students|download|class)(?:\b|_)", re.I)
_PROJECT_FOLDERS = {
    *("src", "source", "main", "test", "tests", "lib", "libs", "bin", "out", "build", "target", "dist", "venv"),
    *("doc", "docs", "data", "input", "inputs", "output", "res", "resources", "images", "screenshots"),
}
_MOST_LOOSE_SOURCES = 12
_MOST_ODD_FOLDERS = 3
_PROJECT_FILES = {"pom.xml", "build.gradle", "build.xml", ".classpath", "package.bluej", "__init__.py"}


@dataclass(frozen=True)
class Download:
    """The items of a download, sorted out by student. `prefix` is the path to the folder that holds them."""

    platform: str
    uploads: tuple[Upload, ...]
    unassigned: tuple[tuple[str, str], ...] = ()
    warnings: tuple[str, ...] = ()
    prefix: str = ""


def find_class(nodes: list[Node], programs: tuple[str, ...], stack: ExitStack) -> Download:
    """The students among the top-level items of a download. Archives on the way stay open until `stack` closes."""
    download = _from_a_platform(nodes, programs)
    if download:
        return download
    download = _as_plain_folder(nodes)
    if len(download.uploads) <= 1:
        return _unwrapped(download, programs, stack, _MOST_WRAPPERS) or download
    if _is_one_project(nodes, download, programs):
        warning = (
            "This looks like one student's work, but each folder, archive and source file was taken for a student."
            " For one student, use `grader check`."
        )
        return replace(download, warnings=(*download.warnings, warning))
    return download


def platform_uploads(nodes: list[Node], programs: tuple[str, ...]) -> list[Upload]:
    """The items that follow a platform's naming, for the platform that fits the most of them.

    Gradescope wins whatever the count, since its download comes with a list of its items.
    """
    listed, *named = (platform.uploads(nodes, programs) for platform in PLATFORMS)
    return listed or max(named, key=len)


def _from_a_platform(nodes: list[Node], programs: tuple[str, ...]) -> Download | None:
    """The download as a platform named it, or None if no item follows any platform's naming."""
    uploads = platform_uploads(nodes, programs)
    if not uploads:
        return None
    platform = uploads[0].origin.platform
    claimed = {upload.item for upload in uploads}
    rest = [node for node in nodes if node not in claimed]
    plain = _as_plain_folder(rest)
    if len(plain.uploads) > len(claimed) and platform != "gradescope":
        # A few downloaded files in a folder of students do not make the folder a download.
        return replace(plain, uploads=(*uploads, *plain.uploads))
    reason = f"its name does not say whose it is, as the names in a {platform.title()} download do"
    if platform == "gradescope":
        reason = f"{gradescope.METADATA} names no student for it"
    strays = tuple((upload.item.name, reason) for upload in plain.uploads)
    return Download(platform, tuple(uploads), strays + plain.unassigned)


def _unwrapped(outer: Download, programs: tuple[str, ...], stack: ExitStack, depth: int) -> Download | None:
    """The class inside the download's only folder or archive. None if that is one student's work."""
    if len(outer.uploads) != 1 or depth == 0:
        return None
    wrapper = outer.uploads[0].item
    try:
        if isinstance(wrapper, File) and is_archive(wrapper.name):
            inside = open_archive(wrapper, class_allowance(certain=False), stack).children()
        elif isinstance(wrapper, Folder):
            inside = wrapper.children()
        else:
            return None
    except (Refused, OSError):
        # Read as one student's, it gets its refusal or its error.
        return None
    inner = _from_a_platform(inside, programs) or _class_in(wrapper.name, inside, programs, stack, depth)
    if not inner:
        return None
    unassigned = tuple((f"{wrapper.name}/{name}", reason) for name, reason in inner.unassigned)
    return replace(inner, unassigned=outer.unassigned + unassigned, prefix=f"{wrapper.name}/{inner.prefix}")


def _class_in(
    wrapper: str, inside: list[Node], programs: tuple[str, ...], stack: ExitStack, depth: int
) -> Download | None:
    """The class inside a wrapper whose items follow no platform's naming. None if they are one student's work."""
    plain = _as_plain_folder(inside)
    if _is_one_project(inside, plain, programs):
        return None
    deeper = _unwrapped(plain, programs, stack, depth - 1)
    if deeper:
        return deeper
    fewest_students = 1 if _CLASS_FOLDER.search(wrapper) else 2
    if len(plain.uploads) < fewest_students:
        return None
    warning = f"{wrapper} was read as the whole class, and not as one student."
    return replace(plain, warnings=(*plain.warnings, warning))


def _is_one_project(nodes: list[Node], plain: Download, programs: tuple[str, ...]) -> bool:
    """Whether these items look like the parts of one student's work, and not like one student each, as in `plain`.

    `files` are the loose source files, and `holders` the folders and archives that could each be a student's. A folder
    such as src, or a build file, speaks for one project. So does a file that uses all the others, or that has the
    program's name. Several holders speak against it, and so do several files that each declare the program's class.
    """
    items = [upload.item for upload in plain.uploads]
    files = [item for item in items if isinstance(item, File) and not is_archive(item.name)]
    holders = [item for item in items if item not in files and item.name.lower() not in _PROJECT_FOLDERS]
    roots = [
        item for item in items if isinstance(item, Folder) and item.name.lower() in ("src", *map(str.lower, programs))
    ]
    if roots or any(node.name in _PROJECT_FILES for node in nodes):
        return len(holders) <= _MOST_ODD_FOLDERS
    if len(holders) > 1 or len(files) > _MOST_LOOSE_SOURCES:
        return False
    named = [file for file in files if is_named_for(file.name, (*programs, "main"))]
    with suppress(Refused, NotSource, OSError):
        if any(_declaring(program, files) > 1 for program in programs):
            return False
        if len(files) > 1 and any(len(needed_by(file, files)) == len(files) - 1 for file in files):
            return True
    return bool(named) or (len(items) > 1 and len(files) + len(holders) <= 1)


def _declaring(program: str, files: list[File]) -> int:
    """How many of the files declare the program's class, without having its name."""
    declaration = re.compile(rf"\bclass\s+{re.escape(program)}\b")
    return sum(bool(declaration.search(read_text(file))) for file in files if program.lower() not in file.name.lower())


def _as_plain_folder(nodes: list[Node]) -> Download:
    """Takes each folder, archive or source file for one student's hand-in."""
    items = []
    unassigned = []
    for node in nodes:
        if node.name.lower() in _INDEX_FILES:
            continue
        reason = why_not_a_hand_in(node)
        if reason:
            unassigned.append((node.name, reason))
        else:
            items.append(node)
    clones = {item for item in items if ".git" in (node.name for node in peek(item))}
    keys = {item: item.name if isinstance(item, Folder) else stem(item.name) for item in items}
    shared = {key for key, times in Counter(key.casefold() for key in keys.values()).items() if times > 1}
    taken: Counter[str] = Counter()
    uploads = []
    for item in items:
        student = item.name if keys[item].casefold() in shared else keys[item]
        # Two names on disk can come to one safe name, and uploads under one name would be merged.
        taken[student] += 1
        if taken[student] > 1:
            student += f" ({taken[student]})"
        own_name = None if isinstance(item, Folder) else item.name
        uploads.append(Upload(student, Origin("git" if item in clones else "folder"), item, own_name))
    warnings = tuple(
        f"{' and '.join(item.name for item in items if keys[item].casefold() == key)} were graded as different"
        " students. If they are one student's, put them in one folder."
        for key in sorted(shared)
    )
    return Download("git" if 2 * len(clones) > len(items) else "folder", tuple(uploads), tuple(unassigned), warnings)
