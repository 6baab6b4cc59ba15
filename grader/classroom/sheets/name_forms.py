"""The ways in which one name is written in sheets and in the names of files."""

import re
import unicodedata
from itertools import permutations

from grader.base.text import plain

_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "\u0131": "i"})


def words(text: str) -> list[str]:
    """The words of a name, without case, accents or signs."""
    if text.isascii():
        return re.findall(r"[a-z0-9]+", re.sub("['`]", "", text.lower()))
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LETTERS))
    plain = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'\u2019`")
    return re.findall(r"[^\W_]+", plain)


def bare(text: str) -> str:
    """The words of a text run together, for comparing names and headings."""
    return "".join(words(text))


def spellings(name: str | None) -> set[str]:
    """The keys under which a name may be written: its words run together, in every order.

    That covers Canvas's lastfirst. Letters with accents may also be spelt out, as ü is by ue, or dropped.
    """
    name = (name or "").casefold()
    forms = {name, name.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue"), re.sub(r"[^ -~]", "", name)}
    return {"".join(order) for form in forms for order in _orders(words(form))} - {""}


def without_a_middle_name(name: str | None) -> set[str]:
    """The name's words run together in every order, with any one of its middle names left out."""
    last, _, first = (name or "").rpartition(",")
    parts = words(first) + words(last)
    shorter = [parts[:at] + parts[at + 1 :] for at in range(1, len(parts) - 1)]
    return {"".join(order) for kept in shorter for order in _orders(kept)}


def handle(text: str) -> str:
    """An id, a login or an email in the form for comparing. Leading zeros go, since spreadsheets drop them."""
    text = plain(text).strip().casefold().lstrip("#")
    return text.lstrip("0") if text.isdecimal() else text


def _orders(parts: list[str]) -> list[tuple[str, ...]]:
    """Every order of the words. A long name gets only its rotations, since it has too many orders."""
    if len(parts) <= 5:
        return list(permutations(parts))
    return [(*parts[at:], *parts[:at]) for at in range(len(parts))]


def shared_start(names: list[str], separators: str) -> str:
    """What all the names begin with, up to and including the last separator in it."""
    low, high = min(names, default=""), max(names, default="")
    length = next((at for at, letter in enumerate(low) if letter != high[at]), len(low))
    return low[: max(low.rfind(separator, 0, length) for separator in separators) + 1]
