"""Reading a Python file, which may name its own encoding in a line such as `# coding: latin-1`."""

import codecs
import re

from grader.base.text import decode, unix_lines

_CODING = re.compile(rb"(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)")
# Python lists these among its text encodings, but no editor saves in them and some take minutes to decode.
_NOT_FOR_FILES = ("punycode", "idna", "unicode-escape", "raw-unicode-escape", "utf-16", "utf-32")


def read_source(data: bytes) -> str:
    text = _declared_text(data)
    if text is None:
        text = decode(data)
    return _declaring_utf8(unix_lines(text))


def _declaring_utf8(text: str) -> str:
    """Makes a coding line say utf-8.

    The text is saved as UTF-8 for running, and an import would believe the old line.
    """
    found = _CODING.match(text[:1000].encode("ascii", "replace"))
    if not found or found[1].lower() in (b"utf-8", b"utf8"):
        return text
    return f"{text[: found.start(1)]}utf-8{text[found.end(1) :]}"


def _declared_text(data: bytes) -> str | None:
    """Decodes a file as its coding line says. None if it has no such line, or cannot be read so."""
    found = _CODING.match(data[:1000])
    if not found:
        return None
    try:
        encoding = codecs.lookup(found[1].decode()).name
        if encoding.startswith(_NOT_FOR_FILES):
            return None
        return data.decode(encoding).encode(errors="replace").decode()
    except (LookupError, ValueError):
        return None
