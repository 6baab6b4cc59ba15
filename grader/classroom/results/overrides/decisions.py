"""The decisions in overrides.yaml. What might be misread is refused, with its line."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.base.errors import suggest
from grader.base.keys.document import Document, Place, Text, is_blank, quote, read_document
from grader.base.text import one_line, plain
from grader.base.values.change import KEEP, Change
from grader.base.values.grade import Seen
from grader.classroom.results.conflicts import is_marker
from grader.classroom.results.overrides.lines import brought_back, read_lines

OVERRIDES = "overrides.yaml"
FORMAT = 1

_REQUIRED_KEYS = ("student", "score", "reason", "author")
_KEYS = (*_REQUIRED_KEYS, "date", "extra_credit", "saw")
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True, kw_only=True)
class Decision:
    """One entry of the file, whose `score` is the `change`. `saw` is the grade that its author had before them."""

    student: str
    change: Change
    reason: str
    author: str
    date: str = ""
    extra_credit: bool = False
    saw: Seen | None = None
    place: Place = field(default=Place(Path(OVERRIDES), 1), compare=False)


def parse_score(text: str) -> Change:
    """A score as someone typed it. Raises ValueError."""
    text = plain(text).strip().replace("\u2013", "-")
    with suppress(ValueError):
        return Change.parse(text)
    comma = " Write decimals with a point." if "," in text else ""
    forms = f'Give points to set (85), to add (+5) or to take off (-5), or "{KEEP}".'
    raise ValueError(f"{quote(text)} is not a score. {forms}{comma}")


def tidy(text: str | None) -> str:
    """A reason or an author as a decision holds it: on one line, with single spaces."""
    return one_line(" ".join((text or "").split()))


def read_decisions(path: Path) -> tuple[Decision, ...]:
    lines = read_lines(path)
    for number, line in enumerate(lines, 1):
        if is_marker(line):
            advice = "Keep the entries that you want, and delete the lines of <<<<<<<, ======= and >>>>>>>."
            raise Place(path, number).fault(f"a merge left a conflict here. {advice}")
    document = read_document(path, quickly=True)
    top = document.data
    if isinstance(top, dict) and "format" in top and top["format"] != str(FORMAT):
        advice = f'Write "format: {FORMAT}", or upgrade the grader if a later one wrote the file.'
        raise document.place("format").fault(f"this grader reads format {FORMAT} only. {advice}")
    _check_keys(document, top, (), ("format", "overrides"), required=("format",))
    if "overrides" not in top or is_blank(top["overrides"]):
        return ()
    if not isinstance(top["overrides"], list):
        raise document.place("overrides").fault('"overrides" is a list. Begin each entry with "- student: NAME".')
    decisions = [_decision(document, index) for index in range(len(top["overrides"]))]
    withdrawn = {span.start + 1 for span in brought_back(lines)}
    decisions = [decision for decision in decisions if decision.place.line not in withdrawn]
    _refuse_rivals(decisions)
    return tuple(decisions)


def _check_keys(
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


def _decision(document: Document, index: int) -> Decision:
    steps, record = ("overrides", index), document.data["overrides"][index]
    _check_keys(document, record, steps, _KEYS, required=_REQUIRED_KEYS)
    texts = {key: _text(document, value, *steps, key) for key, value in record.items() if key != "saw"}
    try:
        change = parse_score(texts["score"])
    except ValueError as error:
        raise document.place(*steps, "score").fault(str(error)) from None
    extra = _TRUTH.get(texts.get("extra_credit", "no").lower())
    if extra is None:
        raise document.place(*steps, "extra_credit").fault('"extra_credit" is true or false.')
    return Decision(
        student=texts["student"],
        change=change,
        reason=texts["reason"],
        author=texts["author"],
        date=texts.get("date", ""),
        extra_credit=extra,
        saw=_seen(document, record["saw"], (*steps, "saw")) if "saw" in record else None,
        place=document.place(*steps),
    )


def _seen(document: Document, record: Any, steps: tuple[str | int, ...]) -> Seen:
    _check_keys(document, record, steps, ("hash", "score", "review"), required=("hash",))
    digest, score, codes = str(record["hash"]).lower(), record.get("score"), record.get("review", [])
    is_a_hash = re.fullmatch("[0-9a-f]{8,64}", digest)
    is_a_score = score is None or re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", str(score))
    are_codes = isinstance(codes, list) and all(isinstance(code, Text) for code in codes)
    if not (is_a_hash and is_a_score and are_codes):
        raise document.place(*steps).fault('"saw" is not as `grader override` wrote it. Restore it, or delete it.')
    return Seen(digest, None if score is None else float(score), tuple(map(str, codes)))


def _refuse_rivals(decisions: Sequence[Decision]) -> None:
    """A merge may bring one decision twice, or two people's different scores for one student."""
    earlier: dict[str, list[Decision]] = {}
    for decision in decisions:
        for other in earlier.setdefault(name_key(decision.student), []):
            if other == decision:
                raise decision.place.fault(f"this repeats the entry on line {other.place.line}. Keep one of them.")
            if decision.change.sets and other.change not in (KEEP, decision.change):
                raise decision.place.fault(
                    f"this sets the score of {quote(decision.student)}, and so undoes the entry on line"
                    f" {other.place.line}. Keep one of them."
                )
        earlier[name_key(decision.student)].append(decision)


def name_key(student: str) -> str:
    """Editors and file systems differ in how they compose accents and spaces."""
    return plain(student).strip()
