"""Reading overrides.yaml, where people may type decisions. What might be misread is refused.

The grader writes only the blank file, and never edits it.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from grader.base.errors import suggest
from grader.base.keys.document import MOST_BYTES, Document, Place, Text, is_blank, quote, read_document
from grader.base.keys.files import Unreadable, read_text
from grader.base.text import unix_lines
from grader.base.values.change import KEEP
from grader.base.values.grade import Seen
from grader.base.values.results import fingerprint
from grader.classroom.results.conflicts import is_marker
from grader.classroom.results.overrides.decisions import Decision, name_key, parse_score

OVERRIDES = "overrides.yaml"
FORMAT = 1

_REQUIRED_KEYS = ("student", "score", "reason", "author")
_KEYS = (*_REQUIRED_KEYS, "date", "extra_credit", "saw")
_TAGGED = re.compile(r".* # (?P<tag>[0-9a-f]{6})")
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


def blank_file() -> str:
    return Path(__file__).with_name("blank.yaml").read_text(encoding="utf-8")


def read_lines(path: Path) -> list[str]:
    try:
        return unix_lines(read_text(path, MOST_BYTES)).removesuffix("\n").split("\n")
    except Unreadable as error:
        raise Place(path, 1).fault(str(error)) from None


def is_content(line: str) -> bool:
    """Whether a line is neither blank nor a comment."""
    return line.strip()[:1] not in ("", "#")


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
    withdrawn, places = _brought_back(lines), [document.place("overrides", at) for at in range(len(top["overrides"]))]
    placed = [(place, _decision(document, at)) for at, place in enumerate(places) if place.line not in withdrawn]
    _refuse_rivals(placed)
    return tuple(decision for _, decision in placed)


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
    said = [" ".join(texts.get(key, "").split()) for key in ("reason", "author", "date")]
    return Decision(
        # By this the journal withdraws it, so it must not change with the file's layout.
        id=fingerprint((name_key(texts["student"]), str(change), *said)),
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
    """Reads an entry's `saw`, which only earlier releases wrote."""
    _check_keys(document, record, steps, ("hash", "score", "review"), required=("hash",))
    digest, score, codes = str(record["hash"]).lower(), record.get("score"), record.get("review", [])
    is_a_hash = re.fullmatch("[0-9a-f]{8,64}", digest)
    is_a_score = score is None or re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", str(score))
    are_codes = isinstance(codes, list) and all(isinstance(code, Text) for code in codes)
    if not (is_a_hash and is_a_score and are_codes):
        raise document.place(*steps).fault('"saw" is not as the grader wrote it. Restore it, or delete it.')
    return Seen(digest, None if score is None else float(score), tuple(map(str, codes)))


def _refuse_rivals(placed: Sequence[tuple[Place, Decision]]) -> None:
    """Refuses a repeated entry, and one that undoes an earlier entry. A merge may bring in either."""
    earlier: dict[str, list[tuple[int, Decision]]] = defaultdict(list)
    for place, decision in placed:
        for line, other in earlier[name_key(decision.student)]:
            if other == decision:
                raise place.fault(f"this repeats the entry on line {line}. Keep one of them.")
            if decision.change.sets and other.change not in (KEEP, decision.change):
                cause = f"this sets the score of {quote(decision.student)}, and so undoes the entry on line {line}."
                raise place.fault(f"{cause} Keep one of them.")
        earlier[name_key(decision.student)].append((place.line, decision))


def _brought_back(lines: list[str]) -> set[int]:
    """The first lines, from 1, of the entries that were withdrawn, and that a merge has brought back.

    Before there was a journal, the commands ended each line of an entry with its own random tag, and withdrew it by
    making it a comment. Git may have kept the entry beside that comment, word for word:

        # - student: s07  # 3fa9c2
        #   score: 85  # 3fa9c2
        - student: s07  # 3fa9c2
          score: 85  # 3fa9c2
    """
    live, withdrawn = defaultdict(list), defaultdict(set)
    first_line: dict[str, int] = {}
    for number, line in enumerate(lines, 1):
        found = _TAGGED.fullmatch(line.strip().removeprefix("#").strip())
        if found and is_content(line):
            live[found["tag"]].append(found[0])
            first_line.setdefault(found["tag"], number)
        elif found:
            withdrawn[found["tag"]].add(found[0])
    return {first_line[tag] for tag, texts in live.items() if set(texts) == withdrawn[tag]}
