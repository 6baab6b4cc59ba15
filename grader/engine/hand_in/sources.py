"""Source files: telling them from other files, decoding them, and seeing which of them need each other."""

import re
from collections.abc import Iterator

from grader.base.text import byte_size
from grader.base.values import cells
from grader.base.values.submission import Source
from grader.engine.hand_in.file_names import source_name, stem
from grader.engine.hand_in.size_limits import NOTEBOOK_SIZE, SOURCE_SIZE, Refused, too_large
from grader.engine.hand_in.tree import File
from grader.engine.languages import protocol, registry
from grader.engine.languages.protocol import EntryPoint
from grader.engine.languages.traits import Damaged, plain_text

_SHEBANG = re.compile(rb"(?:\xef\xbb\xbf)?#!([^\r\n]*)")
_COMMENTS = ("//", "/*", "*", "#")
_DISGUISES = {
    b"\xca\xfe\xba\xbe": "a compiled class",
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"{\\rtf": "a rich-text document",
}


class NotSource(Exception):
    """A file has the name of a source file, but other content. The message says what it is instead."""


def recognise(file: File) -> tuple[str, str] | None:
    """The name under which a source file can be built, and its language. None for any other file.

    A file with no suffix is known by its #! line.
    """
    if "." not in file.name and 0 < file.size <= SOURCE_SIZE:
        return _by_shebang(file)
    return source_name(file.name)


def _by_shebang(file: File) -> tuple[str, str] | None:
    shebang = _SHEBANG.match(file.read(200))
    if not shebang:
        return None
    for traits in registry.all_traits():
        if traits.interpreter and re.search(rb"\b" + re.escape(traits.interpreter.encode()), shebang[1]):
            return file.name + traits.suffix, traits.name
    return None


def most_bytes(name: str) -> int:
    """The size limit for a source file of this name. A notebook's is larger."""
    return NOTEBOOK_SIZE if name.endswith(cells.SUFFIX) else SOURCE_SIZE


def read_text(file: File, language: str | None = None) -> str:
    """Decodes a source file in its language's way, or as plain text with no `language`. Raises NotSource or Refused."""
    name, _ = source_name(file.name) or (file.name, "")
    if file.size > most_bytes(name):
        kind = "a notebook" if name.endswith(cells.SUFFIX) else "a source file"
        raise too_large(f"is {byte_size(file.size)}, and the limit for {kind} is {byte_size(most_bytes(name))}")
    data = file.read(file.size + 1)
    for magic, kind in _DISGUISES.items():
        if data.startswith(magic):
            raise NotSource(kind)
    if not language:
        return plain_text(data)
    try:
        text = registry.traits(language).text_of(name, data)
    except Damaged as why:
        raise Refused("bad-notebook", str(why)) from None
    if len(text) > SOURCE_SIZE:
        raise too_large(f"holds more than the limit of {byte_size(SOURCE_SIZE)} of code")
    return text


def notes_on_cells(source: Source, shown_as: str) -> Iterator[str]:
    """A note for each cell of a notebook that was left out because it does not compile."""
    form = registry.traits(source.language).notebooks
    for cell, error in form().left_out(source.text) if form and source.path.endswith(cells.SUFFIX) else ():
        yield f"Cell {cell} of {shown_as} does not compile ({error}), so it was left out."


def in_plain_text(file: File) -> tuple[str, str] | None:
    """Recognises by its content source code that was saved as X.txt. The result is as from `recognise`."""
    text = plain_text(file.read(SOURCE_SIZE)) if file.size <= SOURCE_SIZE else ""
    first = next((line for line in map(str.strip, text.split("\n")) if line and not line.startswith(_COMMENTS)), "")
    for traits in registry.all_traits():
        looks = traits.looks
        if looks and re.match(looks.first_line, first) and re.search(looks.somewhere, text):
            return source_name(file.name[: -len(".txt")] + traits.suffix)
    return None


def needed_by(file: File, siblings: list[File]) -> list[File]:
    """The siblings that a source file uses, and those that they use in turn. Only those that are named are read."""
    recognised = recognise(file)
    if not recognised:
        return []
    _, language = recognised
    unread = [one for one in siblings if one.name != file.name and _language_by_name(one) == language]
    named, files = [file], {}
    # The list grows while it is walked, as each file names further ones.
    for reader in named:
        built_as, _ = recognise(reader) or recognised
        try:
            source = Source(built_as, language, read_text(reader, language))
        except (NotSource, Refused):
            continue
        files[source] = reader
        words = set(re.findall(r"[\w$]+", source.text))
        named += [one for one in unread if stem(one.name) in words]
        unread = [one for one in unread if stem(one.name) not in words]
    sources = list(files)
    if len(sources) < 2:
        return []
    used = protocol.language(language).needed(EntryPoint(sources[0], ""), sources)
    return [files[source] for source in used[1:]]


def _language_by_name(file: File) -> str | None:
    recognised = source_name(file.name)
    return recognised[1] if recognised else None
