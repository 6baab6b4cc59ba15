"""Adding a new assignment's files to a course folder: all of them, or none."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from grader.authoring.assignment.json_schema import schema_text
from grader.base.errors import InputError
from grader.base.keys.document import quote

SCHEMA = Path("cases", "assignment.schema.json")
WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com[0-9]|lpt[0-9])(?:\..*)?", re.IGNORECASE)

_FOLDERS = ("cases", "reference", "submissions")
_FOLDER_NAME = re.compile(r"\w(?:[\w .+-]{0,58}[\w+-])?")


def refuse_a_name_that_is_taken(course: Path, name: str) -> None:
    """Raises InputError if the course has an assignment of this name, or some system allows no such folder."""
    if not _FOLDER_NAME.fullmatch(name) or WINDOWS_DEVICE.fullmatch(name):
        advice = "Use up to 60 letters, digits and hyphens, such as week-3."
        raise InputError(f"{quote(name)} cannot name a folder on every system. {advice}")
    for folder in (course / part / name for part in _FOLDERS):
        if os.path.lexists(folder):
            raise InputError(f"{folder} exists already, and nothing was written. Choose another name, or move it away.")


@contextmanager
def writing(course: Path, files: Mapping[Path, bytes]) -> Iterator[list[Path]]:
    """Writes the files, and the schema if the course has none. An exception in the block removes them all again."""
    if not os.path.lexists(course / SCHEMA):
        files = {**files, SCHEMA: schema_text().encode()}
    with ExitStack() as undo:
        for path, content in files.items():
            for folder in (course / parent for parent in reversed(path.parents)):
                if os.path.lexists(folder) and not folder.is_dir():
                    raise InputError(f"{folder} is a file, where a folder is needed. Move it away, or work elsewhere.")
                if not folder.is_dir():
                    folder.mkdir()
                    undo.callback(folder.rmdir)
            with (course / path).open("xb") as file:
                undo.callback((course / path).unlink)
                file.write(content)
        yield list(files)
        undo.pop_all()
