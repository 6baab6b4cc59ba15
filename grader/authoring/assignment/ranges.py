"""The ranges, choices and repetitions that may stand for a value under `generate`."""

import re
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from grader.authoring.assignment.arrangements import Arrangement
from grader.authoring.assignment.spaces import Combination, OneOf, Progression, Repetition, Space, Stretch, only
from grader.base.errors import suggest
from grader.base.keys.document import Document, Entries, Items, Place, Text, on_line, quote
from grader.base.keys.field_types import Data, Name, Switch
from grader.base.keys.validation import Section, validate
from grader.base.values.notation import FORMS
from grader.engine.kinds.kind_keys import key_readers

Context = Literal["case", "steps", "words", "value"]
"""Where a value stands. Among steps and words, a list within a list is several in a row, and no value of its own."""

CONTEXTS: dict[str, Context] = {
    "files": "steps",
    "writes": "steps",
    "send": "words",
    **{key: "steps" for reader in key_readers() for key in reader.step_keys},
    **{key: "words" for reader in key_readers() for key in reader.word_keys},
}
"""The context of what stands under each key of an example. Under any other key it is "value"."""
_BOUND = r"[-+]?[0-9]{1,18}(?:\.[0-9]{1,12})?"
_SHORT_RANGE = re.compile(rf"({_BOUND}|[A-Za-z]) ?\.\. ?({_BOUND}|[A-Za-z])")
_LOOKS_LIKE_RANGE = re.compile(r"-?[0-9][0-9.,_e]* ?(?:\.\.+|\u2026| to ) ?-?[0-9][0-9.,_e]*")
_MOST_TIMES = 10_000


class RangeSection(Section):
    start: Name = Field(alias="from", description="The lowest value.")
    to: Name = Field(description="The highest value.")
    step: Name | None = Field(None, description="The distance between two values.")


class ChoiceSection(Section):
    one_of: tuple[Any, ...] = Field(min_length=1, description="One of these.")


class RepeatSection(Section):
    repeat: Any = Field(description="What to give several times in a row.")
    times: Name = Field(description="How often: 3, or 0..5.")
    counted: Switch = Field(False, description="Put their number first.")


class ListSection(Section):
    list_of: Any = Field(description="The items of a list, as an argument of a call.")
    length: Name = Field(description="How many items: 3, or 0..5.")
    sorted: Switch = Field(False, description="Put the items in rising order.")
    distinct: Switch = Field(False, description="No item comes twice.")


class TextSection(Section):
    text_of: Data = Field(description="The characters of a text: a..z, or those given.")
    length: Name = Field(description="How many characters: 3, or 0..5.")


class JoinSection(Section):
    join: tuple[Any, ...] = Field(min_length=1, description="The parts of one text.")
    separator: Data = Field(" ", description="What stands between the parts. By default, a space.")


