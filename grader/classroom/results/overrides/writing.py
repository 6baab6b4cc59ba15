"""Changing overrides.yaml line by line, so that comments and layout survive and git sees a small change."""

import math
import re
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import yaml

from grader.base.errors import InputError
from grader.base.values.grade import Seen
from grader.classroom.results.overrides.decisions import OVERRIDES, Decision, name_key, read_decisions
from grader.classroom.results.overrides.lines import brought_back, depth, entry_span, is_content, read_lines, tagged

_LIST_KEY = re.compile(r"""(\s*["']?overrides["']?\s*:)\s*(?:\[\s*\])?\s*(#.*)?""")


@dataclass(frozen=True)
class Amendment:
    """One change to the file. A withdrawn decision stays in the file as a comment, under the `remark`."""

    added: Decision | None
    withdrawn: tuple[Decision, ...]
    remark: str


def blank_file() -> str:
    return Path(__file__).with_name("blank.yaml").read_text(encoding="utf-8")


def superseded(own: Sequence[Decision], new: Decision) -> tuple[Decision, ...]:
    """Setting a score starts afresh. The same adjustment for the same reason is not made twice."""
    if new.change.sets:
        return tuple(own)
    return tuple(decision for decision in own if (decision.change, decision.reason) == (new.change, new.reason))


def edited(path: Path, decisions: Sequence[Decision], *edits: Amendment) -> tuple[str, tuple[Decision, ...]]:
    """The file's new text, and the decisions in it. `decisions` are those that it holds now.

    The lines are changed in place, and then read back, to be sure that they hold just the decisions that are wanted.
    """
    lines = read_lines(path) if path.exists() else []
    end = "\r\n" if lines and b"\r\n" in path.read_bytes() else "\n"
    if not any(map(is_content, lines)):
        lines = [line for line in lines if line] + blank_file().splitlines()
    additions = _additions(decisions, edits)
    remarks = {id(gone): edit.remark for edit in edits for gone in edit.withdrawn}
    wanted = list(additions.get(0, ()))
    for position, decision in enumerate(decisions, 1):
        if id(decision) not in remarks:
            wanted.append(decision)
        wanted += additions.get(position, ())
    with suppress(InputError, StopIteration):
        text = end.join(_spliced(lines, decisions, additions, remarks)) + end
        if _read_back(text) == tuple(wanted):
            return text, tuple(wanted)
    # A layout that cannot be edited by lines, such as JSON, is written afresh below a copy of itself.
    lines = [*map(_commented, lines), f"# {edits[0].remark}", *blank_file().splitlines()]
    return end.join([*lines, *(line for decision in wanted for line in _spelled(decision, "  "))]) + end, tuple(wanted)


def _additions(decisions: Sequence[Decision], edits: Sequence[Amendment]) -> dict[int, list[Decision]]:
    """The added decisions, by how many of the present ones come before them."""
    keys = [name_key(decision.student) for decision in decisions]
    added = [edit.added for edit in edits if edit.added]
    additions: dict[int, list[Decision]] = {}
    for decision in sorted(added, key=lambda decision: name_key(decision.student).casefold()):
        additions.setdefault(_position(keys, name_key(decision.student)), []).append(decision)
    return additions


def _position(keys: list[str], key: str) -> int:
    """After the student's own decisions, or else in order of name, where two people's additions seldom meet."""
    if key in keys:
        return len(keys) - keys[::-1].index(key)
    return next((at for at, other in enumerate(keys) if other.casefold() > key.casefold()), len(keys))


def _spliced(
    lines: list[str], decisions: Sequence[Decision], additions: dict[int, list[Decision]], remarks: dict[int, str]
) -> list[str]:
    """The lines with the additions, and the withdrawn decisions made comments. `remarks` has those, by their `id`."""
    lines = list(lines)
    top, key = _list_key(lines)
    is_an_empty_list = "[" in key[0].partition("#")[0]
    if is_an_empty_list:
        lines[top] = f"{key[1]} {key[2] or ''}".rstrip()
    spans = [entry_span(lines, decision.place.line - 1) for decision in decisions]
    indent = " " * (depth(lines[spans[0].start]) if spans else depth(lines[top]) + 2)
    for span in brought_back(lines):
        lines[span.start : span.stop] = [_commented(lines[at], indent) for at in span]
    inserted: dict[int, list[str]] = {}
    for position, added in additions.items():
        below = spans[position - 1].stop if position else top + 1
        inserted[below] = [line for decision in added for line in ("", *_spelled(decision, indent))]
    for decision, span in zip(decisions, spans, strict=True):
        if id(decision) in remarks:
            inserted.setdefault(span.start, []).append(f"{indent}# {remarks[id(decision)]}")
            lines[span.start : span.stop] = (_commented(lines[at], indent) for at in span)
    # From the bottom up, so that no insertion moves the place of the next.
    for at in sorted(inserted, reverse=True):
        lines[at:at] = inserted[at]
    return lines


def _list_key(lines: list[str]) -> tuple[int, re.Match[str]]:
    """The line "overrides:", and its index. Raises StopIteration if that key has no line to itself."""
    matches = enumerate(map(_LIST_KEY.fullmatch, lines))
    return next((at, found) for at, found in matches if found)


def _commented(line: str, indent: str = "") -> str:
    return f"{indent}# {line.removeprefix(indent)}".rstrip()


def _spelled(decision: Decision, indent: str) -> list[str]:
    score = str(decision.change)
    if decision.change.action in ("add", "take off"):
        score = f'"{score}"'  # Other YAML tools would save an unquoted +5 as 5.
    fields = {"score": score, "reason": _scalar(decision.reason), "author": _scalar(decision.author)}
    if decision.extra_credit:
        fields["extra_credit"] = "true"
    if decision.date:
        fields["date"] = _scalar(decision.date)
    if decision.saw:
        fields["saw"] = _spelled_seen(decision.saw)
    first_line = f"{indent}- student: {_scalar(decision.student)}"
    return tagged([first_line, *(f"{indent}  {name}: {value}" for name, value in fields.items())])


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
        return read_decisions(path)
