"""What an output folder holds for `grader similar`: the code that everyone was given, and the page."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.base.disk.whole_files import replacing
from grader.base.errors import WriteFault
from grader.base.values.submission import Source
from grader.engine.feedback.records import MALFORMED, load_sources, sources_json

GIVEN = "given.json"
PAGE = "similar.html"


def write_given(folder: Path, given: Sequence[Source]) -> None:
    if read_given(folder) != tuple(given):
        _replace(folder / GIVEN, sources_json(tuple(given)))


def read_given(folder: Path) -> tuple[Source, ...] | None:
    """The code that everyone was given. None if its file is damaged, or missing as in folders of earlier releases."""
    with suppress(OSError, *MALFORMED):
        return load_sources((folder / GIVEN).read_bytes())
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
