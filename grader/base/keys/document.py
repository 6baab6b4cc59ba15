"""Parsing YAML as people type it, into values that know their lines.

Every scalar stays the text that was typed, so `no` is not false and `007` is not 7 until a field's type says so. The
format's traps, such as a repeated key, are refused with advice.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml

from grader.base.errors import InputError
from grader.base.keys.files import Unreadable, read_text, shown
from grader.base.text import byte_size, one_line, shorten, unix_lines
from grader.base.values.limits import MB

MOST_BYTES = 1 * MB
MOST_DEPTH = 30
MOST_VALUES = 200_000
MOST_EXPANDED_BYTES = 16 * MB

_QUOTE_IT = "Put the whole value in straight quotes."
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200b\u202f\u3000\ufeff]")
_CUT_BY_HASH = re.compile(r" #[^\s#]")
_YAML_LINE_END = re.compile("[\n\x85\u2028\u2029]")


class Text(str):
    """A YAML scalar, as it was typed. For an unquoted one, `rest` is what follows it on its line."""

    line: int = 1
    quoted: bool = False
    rest: str = ""

    @property
    def cut_by_hash(self) -> bool:
        """Whether YAML took a part of the value for a comment, as it keeps only `Lab` of `Lab #3`."""
        return bool(_CUT_BY_HASH.match(self.rest))


class Items(list[Any]):
    """A YAML list, with the line on which it begins."""

    line: int = 1


class Entries(dict[Text, Any]):
    """A YAML mapping, with the line on which it begins."""

    line: int = 1


_Node = TypeVar("_Node", Text, Items, Entries)
Steps = tuple[str | int, ...]
"""The keys and indexes that lead to a value, from the top of its document."""


def on_line(line: int, value: _Node) -> _Node:
    """Gives a line to a value that the file only implies, as if it had been typed there."""
    value.line = line
    return value


@dataclass(frozen=True)
class Place:
    """A line of a file, to blame for a fault."""

    path: Path
    line: int

    def __str__(self) -> str:
        return f"{shown(self.path)}:{self.line}"

    def fault(self, message: str) -> InputError:
        return InputError(f"{self}: {message}")


@dataclass(frozen=True)
class Document:
    """A parsed YAML file, or a part of one. `data` is made of `Text`, `Items` and `Entries`."""

    path: Path
    data: Any

    def place(self, *steps: str | int) -> Place:
        """Where the value under these keys and indexes stands, or the nearest one above it that exists."""
        value, line = self.data, self.data.line
        for step in steps:
            if isinstance(value, dict) and step in value:
                value, line = value[step], next(key.line for key in value if key == step)
            elif isinstance(value, list) and isinstance(step, int) and step < len(value):
                value, line = value[step], value[step].line
        return Place(self.path, line)


def quote(text: str) -> str:
    """The text in double quotes for a message, on one line and cut if it is long."""
    return f'"{shorten(one_line(text), 120)}"'


def is_blank(value: object) -> bool:
    """Whether the value is missing, as after a key or a dash with nothing behind it."""
    return isinstance(value, Text) and not value and not value.quoted


def read_document(path: Path, *, quickly: bool = False) -> Document:
    """Parses a YAML file, or raises InputError with the line at fault.

    With `quickly`, libyaml is tried first. The words for a fault always come from PyYAML's own parser.
    """
    try:
        text = unix_lines(read_text(path, MOST_BYTES))
    except Unreadable as error:
        raise Place(path, 1).fault(str(error)) from None
    lines = _YAML_LINE_END.split(text)
    # The two differ on where a tab may stand.
    if quickly and yaml.__with_libyaml__ and "\t" not in text:
        with suppress(yaml.YAMLError):
            return Document(path, _Builder(path, lines, yaml.parse(text, yaml.CSafeLoader)).build())
    try:
        return Document(path, _Builder(path, lines, yaml.parse(text, yaml.SafeLoader)).build())
    except yaml.reader.ReaderError as error:
        place = Place(path, text.count("\n", 0, error.position) + 1)
        raise place.fault(f"the control code U+{error.character:04X} may not stand in YAML. Delete it.") from None
    except yaml.MarkedYAMLError as error:
        raise _syntax_fault(path, lines, error) from None


def _syntax_fault(path: Path, lines: list[str], error: yaml.MarkedYAMLError) -> InputError:
    """The parser's error, with a guess at the slip that caused it and how to mend that."""
    problem, context = error.problem or "", error.context or ""
    unclosed = any(word in context for word in ("flow sequence", "flow mapping", "quoted scalar", "simple key"))
    mark = error.context_mark if unclosed else error.problem_mark
    number = min(mark.line if mark else 0, len(lines) - 1)
    line = lines[number]
    nearby = range(max(number - 1, 0), min(number + 2, len(lines)))
    odd = [at for at in nearby if _ODD_SPACE.search(lines[at])]
    if "'\\t'" in problem:
        advice = "YAML takes no tabs here: use spaces."
    elif odd:
        advice = f"Line {odd[0] + 1} holds a non-breaking or invisible space: type it again."
    elif line.startswith("```"):
        advice = "Delete the Markdown fence."
    elif "escape" in problem:
        advice = "A backslash is special in double quotes: use single quotes."
    elif "simple key" in context:
        advice = 'A key needs a colon and a space after it, as in "key: value".'
    elif unclosed and re.search(r"[\[{,\s]#", line):
        advice = f'Close the bracket or quote that opens here. Does a value hold a "#"? {_QUOTE_IT}'
    elif unclosed:
        advice = "Close the bracket or quote that opens here, and quote any value that holds one of , : ? [ ] { }."
    elif "mapping values" in problem:
        advice = f'Check the indentation, and the colon on the line above. Does a value hold ": "? {_QUOTE_IT}'
    else:
        advice = f"Check the indentation. Does a value begin with a sign or a bracket? {_QUOTE_IT}"
    return Place(path, number + 1).fault(f"this is not valid YAML ({one_line(problem)}). {advice}")


