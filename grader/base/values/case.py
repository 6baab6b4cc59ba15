"""A case: the `Input` that a program is given, and what is `Wanted` of its run. `Case` joins the two."""

import hashlib
import json
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from grader.base.text import byte_size, shorten
from grader.base.values.call import Call
from grader.base.values.call_values import as_json
from grader.base.values.dialect import PLAIN
from grader.base.values.forms import is_plain

MOST_ANSWER_BYTES = 4000
"""The longest answer that can be typed. A terminal's line holds 4,096 bytes."""
LONG_STDIN = 250_000
"""A whole input with more characters than this always gets a process of its own."""
_STDIN_IN_A_LABEL, _STDIN_IN_EVIDENCE = 60, 4000


class BadInput(ValueError):
    """An input cannot be handed to a program. The caller knows where it came from, and puts that before the message."""


InputMode = Literal["typed", "ended", "file"]
"""How a program gets its answers: typed one by one, typed and then ended whatever the case says, or from a file."""


@dataclass(frozen=True)
class Request:
    """An input that is neither typed nor called, such as a unit test to run. Only its `kind` reads the `details`."""

    kind: str
    label: str
    details: tuple[str, ...] = ()
    language: str = ""
    """The one language whose programs it is for, or empty if it is for all."""


@dataclass(frozen=True, kw_only=True)
class Input:
    """One run's input: typed `answers`, `args` and `files`, or `calls` on an object made from the arguments `new`.

    Where the input `ends`, a read after the last answer meets the end of the file, as after Ctrl-D. Otherwise the run
    is over at that read, and the program "wants more input".

    `stdin` is the whole input at once, in the place of answers, and `stdin_file` the file that it came from. `writes`
    names the files to be judged. A `player` in checker.py answers once the `answers` are used up, and `game` numbers
    the games of its group from 1.
    """

    answers: Sequence[str] = ()
    args: Sequence[str] = ()
    files: Mapping[str, str] = field(default_factory=dict)
    new: Sequence[Any] | None = None
    calls: Sequence[Call] = ()
    ends: bool = False
    shows_arguments: bool = False
    """Whether the run reports what each call leaves of its arguments."""
    request: Request | None = None
    stdin: str | None = None
    stdin_file: str | None = None
    writes: Sequence[str] | None = None
    player: str | None = None
    game: int | None = None

    @property
    def kind(self) -> str:
        """The kind of case, by the name of its package in `grader.engine.kinds`."""
        if self.request:
            return self.request.kind
        return "calls" if self.calls or self.new is not None else "console"

    def suits(self, language: str) -> bool:
        """Whether a program in this language can be run on it."""
        return not self.request or self.request.language in ("", language)

    def key(self) -> str:
        """A text that identifies the input. It is longer for a larger input, but of `stdin` it holds only a hash."""
        return self._key

    @cached_property
    def _key(self) -> str:
        """The key, cached: making the suite, planning the runs and counting the cases each ask for every input's."""
        calls = [[call.method, as_json(call.args)] for call in self.calls]
        parts = [self.answers, self.args, sorted(self.files.items()), as_json(self.new), calls]
        if self.request:
            parts.append(astuple(self.request))
        if self.stdin is not None:
            parts.append([self.stdin_file, hashlib.sha256(self.stdin.encode(errors="replace")).hexdigest()[:24]])
        if self.writes or self.player:
            parts.append([self.writes, self.player, f"{self.game or 0:06}"])
        return json.dumps(parts)

    def seed(self, suite_seed: int) -> int:
        """The seed for the program's random numbers on this input. `writes` has no effect on it."""
        digest = hashlib.sha256(f"{suite_seed}/{replace(self, writes=None).key()}".encode()).digest()
        return int.from_bytes(digest[:7], "big")

    def from_a_file(self) -> "Input":
        """The same input, with its answers given all at once."""
        return replace(self, answers=(), stdin="".join(f"{answer}\n" for answer in self.answers))

    def abridged(self) -> "Input":
        """A copy with a long `stdin` cut in the middle, for keeping as evidence."""
        if self.stdin is None:
            return self
        return replace(self, stdin=shorten(self.stdin, _STDIN_IN_EVIDENCE))

    def describe(self) -> str:
        """The input on one line for a reader, such as "answers 3, 4" or "push(1); pop()"."""
        parts = [self.request.label] if self.request else []
        if self.args:
            parts.append(shlex.join(self.args))
        if self.answers:
            parts.append("answers " + ", ".join(self.answers))
        if self.stdin is not None:
            parts.append(self.stdin_file or _spell_stdin(self.stdin))
        if self.player:
            parts.append(f"game {self.game}")
        if self.new is not None:
            parts.append(_spell(Call("new", self.new)))
        parts += map(_spell, self.calls)
        return "; ".join(parts) or "no input"


