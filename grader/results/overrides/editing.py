"""Changing overrides.yaml line by line, so that comments and layout survive and git sees a small change."""

import math
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import yaml

from grader.domain.errors import InputError
from grader.domain.grade import Seen
from grader.domain.text import one_line
from grader.results.overrides.reading import (
    OVERRIDES,
    Decision,
    is_content,
    name_key,
    read_entries,
    read_lines,
)

_LIST_KEY = re.compile(r"""(\s*["']?overrides["']?\s*:)\s*(?:\[\s*\])?\s*(#.*)?""")


@dataclass(frozen=True)
class Edit:
    """A withdrawn entry stays in the file as a comment, under the `remark`."""

    added: Decision | None
    withdrawn: tuple[Decision, ...]
    remark: str


def blank_file() -> str:
    return Path(__file__).with_name("blank.yaml").read_text(encoding="utf-8")


def tidy(text: str | None) -> str:
    """A reason or an author as an entry holds it: on one line, with single spaces."""
    return one_line(" ".join((text or "").split()))


def superseded(own: Sequence[Decision], new: Decision) -> tuple[Decision, ...]:
    """Setting a score starts afresh. The same adjustment for the same reason is not made twice."""
    if new.change.sets:
        return tuple(own)
    return tuple(entry for entry in own if (entry.change, entry.reason) == (new.change, new.reason))


def edited(path: Path, entries: Sequence[Decision], edit: Edit) -> tuple[str, tuple[Decision, ...]]:
    """The file's new text, and the entries in it. `entries` are those that it holds now."""
    lines = read_lines(path) if path.exists() else []
    end = "\r\n" if lines and b"\r\n" in path.read_bytes() else "\n"
    if not any(map(is_content, lines)):
        lines = [line for line in lines if line] + blank_file().splitlines()
    position = _position(entries, edit.added)
    wanted = [*entries[:position], *filter(None, [edit.added]), *entries[position:]]
    wanted = [entry for entry in wanted if not any(entry is gone for gone in edit.withdrawn)]
    with suppress(InputError, StopIteration):
        text = end.join(_spliced(lines, entries, edit, position)) + end
        if _read_back(text) == tuple(wanted):
            return text, tuple(wanted)
    # A layout that cannot be edited by lines, such as JSON, is written afresh below a copy of itself.
    lines = [*map(_commented, lines), f"# {edit.remark}", *blank_file().splitlines()]
    return end.join([*lines, *(line for entry in wanted for line in _spelled(entry, "  "))]) + end, tuple(wanted)


def _position(entries: Sequence[Decision], added: Decision | None) -> int:
    """After the student's own entries, or else in order of name, where two people's additions seldom meet."""
    key = name_key(added.student) if added else ""
    keys = [name_key(entry.student) for entry in entries]
    if key in keys:
        return len(keys) - keys[::-1].index(key)
    return next((at for at, other in enumerate(keys) if other.casefold() > key.casefold()), len(keys))


def _spliced(lines: list[str], entries: Sequence[Decision], edit: Edit, position: int) -> list[str]:
    """The lines with the added entry at `position` among the entries, and the withdrawn ones made comments."""
    lines = list(lines)
    top, key = _list_key(lines)
    is_an_empty_list = "[" in key[0].partition("#")[0]
    if is_an_empty_list:
        lines[top] = f"{key[1]} {key[2] or ''}".rstrip()
    spans = [_span(lines, entry) for entry in entries]
    indent = " " * (_depth(lines[spans[0].start]) if spans else _depth(lines[top]) + 2)
    inserted: dict[int, list[str]] = {}
    if edit.added:
        below = spans[position - 1].stop if position else top + 1
        inserted[below] = ["", *_spelled(edit.added, indent)]
    for entry, span in zip(entries, spans, strict=True):
        if any(entry is gone for gone in edit.withdrawn):
            inserted.setdefault(span.start, []).append(f"{indent}# {edit.remark}")
            lines[span.start : span.stop] = (_commented(lines[at], indent) for at in span)
    # From the bottom up, so that no insertion moves the place of the next.
    for at in sorted(inserted, reverse=True):
        lines[at:at] = inserted[at]
    return lines


def _list_key(lines: list[str]) -> tuple[int, re.Match[str]]:
    """The line "overrides:", and its index. Raises StopIteration if that key has no line to itself."""
    matches = enumerate(map(_LIST_KEY.fullmatch, lines))
    return next((at, found) for at, found in matches if found)


def _span(lines: list[str], entry: Decision) -> range:
    """From the entry's dash to the last line that is indented under it."""
    start = last = next(at for at in range(entry.place.line - 1, -1, -1) if lines[at].lstrip().startswith("-"))
    for at in range(start + 1, len(lines)):
        if lines[at].strip() and _depth(lines[at]) > _depth(lines[start]):
            last = at
        elif is_content(lines[at]):
            break
    return range(start, last + 1)


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _commented(line: str, indent: str = "") -> str:
    return f"{indent}# {line.removeprefix(indent)}".rstrip()


def _spelled(entry: Decision, indent: str) -> Iterator[str]:
    score = str(entry.change)
    if entry.change.action in ("add", "take off"):
        score = f'"{score}"'  # Other YAML tools would save an unquoted +5 as 5.
    fields = {"score": score, "reason": _scalar(entry.reason), "author": _scalar(entry.author)}
    if entry.extra_credit:
        fields["extra_credit"] = "true"
    if entry.date:
        fields["date"] = _scalar(entry.date)
    if entry.saw:
        fields["saw"] = _spelled_seen(entry.saw)
    yield f"{indent}- student: {_scalar(entry.student)}"
    yield from (f"{indent}  {name}: {value}" for name, value in fields.items())


def _spelled_seen(saw: Seen) -> str:
    parts = [f'hash: "{saw.hash}"']
    if saw.score is not None:
        parts.append(f"score: {round(saw.score, 6):.15g}")
    if saw.review:
        parts.append(f"review: [{', '.join(saw.review)}]")
    return "{" + ", ".join(parts) + "}"


def _scalar(text: str) -> str:
    """On one line, and in quotes only where YAML needs them."""
    style = None if text.isprintable() else '"'
    return yaml.safe_dump([text], allow_unicode=True, width=math.inf, default_style=style)[2:-1]


def _read_back(text: str) -> tuple[Decision, ...]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, OVERRIDES)
        path.write_bytes(text.encode())
        return read_entries(path)