class _Builder:
    """Builds values from the parser's events, so that the limits bind before anything large or deep exists.

    An alias shares its anchor's value, but counts as a copy of it: a few lines of aliases can stand for billions of
    values. So each anchor is kept with its value, how many values and bytes that holds, and how deep they go.
    """

    def __init__(self, path: Path, lines: list[str], events: Iterator[Any]) -> None:
        self._path, self._lines, self._events = path, lines, events
        self._anchors: dict[str, tuple[Any, int, int, int]] = {}
        self._values = self._bytes = self._deepest = 0

    def build(self) -> Any:
        documents = (self._value(event, 1) for event in self._events if isinstance(event, yaml.NodeEvent))
        found = [value for value in documents if not is_blank(value)]
        if not found:
            raise self._fault(1, "the file is empty.")
        if found[1:]:
            raise self._fault(found[1].line, 'a second document begins here. Delete the "---" line above it.')
        return found[0]

    def _value(self, event: Any, depth: int) -> Any:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._fault(line, f"*{event.anchor} names no complete &{event.anchor} above it. {_QUOTE_IT}")
            value, values, size, height = self._anchors[event.anchor]
            self._spend(line, values, size, depth + height)
            return value
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise self._fault(line, f'YAML takes a value that begins with "!" for a tag. {_QUOTE_IT}')
        values_before, bytes_before, deepest_before = self._values, self._bytes, self._deepest
        self._deepest = 0
        self._spend(line, 1, len(getattr(event, "value", "")), depth)
        if isinstance(event, yaml.ScalarEvent):
            value = self._text(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = Items(self._children(depth))
            if event.flow_style:
                self._refuse_split_pairs(value)
        else:
            value = self._mapping(self._children(depth))
        value.line = line
        if event.anchor:
            values, size = self._values - values_before, self._bytes - bytes_before
            self._anchors[event.anchor] = (value, values, size, self._deepest - depth)
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _children(self, depth: int) -> Iterator[Any]:
        for event in self._events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield self._value(event, depth + 1)

    def _spend(self, line: int, values: int, size: int, depth: int) -> None:
        """Counts values and bytes towards the limits, and refuses a file that passes one."""
        self._values += values
        self._bytes += size
        self._deepest = max(self._deepest, depth)
        if depth > MOST_DEPTH:
            raise self._fault(line, f"values are nested more than {MOST_DEPTH} deep. Flatten them.")
        if self._values > MOST_VALUES or self._bytes > MOST_EXPANDED_BYTES:
            limit = f"{MOST_VALUES:,} values or {byte_size(MOST_EXPANDED_BYTES)}"
            raise self._fault(line, f"with its aliases written out, the file passes {limit}. Use a generator.")

    def _text(self, event: Any) -> Text:
        text, end = Text(event.value), event.end_mark
        text.quoted = bool(event.style or event.tag)
        if _HALF_A_CHARACTER.search(text):
            raise self._fault(end.line + 1, "an escape from \\uD800 to \\uDFFF is no character. Type the character.")
        if not text.quoted:
            text.rest = self._lines[end.line][end.column : end.column + 40] if end.line < len(self._lines) else ""
        return text

    def _mapping(self, children: Iterator[Any]) -> Entries:
        mapping, merged = Entries(), Entries()
        for key in children:
            value = next(children)
            if not isinstance(key, Text):
                raise self._fault(key.line, f"a key must be text, not a list or a mapping. {_QUOTE_IT}")
            if key in mapping:
                first = next(other.line for other in mapping if other == key)
                raise self._fault(key.line, f"the key {quote(key)} is already on line {first}. Keep one of them.")
            if key == "<<" and not key.quoted:
                for source in reversed(value) if isinstance(value, list) else [value]:
                    if not isinstance(source, dict):
                        raise self._fault(key.line, '"<<" merges mappings, and this is not one.')
                    merged.update(source)
            else:
                mapping[key] = value
        mapping.update({key: value for key, value in merged.items() if key not in mapping})
        return mapping

    def _refuse_split_pairs(self, items: list[Any]) -> None:
        """Refuses a list such as `[(2,1)]`, which to YAML is the two items "(2" and "1)"."""
        opened = None
        for index, item in enumerate(items):
            if not isinstance(item, Text) or item.quoted:
                opened = None
            elif opened is None and item.count("(") > item.count(")") and item != "(":
                opened = index
            elif opened is not None and item.count(")") > item.count("("):
                meant = quote(",".join(items[opened : index + 1]))
                raise self._fault(item.line, f"YAML splits {meant} at its comma. Put it in quotes, as here.")

    def _fault(self, line: int, message: str) -> InputError:
        return Place(self._path, line).fault(message)
