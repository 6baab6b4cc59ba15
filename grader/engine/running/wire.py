"""What the grader and the launchers say to each other.

A launcher's report is a one-letter tag and some text:

    b  the launcher has begun          r  the program is about to read (terminal lane)
    o  standard output                 e  standard error          t  an answer was read
    v  a call returned this JSON       c  an uncaught exception: class, file, line and message, parted by NUL
    x  the program exited              w  it wants more input
    l  it passed the output limit      m  it ran out of memory
    k  before "c": the exception comes from making the object that the calls go to
    a  before "v", an argument as the call left it: its position, "changed" or "same", and its JSON, parted by spaces.
       The constructor's arguments have the positions -1, -2 and so on
    f  a file in the working folder at the end: its name, NUL and its content (warm lane)
    z  it met the end of its input, for the first time
    s  where the program is, when the grader asks before stopping it: see locating.py (terminal lane)

That JSON is a value in the wire form of `grader.base.values.call_values`.

The terminal lane's launcher gets a mark for its reports, then "terminal" and the arguments, or else "pipes". On pipes
the arguments are the first frame on standard input. Where that is a file with the whole input, the launcher gets "file"
and the arguments' frames in hexadecimal.

A program that may use chance has the variable GRADER_SEED. In the warm lane, each request brings its own seed.

Reports come from the student's process, so they are believed only about that process. None of them is a verdict.
"""

import signal
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from grader.base.values.call_values import from_wire
from grader.base.values.case import Argument, Input
from grader.base.values.transcript import Crash, Ending, Event, Limit, Stream, Transcript
from grader.base.values.written import written
from grader.engine.kinds.registry import kind_of

READS_AT_THE_END = 1000
"""A program that meets the end of its input this often, and reads yet again, is taken to want more input."""

SEED_VARIABLE = "GRADER_SEED"

_STREAMS: dict[bytes, Stream] = {b"o": "out", b"e": "err", b"t": "typed"}
_LIMITS: dict[bytes, Limit] = {b"l": "output", b"m": "memory"}


def arguments(input: Input) -> list[str]:
    """What the launcher is given for this input: the program's command line, or the calls to make."""
    return kind_of(input).arguments(input)


class Recorder:
    """Gathers reports into a transcript."""

    def __init__(self) -> None:
        self._events: list[tuple[Stream, bytearray]] = []
        self._returned: list[Any] = []
        self._arguments: list[Argument] = []
        self._printed, self._printed_by_call = 0, list[int]()
        self._crash: Crash | None = None
        self._constructor_threw = False
        self._decoded: list[Event] = []
        self.files: dict[bytes, bytes] = {}
        self.wants_input = self.met_end = False
        self.status: int | None = None
        self.limit: Limit | None = None

    def take(self, tag: bytes, data: bytes) -> None:
        if tag in _STREAMS:
            self._add_text(_STREAMS[tag], data)
        elif tag == b"z" and not self.met_end:
            self.met_end = True
            self._events.append(("end", bytearray()))
        elif tag == b"x" and data.isdigit():
            self.status = int(data[:3])
        elif tag == b"v":
            self._returned.append(from_wire(data.decode(errors="replace")))
            self._printed_by_call.append(self._printed)
        elif tag == b"a":
            self._add_argument(data.decode(errors="replace"))
        elif tag == b"c" and not self._crash:
            kind, file, line, message = (*data.decode(errors="replace").split("\0", 3), "", "", "")[:4]
            number = int(line[:9]) if line.isdecimal() else 0
            self._crash = Crash(kind[:200], message[:1000], file[:500], number, self._constructor_threw)
            self.limit = self.limit or ("memory" if kind == "MemoryError" else None)
        elif tag == b"k":
            self._constructor_threw = True
        elif tag == b"f":
            name, _, content = data.partition(b"\0")
            self.files[name] = content
        elif tag == b"w":
            self.wants_input = True
        elif tag in _LIMITS:
            self.limit = self.limit or _LIMITS[tag]

    def _add_argument(self, report: str) -> None:
        position, state, value = (*report.split(" ", 2), "", "")[:3]
        if position.removeprefix("-").isdecimal():
            call = len(self._returned)
            self._arguments.append(Argument(call, int(position[:9]), from_wire(value), changed=state == "changed"))

    def _add_text(self, stream: Stream, data: bytes) -> None:
        """Each answer is an event, even an empty one. Output runs on until something else happens."""
        self._printed += len(data)
        if stream == "typed":
            self._events.append((stream, bytearray(data)))
        elif self._events and self._events[-1][0] == stream:
            self._events[-1][1].extend(data)
        elif data:
            self._events.append((stream, bytearray(data)))

    def _ending(self, crash: Crash | None) -> Ending:
        if self.limit:
            return "stopped"
        if crash:
            return "crashed"
        return "wants-input" if self.wants_input else "exited"

    def with_files(self, input: Input, beside: Mapping[str, bytes]) -> Transcript:
        """The transcript, with the written files if they are asked for. `beside` lay there with the input's own."""
        if not input.writes:
            return self.transcript()
        given = {**beside, **{name: text.encode() for name, text in input.files.items()}}
        left = {name.decode(errors="replace"): content for name, content in self.files.items()}
        return replace(self.transcript(), files=written(left, given, input.writes))

    def _events_so_far(self) -> tuple[Event, ...]:
        """A player asks at every turn, so only what is new is decoded. The last event may have grown."""
        known = max(0, len(self._decoded) - 1)
        self._decoded[known:] = (Event(stream, data.decode(errors="replace")) for stream, data in self._events[known:])
        return tuple(self._decoded)

    def transcript(self) -> Transcript:
        crash = self._crash
        if not crash and self.status is not None and self.status < 0:
            crash = Crash(f"signal {-self.status}", signal.strsignal(-self.status) or "")
        events = self._events_so_far()
        return Transcript(
            events,
            self._ending(crash),
            self.status,
            crash,
            self.limit,
            tuple(self._returned),
            arguments=tuple(self._arguments),
            printed_by_call=tuple(self._printed_by_call) if self._printed else (),
        )