class RangeReader:
    """Makes a space from an example with ranges in it. Each member is the example with one value for each range.

    So `{answers: [1..2, q]}` has the members `{answers: [1, q]}` and `{answers: [2, q]}`, which are then read as any
    listed example is. Their values keep the lines of the ranges, for messages.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._forms: dict[str, Callable[[Document, Context], Space]] = {
            "from": self._range,
            "one_of": self._choice,
            "repeat": self._repeat,
            "list_of": self._list,
            "text_of": self._text,
            "join": self._join,
        }

    def space(self, value: Any, context: Context) -> Space:
        if isinstance(value, Text):
            return self._scalar(value)
        if isinstance(value, Items):
            parts = [self._in_a_row(item, context) for item in value]
            return Combination(parts, lambda items: [on_line(value.line, Items(items))])
        # A method may be called "repeat" or "join".
        if context in ("case", "steps") and not {"one_of", "times"} & set(value):
            return self._record(value, context)
        if context == "value" and not set(value).isdisjoint(FORMS):
            return self._named_form(value)
        for key, read in self._forms.items():
            if key in value:
                return read(Document(self._path, value), context)
        key = next(iter(value), "")
        known = [*self._forms, *(FORMS if context == "value" else ())]
        raise Place(self._path, value.line).fault(f"unknown kind of range {quote(key)}. {suggest(key, known)}")

    def _named_form(self, value: Entries) -> Space:
        """A tuple, set, map or object with ranges inside. What is wrong with the form shows when a case is read."""

        def content(key: Text, item: Any) -> Space:
            if key == "map" and isinstance(item, Entries) and not _is_a_range(item):
                item = on_line(item.line, Items(on_line(item.line, Items(pair)) for pair in item.items()))
            elif isinstance(item, Entries) and ("repeat" in item or key == "new"):
                item = on_line(item.line, Items([item]))
            return Combination([self.space(item, "value")], lambda stretch: [_sole(stretch, key)])

        parts = [content(key, item) for key, item in value.items()]
        return Combination(parts, lambda items: [on_line(value.line, Entries(zip(value, items, strict=True)))])

    def _in_a_row(self, value: Any, context: Context) -> Space:
        """The space of a value among others. Except in a call's arguments, a list is several values in a row."""
        if isinstance(value, list) and context != "value":
            return Combination([self._in_a_row(item, context) for item in value], list)
        return self.space(value, context)

    def _record(self, value: Entries, context: Context) -> Space:
        """The space of a mapping with fixed keys, such as an example or a step. Each key has its own context."""

        def field(key: Text, item: Any) -> Space:
            inner = CONTEXTS.get(key, "value") if context == "case" or key == "send" else "value"
            if key in ("files", "writes") and isinstance(item, dict):
                return self.space(item, inner)
            if key == "stdin" and not isinstance(item, Text):
                # Its values are lines, of which there may be any number.
                inner = "words"
            takes_a_list = inner == "words" and key != "send"
            lacks_brackets = isinstance(item, Text) and "," in item and not item.quoted
            if takes_a_list and lacks_brackets:
                raise Place(self._path, item.line).fault(f'"{key}" needs a list: "[{item}]".')
            if inner != "value":
                return Combination([self._in_a_row(item, inner)], lambda stretch: [on_line(key.line, Items(stretch))])
            if isinstance(item, Entries) and {"repeat", "list_of"} & set(item):
                item = on_line(item.line, Items([item]))
            return Combination([self.space(item, inner)], lambda stretch: [_sole(stretch, key)])

        parts = [field(key, item) for key, item in value.items()]
        return Combination(parts, lambda items: [on_line(value.line, Entries(zip(value, items, strict=True)))])

    def _scalar(self, text: Text) -> Space:
        place = Place(self._path, text.line)
        if text.quoted:
            return only(text)
        found = _SHORT_RANGE.fullmatch(text)
        if found:
            return _span(found[1], found[2], None, place)
        if _LOOKS_LIKE_RANGE.fullmatch(text):
            raise place.fault(f'{quote(text)} is not a range. Write one such as "1..10", or quote the text.')
        return only(text)

    def _range(self, document: Document, context: Context) -> Space:
        section = validate(document, RangeSection)
        return _span(section.start, section.to, section.step, document.place())

    def _choice(self, document: Document, context: Context) -> Space:
        return OneOf([self._in_a_row(option, context) for option in validate(document, ChoiceSection).one_of])

    def _repeat(self, document: Document, context: Context) -> Space:
        section = validate(document, RepeatSection)

        def build(count: int, values: Stretch) -> Stretch:
            return [on_line(document.data.line, Text(count)), *values] if section.counted else values

        return Repetition(self._in_a_row(section.repeat, context), _times(section.times, document, "times"), build)

    def _list(self, document: Document, context: Context) -> Space:
        section = validate(document, ListSection)
        if context != "value":
            raise document.place().fault('only a call takes a list. For several in a row, use "repeat" and "times".')
        item, times = self.space(section.list_of, "value"), _times(section.length, document, "length")

        def build(values: Stretch) -> Stretch:
            return [on_line(document.data.line, Items(values))]

        if not (section.sorted or section.distinct):
            return Repetition(item, times, lambda _, values: build(values))
        lists = Arrangement(item, times, build, is_sorted=section.sorted, is_distinct=section.distinct)
        if not lists.lengths:
            problem = f"a list of {times[0]:,} distinct items cannot be made of {lists.variety:,}"
            raise document.place("length").fault(f"{problem}. Shorten it, or widen the range.")
        return lists

    def _text(self, document: Document, context: Context) -> Space:
        section, line = validate(document, TextSection), document.data.line
        letters = document.data["text_of"]
        if not letters:
            raise document.place("text_of").fault('there is no character to make a text of. Write some, or "a..z".')
        item = self._scalar(letters)
        if item.size == 1:
            item = OneOf([only(letter) for letter in dict.fromkeys(letters)])
        return Repetition(
            item, _times(section.length, document, "length"), lambda _, stretch: [_quoted("", stretch, line)]
        )

    def _join(self, document: Document, context: Context) -> Space:
        section, line = validate(document, JoinSection), document.data.line
        parts = [self._in_a_row(part, "words") for part in section.join]
        return Combination(parts, lambda stretch: [_quoted(section.separator, stretch, line)])