def _spell_stdin(text: str) -> str:
    start = json.dumps(text[:_STDIN_IN_A_LABEL].removesuffix("\n"), ensure_ascii=False)
    if len(text) > _STDIN_IN_A_LABEL:
        return f"an input of {byte_size(len(text))} that begins {start}"
    return f"the input {start}"


def _spell(call: Call) -> str:
    if not is_plain(call.args):
        return PLAIN.call(call)
    return f"{call.method}({json.dumps(call.args, ensure_ascii=False)[1:-1]})"


@dataclass(frozen=True)
class Turn:
    """What the model program prints between two answers: its results, and then the prompt for the next answer."""

    results: str
    prompt: str = ""


@dataclass(frozen=True)
class RequiredText:
    """Text that the output must hold. In a dialogue, `turn` is the number of answers that come before it."""

    text: str
    regex: bool = False
    turn: int | None = None

    @property
    def check(self) -> str:
        """The name of the built-in check that looks for it."""
        if self.turn is not None:
            return "dialogue"
        return "matches" if self.regex else "contains"


@dataclass(frozen=True)
class Value:
    """The value that one call must return. `call` is its index among the input's calls."""

    call: int
    value: Any


@dataclass(frozen=True)
class Argument:
    """One argument as a call left it. `call` is that call's index.

    `position` counts the call's own arguments from 0, and the constructor's as -1, -2 and so on.
    """

    call: int
    position: int
    value: Any
    changed: bool


@dataclass(frozen=True)
class ArgumentsAfter:
    """How one call must leave its arguments. One that is not listed must stay as it was.

    `in_correct` says whether the check "correct" asks this too, beside the check "arguments". An object may keep what
    it was made from, so a call may also change the arguments `of_constructor`.
    """

    call: int
    arguments: tuple[Argument, ...]
    in_correct: bool
    of_constructor: bool = False


@dataclass(frozen=True)
class Thrown:
    """The exception that a run must end with. Any of the `kinds` will do. `call` is the index of the call, if any.

    At the first call, `in_constructor` says whether making the object throws it. With no model to tell, either may.
    """

    kinds: tuple[str, ...]
    call: int | None = None
    in_constructor: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Wanted:
    """What the built-in checks ask of a run.

    `output` is the text that the case states, and `turns` what the model program printed. `sought` holds texts that the
    output must contain. `status` is a number, or "nonzero". `files` holds the text of each file that must be written.
    """

    output: str | None = None
    turns: tuple[Turn, ...] = ()
    sought: tuple[RequiredText, ...] = ()
    values: tuple[Value, ...] = ()
    thrown: Thrown | None = None
    status: str | None = None
    files: Mapping[str, str] | None = None
    arguments: tuple[ArgumentsAfter, ...] = ()


@dataclass(frozen=True)
class Case:
    """One input, with what is expected of a run on it. Its `id` is its group's name and its number, as in "small/3".

    `wanted` is for the built-in checks, and `expected` holds the solver's result for the assignment's own. An `example`
    is a case that the assignment file lists.

    The `free` checks are those that a program which does no work passes here, where that earns it points. Where a case
    may pass in part, `free_credit` is the share of it that such a program gets.
    """

    id: str
    label: str
    input: Input
    expected: Any
    example: bool
    wanted: Wanted | None = None
    free: tuple[str, ...] = ()
    weight: int = 1
    """Its share of the group. A group's weights are scaled to whole numbers, so that they add up exactly."""
    free_credit: float = 0
    secrecy: int = 0
    """A level as in `Group.secrecy`. It is above 0 where the course's own file marks the case as hidden."""


@dataclass(frozen=True)
class Effect:
    """Something that the model program does on a case, and that no check judges. `code` says which of three it is.

    The case's input asks for a run that reports it, and its `wanted` holds what the model's run left.
    """

    code: Literal["unjudged-file", "unjudged-argument", "unjudged-chance"]
    case: Case
