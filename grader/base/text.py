"""Decoding the text that students and instructors supply, making it safe to show, and wording counts and sizes."""

import os
import re
import shlex
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

# A byte-order mark, as Unicode shows it and as windows-1252 does.
_MARKS = re.compile("^(?:\ufeff|\xef\xbb\xbf)+")
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])")
# Control codes, direction overrides, line separators and the lone surrogates of undecodable file names.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# What a word processor makes of typed quotes, hyphens and dots.
_TYPED_SIGNS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u201b\u02bc\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | {"\u2026": "..."}
)
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))),
    *("gb18030", "big5"),
)

WHY_NUL = "it is damaged, is not text, or is UTF-16 or UTF-32 without a byte-order mark"
"""Why `decode` leaves a NUL in a file's text."""


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes) -> str:
    """The text of a file saved in Unicode or in one of Windows's code pages, without its byte-order mark."""
    return decoded(data).text


def decoded(data: bytes) -> Decoded:
    """A file's text, and the encoding that it was read in. What is no text is read as Latin-1, which loses no byte."""
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"] or "latin-1"
    return Decoded(_MARKS.sub("", data.decode(encoding, "replace")), encoding)


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain(text: str) -> str:
    """Text as a reader sees it: no colour codes, one kind of line end, and ordinary digits, signs and spaces."""
    text = unix_lines(_ESCAPE.sub("", text))
    return text if text.isascii() else unicodedata.normalize("NFKC", text).replace("\u2212", "-")


def typed_signs(text: str) -> str:
    """Text with typographic quotes, dashes and ellipses as a keyboard has them."""
    return text if text.isascii() else text.translate(_TYPED_SIGNS)


def printable(text: str) -> str:
    """Text that is safe on a terminal: control codes other than newline and tab are spelled out."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    """Printable text in which line breaks and tabs are spelled out too."""
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def shell_words(*words: str, windows: bool = os.name == "nt") -> str:
    """A command line, quoted for the user's terminal. Windows's cmd knows only double quotes."""
    if not windows:
        return shlex.join(words)
    return " ".join(word if re.fullmatch(r"[\w.:\\/=-]+", word) else f'"{word}"' for word in words)


def shorten(text: str, most: int) -> str:
    """Both ends of a long text, saying how much lay between."""
    if len(text) <= most:
        return text
    keep = most // 2
    return f"{text[:keep]} [... {len(text) - 2 * keep:,} characters left out ...] {text[-keep:]}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def singular(noun: str) -> str:
    """An instructor's plural noun for cases, for just one of them. It is "case" where the singular is not plain."""
    plain_plural = re.fullmatch(r"([\w ]*?(?:[^\Weisu]|[^\Wchisxzo]e))s((?: of .*)?)", noun)
    return plain_plural[1] + plain_plural[2] if plain_plural else "case"


def points_text(points: float) -> str:
    """Points as people read them, with at most two decimals: "70", "7.5", "50.56"."""
    return f"{points:.2f}".rstrip("0").rstrip(".")


def first_few(names: Iterable[str], most: int = 10) -> str:
    """A list that stays short and on one line, such as "a, b and 7 more"."""
    every = list(names)
    shown = ", ".join(map(one_line, every[:most]))
    if len(every) <= most:
        return shown
    return f"{shown} and {len(every) - most:,} more"


def byte_size(size: int) -> str:
    for unit, name in ((1 << 30, "GB"), (1 << 20, "MB"), (1 << 10, "KB")):
        if size >= unit:
            return f"{round(size / unit, 1):g} {name}"
    return plural(size, "byte")