def _is_a_range(entries: Entries) -> bool:
    """Whether what stands under "map" generates its pairs. Otherwise its keys are the map's own."""
    return any(keys <= set(entries) for keys in ({"list_of", "length"}, {"repeat", "times"}, {"one_of"}))


def _sole(stretch: Stretch, key: Text) -> Any:
    return stretch[0] if len(stretch) == 1 else on_line(key.line, Items(stretch))


def _quoted(separator: str, parts: Stretch, line: int) -> Text:
    text = on_line(line, Text(separator.join(parts)))
    text.quoted = True
    return text


def _span(start: str, stop: str, step: str | None, place: Place) -> Progression:
    is_of_letters = len(start) == 1 and re.fullmatch(r"[a-z]{2}|[A-Z]{2}", start + stop)
    if is_of_letters and step is None:
        span = Progression(range(ord(start), ord(stop) + 1), lambda code: _quoted("", [chr(code)], place.line))
    else:
        span = _numbers([start, stop] if step is None else [start, stop, step], place)
    if not span.numbers:
        raise place.fault(f"the range from {start} to {stop} is empty. Put the lower end first.")
    return span


def _numbers(written: list[str], place: Place) -> Progression:
    """The range for two bounds and perhaps a step. It counts in their finest decimal: 0.5..2 is 5 to 20 tenths."""
    for text in written:
        if not re.fullmatch(_BOUND, text):
            raise place.fault(f"{quote(text)} cannot be in this range. Write numbers such as -5 or 2.50, or a..z.")
    decimals = max(len(text.partition(".")[2]) for text in written)
    first, last, *step = (int(Decimal(text).scaleb(decimals)) for text in written)
    if step and step[0] <= 0:
        raise place.fault("the step must be above 0.")

    def spell(number: int) -> Text:
        return on_line(place.line, Text(f"{Decimal(number).scaleb(-decimals):f}"))

    return Progression(range(first, last + 1, *step), spell)


def _times(text: str, document: Document, key: str) -> range:
    found = re.fullmatch(r"([0-9]{1,9})(?: ?\.\. ?([0-9]{1,9}))?", text)
    if not found or not int(found[1]) <= int(found[2] or found[1]) <= _MOST_TIMES:
        advice = f'Write one such as "3" or "0..5", up to {_MOST_TIMES:,}.'
        raise document.place(key).fault(f"{quote(text)} is not a count or a range of counts. {advice}")
    return range(int(found[1]), int(found[2] or found[1]) + 1)
