"""The draft of an imported assignment, and its text as an assignment file."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from unicodedata import normalize

from grader.base.keys import flow_yaml
from grader.base.text import one_line, shorten

_PATIENT_SECONDS = 30


class NotCarriedOver(Exception):
    """Something in the old course has no counterpart here. The message says why, to follow the word "since"."""


@dataclass
class DraftGroup:
    """One group of the draft.

    `keys` hold YAML, and a list among them has an item on each line.

    Of several models with its program's name, it takes the one that is nearest to the path `near`. `first_input` has
    the keys of an input on which its program is run, if there is one.
    """

    title: str
    program: str
    points: float | None = None
    keys: dict[str, str | list[str]] = field(default_factory=dict)
    near: str = ""
    first_input: dict[str, str] | None = None


@dataclass
class Draft:
    """An assignment as it is gathered from an old course.

    `copies` maps a path in the assignment's folder to one in the old course, and `written` maps one to its text.

    Points that no group can give are kept in the `rubric`, so the total stays the course's. Where programs
    `had_minutes` to run, a right but slow one passed, so the limit is far above the usual.
    """

    origin: str
    had_minutes: bool = True
    groups: list[DraftGroup] = field(default_factory=list)
    copies: dict[str, str] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    provided: list[str] = field(default_factory=list)
    libraries: dict[str, list[str]] = field(default_factory=dict)
    rubric: list[tuple[str, float]] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    @property
    def programs(self) -> list[str]:
        return list(dict.fromkeys(group.program for group in self.groups if group.program))

    def copy(self, paths: Iterable[str]) -> None:
        self.copies |= {path: path for path in paths}

    def leave_out(self, sentence: str) -> None:
        """Notes something that is not carried over. The sentence follows the words "Not carried over:"."""
        sentence = shorten(one_line(" ".join(sentence.split())), 500)
        if sentence not in self.left_out:
            self.left_out.append(sentence)

    def text(self, title: str, models: Sequence[str]) -> str:
        lines = ["# yaml-language-server: $schema=../assignment.schema.json", f"# From {one_line(self.origin)}."]
        for sentence in self.left_out:
            lines += textwrap.wrap(
                f"Not carried over: {sentence}",
                118,
                initial_indent="# ",
                subsequent_indent="#   ",
                break_on_hyphens=False,
            )
        lines += ["format: 1", f"title: {flow_yaml.quoted(title)}"]
        if len(self.programs) == 1:
            lines.append(f"program: {flow_yaml.quoted(self.programs[0])}")
        lines += _entry("model", texts(models), "") + _entry("provided", texts(self.provided), "")
        if any(self.libraries.values()):
            lines.append("libraries:")
            lines += (line for name, own in self.libraries.items() for line in _entry(name, texts(own), "  "))
        if self.had_minutes:
            lines += ["# The old limit was minutes. Lower this one if you can: a program that hangs takes all of it."]
            lines += [f"limits: {{cpu: {_PATIENT_SECONDS}s, budget: {4 * _PATIENT_SECONDS}s}}"]
        lines += ["cases:", *self._groups()]
        items = ({"title": flow_yaml.quoted(title), "points": f"{points:g}"} for title, points in self.rubric)
        lines += _entry("rubric", list(map(flow_yaml.mapping, items)), "")
        return "\n".join(lines) + "\n"

    def _groups(self) -> Iterator[str]:
        for name, group in zip(_distinct(group.title for group in self.groups), self.groups, strict=True):
            yield f"  {name}:"
            if group.title != name:
                yield f"    title: {flow_yaml.quoted(group.title)}"
            if group.program and len(self.programs) > 1:
                yield f"    program: {flow_yaml.quoted(group.program)}"
            if group.points is not None:
                yield f"    points: {round(group.points, 6):.10g}"
            for key, value in group.keys.items():
                yield from _entry(key, value, "    ")


def texts(items: Iterable[str]) -> list[str]:
    """The items as quoted YAML, each once."""
    return [flow_yaml.quoted(item) for item in dict.fromkeys(items)]


def _entry(key: str, value: str | list[str], indent: str) -> list[str]:
    if isinstance(value, str):
        return [f"{indent}{key}: {value}"]
    if len(value) == 1 and not value[0].startswith("{"):
        return [f"{indent}{key}: {value[0]}"]
    return [f"{indent}{key}:", *(f"{indent}  - {item}" for item in value)] if value else []


def _distinct(titles: Iterable[str]) -> list[str]:
    """A short and distinct name for each group, from its title. A case is replayed by that name."""
    names: list[str] = []
    for title in titles:
        name = base = "-".join(re.findall(r"[^\W_]+", normalize("NFC", title).lower()))[:40].strip("-") or "test"
        count = 1
        while name in names:
            count += 1
            name = f"{base}-{count}"
        names.append(name)
    return names
