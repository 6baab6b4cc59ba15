"""What an output folder holds for `grader similar`: the code that everyone was given, and the page."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.disk.replacing import replacing
from grader.domain.codec import codec
from grader.domain.errors import WriteFault
from grader.domain.submission import Source
from grader.results.records import FORMAT

GIVEN = "given.json"
PAGE = "similar.html"

_SOURCES = tuple[Source, ...]


def write_given(folder: Path, given: Sequence[Source]) -> None:
    if read_given(folder) != tuple(given):
        _replace(folder / GIVEN, json.dumps({"format": FORMAT, "sources": codec(_SOURCES).dump(tuple(given))}) + "\n")


def read_given(folder: Path) -> tuple[Source, ...] | None:
    """None where the file is damaged or missing, as in the folders of earlier releases."""
    with suppress(OSError, KeyError, TypeError, ValueError, RecursionError):
        given: _SOURCES = codec(_SOURCES).load(json.loads((folder / GIVEN).read_bytes())["sources"])
        return given
    return None


def write_page(folder: Path, page: str) -> Path:
    _replace(folder / PAGE, page)
    return folder / PAGE


def _replace(path: Path, text: str) -> None:
    try:
        with replacing(path, durable=False) as file:
            file.write(text.encode())
    except OSError as error:
        raise WriteFault(f"cannot write {path}: {error.strerror}.") from error
