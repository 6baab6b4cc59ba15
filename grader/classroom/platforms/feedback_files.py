"""One student's feedback, and the archives in which a platform may take it back."""

import io
import tarfile
import time
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass

SIGNATURE = b"grader feedback, format 1"
"""The comment of every zip written here, by which a later export knows that it may overwrite the file."""
PAGE = "feedback.html"

NamedFile = tuple[str, bytes]


class Undeliverable(Exception):
    """The platform has no way to give this student a file. The message says why."""


@dataclass(frozen=True)
class Feedback:
    """One student's feedback, which is made as `text` or as a `page` only when it is asked for.

    `entry` is the file that was judged, and `plain_name` a name for the page where no platform asks for one.
    """

    plain_name: str
    entry: str
    text: Callable[[], bytes]
    page: Callable[[], bytes]


def zipped(files: Iterable[NamedFile]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = SIGNATURE
        for name, data in files:
            archive.writestr(name, data)
    return buffer.getvalue()


def tarred(page: bytes, compression: str) -> bytes:
    buffer = io.BytesIO()
    member = tarfile.TarInfo(PAGE)
    member.size, member.mtime = len(page), int(time.time())
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:  # type: ignore[call-overload]
        archive.addfile(member, io.BytesIO(page))
    return buffer.getvalue()
