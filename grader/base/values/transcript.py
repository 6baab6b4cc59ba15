"""The record of one run of a program: what it printed, read and returned, and how it ended."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from grader.base.text import plain, shorten
from grader.base.values.case import Argument

Stream = Literal["out", "err", "typed", "end"]
"""The kind of an event. An "end" has no text, and marks where the program first met the end of its input."""
Limit = Literal["cpu", "wall", "memory", "output", "disk", "processes"]
Ending = Literal["exited", "crashed", "wants-input", "stopped"]


@dataclass(frozen=True)
class Event:
    """One piece of a run's dialogue: text that the program printed, or an answer that was typed."""

    stream: Stream
    text: str


# An abridged transcript keeps so many events or returned values, and so many files.
_MOST_KEPT, _MOST_FILES_KEPT = 100, 10
# Each text in it may be long if there are only few.
_SHORT_TEXT, _LONG_TEXT, _FEW_EVENTS = 1_000, 12_000, 20
_END = Event("end", "")
_PAUSE = r"(?i)\W*(?:press|hit) \W?(?:enter|return|any key)\W? to (?:exit|quit|close|end|finish)[^,]*"


@dataclass(frozen=True)
class Crash:
    """An uncaught exception or a fatal signal, with the innermost line of the student's own code."""

    kind: str
    message: str = ""
    file: str = ""
    line: int = 0
    in_constructor: bool = False
    """Whether it came while the object that the case's calls go to was being made."""


@dataclass(frozen=True)
class StopPoint:
    """Where a program was stopped: a loop's first line, a recursive call, or else just the line that it was on."""

    kind: Literal["loop", "recursion", "line"]
    file: str
    line: int


@dataclass(frozen=True)
class Transcript:
    """The record of one run. `events` holds the dialogue as it happened, and the text properties drop colour codes.

    `limit` names the limit that stopped the run, and `returned` holds the result of each call.

    Only a fresh process that passes its limit of time or output is asked where it was `stopped_at`.
    """

    events: tuple[Event, ...] = ()
    ending: Ending = "exited"
    status: int | None = None
    crash: Crash | None = None
    limit: Limit | None = None
    returned: tuple[Any, ...] = ()
    stopped_at: StopPoint | None = field(default=None, compare=False)
    arguments: tuple[Argument, ...] = ()
    """The arguments that a call changed or that hold an object, if the input `shows_arguments`."""
    printed_by_call: tuple[int, ...] = field(default=(), compare=False)
    """How many bytes had been printed when each call returned. Empty if there were none, or if they were abridged."""
    files: Mapping[str, str] | None = None
    """The texts of the files that it made or changed, by name. They are read only where the input has `writes`."""

    @property
    def answers(self) -> tuple[str, ...]:
        """The answers that the program read."""
        return tuple(event.text for event in self.events if event.stream == "typed")

    @cached_property
    def output(self) -> str:
        """Standard output, with a line break where an answer was typed."""
        return _join(self.events, "out")

    @cached_property
    def errors(self) -> str:
        """Standard error, without the report of an uncaught exception."""
        return _join(self.events, "err")

    @cached_property
    def reply(self) -> "Transcript":
        """The part that follows the last answer that the program read, without a prompt that the input's end met."""
        answers = [i for i, event in enumerate(self.events) if event.stream == "typed"]
        if not answers:
            return self
        events = self.events[answers[-1] + 1 :]
        if _END in events:
            end = events.index(_END)
            first_prompt = _last_line(_join(self.events[: answers[0]], "out"))
            events = (*_without_prompt(events[:end], first_prompt), *events[end:])
        return replace(self, events=events)

    @property
    def met_end(self) -> bool:
        """Whether the program read to the end of its input."""
        return _END in self.events

    @property
    def asks_for_more(self) -> bool:
        """Whether it read past the last answer, other than to keep its window open: "Press Enter to exit"."""
        if self.ending != "wants-input":
            return False
        return not re.fullmatch(_PAUSE, _last_line(self.reply.output.rstrip()))

    def abridged(self) -> "Transcript":
        """A copy with long output and files cut in the middle, for keeping as evidence."""
        if not self.files:
            return self._with_short_output()
        files = {name: shorten(text, _SHORT_TEXT) for name, text in list(self.files.items())[:_MOST_FILES_KEPT]}
        return replace(self._with_short_output(), files=files)

    def _with_short_output(self) -> "Transcript":
        events = self.events
        if len(events) > _MOST_KEPT:
            events = (*events[: _MOST_KEPT // 2], Event("out", "[...]"), *events[-_MOST_KEPT // 2 :])
        longest = _SHORT_TEXT if self.limit or len(events) > _FEW_EVENTS else _LONG_TEXT
        events = tuple(Event(event.stream, shorten(event.text, longest)) for event in events)
        returned = tuple(_short_value(value, longest) for value in self.returned[:_MOST_KEPT])
        printed = self.printed_by_call[:_MOST_KEPT] if events == self.events else ()
        return replace(self, events=events, returned=returned, arguments=(), printed_by_call=printed)


def _short_value(value: Any, longest: int) -> Any:
    return value if len(repr(value)) <= longest else shorten(repr(value), longest)


def _last_line(text: str) -> str:
    return text.rstrip("\n").rpartition("\n")[2]


def _without_prompt(events: tuple[Event, ...], prompt: str) -> tuple[Event, ...]:
    """The events without a last line that repeats the prompt, as "Number 4: " repeats "Number 1: "."""
    if not events or events[-1].stream != "out" or not any(map(str.isalpha, prompt)):
        return events
    earlier, line_break, last = events[-1].text.rstrip("\n").rpartition("\n")
    same_words = re.sub(r"\d+", "", plain(last)) == re.sub(r"\d+", "", prompt)
    # "Balance: 0" and then "Balance: 15" are results, since their numbers come last.
    if not same_words or last.rstrip()[-1:].isdigit():
        return events
    return (*events[:-1], Event("out", earlier + line_break))


def _join(events: tuple[Event, ...], stream: Stream) -> str:
    return plain("".join(e.text if e.stream == stream else "\n" for e in events if e.stream in (stream, "typed")))
