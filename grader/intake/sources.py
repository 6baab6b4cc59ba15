"""Source files: telling them from other files, decoding them, and seeing which of them need each other."""

import codecs
import re

from grader.domain.submission import Source
from grader.domain.text import byte_size, decode, unix_lines
from grader.intake.limits import SOURCE_SIZE, Refused, too_large
from grader.intake.names import source_name, stem
from grader.intake.tree import File
from grader.languages import registry
from grader.languages.protocol import EntryPoint

_SHEBANG = re.compile(rb"(?:\xef\xbb\xbf)?#![^\r\n]*\bpython")
_CODING = re.compile(rb"(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)")
# Python lists these among its text encodings, but no editor saves in them and some take minutes to decode.
_NOT_FOR_FILES = ("punycode", "idna", "unicode-escape", "raw-unicode-escape", "utf-16", "utf-32")
_COMMENTS = ("//", "/*", "*", "#")
# How a file of each kind begins, after its comments, and what it holds somewhere.
_CODE = {
    ".java": (
        re.compile(r"(?:package|import) [\w .*]+;|(?:public |final )*class \w"),
        re.compile(r"\)[\w\s,.]{0,200}\{"),
    ),
    ".py": (
        re.compile(r"import \w|from [\w.]+ import |(?:def|class) \w+ ?[(:]|print\(|\w[\w, ]{0,80}=|\"{3}|'{3}"),
        re.compile(r"\bprint\(|\bdef \w{1,80}\("),
    ),
}
_DISGUISES = {
    b"\xca\xfe\xba\xbe": "a compiled class",
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"{\\rtf": "a rich-text document",
}


class NotSource(Exception):
    """The file has the name of a source file. The message says what it is instead."""


def recognise(file: File) -> tuple[str, str] | None:
    """The name under which a source file can be built, and its language."""
    if "." not in file.name and 0 < file.size <= SOURCE_SIZE and _SHEBANG.match(file.read(200)):
        return f"{file.name}.py", "python"
    return source_name(file.name)


def read_text(file: File, language: str) -> str:
    if file.size > SOURCE_SIZE:
        raise too_large(f"is {byte_size(file.size)}, and the limit for a source file is {byte_size(SOURCE_SIZE)}")
    data = file.read(file.size + 1)
    for magic, kind in _DISGUISES.items():
        if data.startswith(magic):
            raise NotSource(kind)
    declared = _declared_text(data) if language == "python" else None
    text = unix_lines(decode(data) if declared is None else declared)
    return _declaring_utf8(text) if language == "python" else text


def in_plain_text(file: File) -> tuple[str, str] | None:
    """As `recognise`, for source code that was saved as X.txt."""
    text = unix_lines(decode(file.read(SOURCE_SIZE))) if file.size <= SOURCE_SIZE else ""
    first = next((line for line in map(str.strip, text.split("\n")) if line and not line.startswith(_COMMENTS)), "")
    for suffix, (opening, body) in _CODE.items():
        if opening.match(first) and body.search(text):
            return source_name(file.name[: -len(".txt")] + suffix)
    return None


def _declaring_utf8(text: str) -> str:
    """The text is saved as UTF-8 for running, and an import would believe the old coding line."""
    found = _CODING.match(text[:1000].encode("ascii", "replace"))
    if not found or found[1].lower() in (b"utf-8", b"utf8"):
        return text
    return f"{text[: found.start(1)]}utf-8{text[found.end(1) :]}"


def _declared_text(data: bytes) -> str | None:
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


def needed_by(file: File, siblings: list[File]) -> list[File]:
    """The siblings that a source file uses, and those that they use in turn. Only those that are named are read."""
    if not (recognised := recognise(file)):
        return []
    name = recognised[1]
    unread = [one for one in siblings if one.name != file.name and (source_name(one.name) or ("", ""))[1] == name]
    named, files = [file], {}
    for reader in named:
        try:
            source = Source((recognise(reader) or recognised)[0], name, read_text(reader, name))
        except (NotSource, Refused):
            continue
        files[source], words = reader, set(re.findall(r"[\w$]+", source.text))
        named += [one for one in unread if stem(one.name) in words]
        unread = [one for one in unread if stem(one.name) not in words]
    sources = list(files)
    used = registry.language(name).needed(EntryPoint(sources[0], ""), sources) if sources else []
    return [files[source] for source in used[1:]]
