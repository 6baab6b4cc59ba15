"""Reading overrides.yaml. What might be misread is refused, with its line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.assignment.document import MOST_BYTES, Document, Place, Text, is_blank, quote, read_document
from grader.assignment.files import Unreadable, read_text
from grader.domain.errors import suggest
from grader.domain.grade import Seen
from grader.domain.text import plain, unix_lines

OVERRIDES = "overrides.yaml"
FORMAT = 1
REVIEWED = "reviewed"

_KEYS = ("student", "score", "reason", "author", "date", "extra_credit", "saw")
_CONFLICT = re.compile(r"(?:<{7}|={7}|>{7}|\|{7})(?: |$)")
_SCORE = re.compile(r"([+-]?) ?([0-9]{1,9}(?:\.[0-9]{0,6})?|\.[0-9]{1,6})")
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True, kw_only=True)
class Decision:
    """`score` is a number to set, a signed one to add, or "reviewed"."""

    student: str
    score: str
    reason: str
    author: str
    date: str = ""
    extra_credit: bool = False
    saw: Seen | None = None
    place: Place = field(default=Place(Path(OVERRIDES), 1), compare=False)

    @property
    def sets(self) -> bool:
        return self.score[0].isdigit()

    @property
    def points(self) -> float:
        return 0 if self.score == REVIEWED else float(self.score)


def parse_score(text: str) -> str:
    """A score in its one spelling. Raises ValueError."""
    text = plain(text).strip().replace("\u2013", "-")
    if text.lower() == REVIEWED:
        return REVIEWED
    if found := _SCORE.fullmatch(text):
        return found[1] + f"{float(found[2]):f}".rstrip("0").rstrip(".")
    comma = " Write decimals with a point." if "," in text else ""
    forms = f'Give points to set (85), to add (+5) or to take off (-5), or "{REVIEWED}".'
    raise ValueError(f"{quote(text)} is not a score. {forms}{comma}")


def read_lines(path: Path) -> list[str]:
    try:
        return unix_lines(read_text(path, MOST_BYTES)).removesuffix("\n").split("\n")
    except Unreadable as error:
        raise Place(path, 1).fault(str(error)) from None


def is_content(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def read_entries(path: Path) -> tuple[Decision, ...]:
    lines = read_lines(path)
    for number, line in enumerate(lines, 1):
        if _CONFLICT.match(line):
            advice = "Keep the entries that you want, and delete the lines of <<<<<<<, ======= and >>>>>>>."
            raise Place(path, number).fault(f"a merge left a conflict here. {advice}")
    document = read_document(path)
    top = document.data
    if isinstance(top, dict) and "format" in top and top["format"] != str(FORMAT):
        advice = f'Write "format: {FORMAT}", or upgrade the grader if a later one wrote the file.'
        raise document.place("format").fault(f"this grader reads format {FORMAT} only. {advice}")
    _mapping(document, top, (), ("format", "overrides"), required=("format",))
    if "overrides" not in top or is_blank(top["overrides"]):
        return ()
    if not isinstance(top["overrides"], list):
        raise document.place("overrides").fault('"overrides" is a list. Begin each entry with "- student: NAME".')
    entries = [_entry(document, index) for index in range(len(top["overrides"]))]
    _refuse_rivals(entries)
    return tuple(entries)


def _mapping(
    document: Document, value: Any, steps: tuple[str | int, ...], keys: Sequence[str], required: Sequence[str]
) -> None:
    if not isinstance(value, dict):
        raise document.place(*steps).fault(f'lines of "key: value" belong here, with the keys {", ".join(keys)}.')
    for key in value:
        if key not in keys:
            raise document.place(*steps, key).fault(f"unknown key {quote(key)}. {suggest(key, keys)}")
    for key in required:
        if key not in value or (isinstance(value[key], str) and not value[key].strip()):
            raise document.place(*steps, key).fault(f'"{key}" is missing or empty. Give it a value.')


def _text(document: Document, value: Any, *steps: str | int) -> str:
    if not isinstance(value, Text):
        raise document.place(*steps).fault(f'"{steps[-1]}" takes one value. Put it in straight quotes.')
    if value.cut_by_hash and steps[-1] in ("student", "reason", "author"):
        raise document.place(*steps).fault('YAML drops what follows " #". Quote the value, or put a space after "#".')
    return str(value).strip()


def _entry(document: Document, index: int) -> Decision:
    steps, record = ("overrides", index), document.data["overrides"][index]
    _mapping(document, record, steps, _KEYS, required=_KEYS[:4])
    texts = {key: _text(document, value, *steps, key) for key, value in record.items() if key != "saw"}
    try:
        score = parse_score(texts["score"])
    except ValueError as error:
        raise document.place(*steps, "score").fault(str(error)) from None
    if (extra := _TRUTH.get(texts.get("extra_credit", "no").lower())) is None:
        raise document.place(*steps, "extra_credit").fault('"extra_credit" is true or false.')
    return Decision(
        student=texts["student"],
        score=score,
        reason=texts["reason"],
        author=texts["author"],
        date=texts.get("date", ""),
        extra_credit=extra,
        saw=_seen(document, record["saw"], (*steps, "saw")) if "saw" in record else None,
        place=document.place(*steps),
    )


def _seen(document: Document, record: Any, steps: tuple[str | int, ...]) -> Seen:
    _mapping(document, record, steps, ("hash", "score", "review"), required=("hash",))
    digest, score, codes = str(record["hash"]).lower(), record.get("score"), record.get("review", [])
    if not (
        re.fullmatch("[0-9a-f]{8,64}", digest)
        and (score is None or re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", str(score)))
        and isinstance(codes, list)
        and all(isinstance(code, Text) for code in codes)
    ):
        raise document.place(*steps).fault('"saw" is not as `grader override` wrote it. Restore it, or delete it.')
    return Seen(digest, None if score is None else float(score), tuple(map(str, codes)))


def _refuse_rivals(entries: Sequence[Decision]) -> None:
    """A merge may bring one entry twice, or two people's scores for one student."""
    earlier: dict[str, list[Decision]] = {}
    for entry in entries:
        for other in earlier.setdefault(name_key(entry.student), []):
            if other == entry:
                raise entry.place.fault(f"this repeats the entry on line {other.place.line}. Keep one of them.")
            if entry.sets and other.score != REVIEWED:
                raise entry.place.fault(
                    f"this sets the score of {quote(entry.student)}, and so undoes the entry on line"
                    f" {other.place.line}. Keep one of them."
                )
        earlier[name_key(entry.student)].append(entry)


def name_key(student: str) -> str:
    """Editors and file systems differ in how they compose accents and spaces."""
    return plain(student).strip()
