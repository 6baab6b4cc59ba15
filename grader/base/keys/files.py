"""Reading the text files that an instructor supplies."""

import os
import re
from glob import glob
from pathlib import Path

from grader.base.errors import suggest
from grader.base.text import WHY_NUL, byte_size, decode, one_line, shorten
from grader.base.values.limits import MB

MOST_INPUT_BYTES = 4 * MB
MOST_STREAM_BYTES = 64 * MB
"""The limit for a file that holds a whole input or output."""


class Unreadable(ValueError):
    """A file cannot be read as text. The caller knows which line asked for it, and puts that before the message."""


def read_text(path: Path, most: int) -> str:
    """The text of a file of at most `most` bytes, in any encoding that editors save."""
    if not os.path.isfile(path):
        if os.path.exists(path):
            raise Unreadable(f"{shown(path)} is not a file.")
        raise Unreadable(f"there is no file {shown(path)}. {nearest(path)}")
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise Unreadable(f"{shown(path)} cannot be read: {error.strerror}.") from None
    if len(data) > most:
        raise Unreadable(f"{shown(path)} is larger than the limit of {byte_size(most)}.")
    # DOS editors end a file with Ctrl-Z.
    text = decode(data).removesuffix("\x1a")
    if "\0" in text:
        raise Unreadable(f"{shown(path)} holds NUL bytes, so {WHY_NUL}. Save it as plain text, in UTF-8.")
    return text


def read_input_file(path: Path) -> str:
    """The text of a file that is handed to a program. CRLF and LF stay, and any other line end becomes LF."""
    return re.sub(r"\r(?!\n)", "\n", read_text(path, MOST_INPUT_BYTES).replace("\r\r\n", "\r\n"))


def beside(folder: Path, name: str) -> Path:
    """A path that the YAML gives from its own folder, with either kind of slash."""
    return folder / name.replace("\\", "/")


def matching(pattern: str, folder: Path) -> list[Path]:
    """The files that a pattern from the YAML's folder names, in order. A ** stands for any folders."""
    matches = sorted(glob(pattern.replace("\\", "/"), root_dir=folder, recursive=True))
    paths = [Path(os.path.abspath(folder / match)) for match in matches]
    return [path for path in paths if path.is_file() and "__pycache__" not in path.parts]


def nearest(path: Path) -> str:
    """The sentence that follows "there is no file": the most similar name in its folder, or else all of them."""
    try:
        names = sorted(name for name in os.listdir(path.parent) if not name.startswith((".", "__")))
    except (OSError, ValueError):
        return f"The folder {shown(path.parent)} is missing too."
    return shorten(one_line(suggest(path.name, names)), 300)


def shown(path: Path) -> str:
    """A path for a message: from the working folder, when it lies inside it."""
    whole, here = Path(os.path.abspath(path)), Path.cwd()
    return one_line(str(whole.relative_to(here) if whole.is_relative_to(here) else whole))
