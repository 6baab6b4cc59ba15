"""What the languages' mutators share: the kinds of edit, and collecting them for one file.

A mutator walks its parse tree and tells an `Editor` what each stretch of the text could become. Edits are made in the
text, so every other line stays as it was written.
"""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum, auto
from itertools import accumulate
from typing import NamedTuple

from grader.base.text import one_line
from grader.base.values.edit import Edit
from grader.base.values.submission import Source

_LONGEST_QUOTE = 40
_MOST_EDITS = 20_000
_MOST_OTHERS = 8


class EditKind(IntEnum):
    """The kinds of edit, the commonest mistakes first. An audit makes those before `RARE`, and a repair tries all."""

    COMPARISON = auto()
    OPERATOR = auto()
    BOUND = auto()
    CONSTANT = auto()
    CONDITION = auto()
    NAME = auto()
    STATEMENT = auto()
    RARE = auto()
    OTHER_NAME = auto()
    OTHER_CONSTANT = auto()


class Span(NamedTuple):
    """A stretch of a file, in bytes of UTF-8, as both parsers count."""

    start: int
    end: int


Rivals = Mapping[str, tuple[str, str]]
"""For an operator, the ones that it is often mistaken for, and the others. Each text lists them with spaces between."""

COMPARISONS: Rivals = {
    "<": ("<= >", ">= == !="),
    "<=": ("< ==", ">= > !="),
    ">": (">= <", "<= == !="),
    ">=": ("> ==", "<= < !="),
    "==": ("!=", "<= >= < >"),
    "!=": ("==", "< >"),
}
ARITHMETIC: Rivals = {
    "+": ("-", "*"),
    "-": ("+", "* /"),
    "*": ("+", "/ -"),
    "/": ("*", "% -"),
    "%": ("/", "*"),
    "&": ("|", "^"),
    "|": ("&", "^"),
    "^": ("&", "|"),
    "<<": (">>", ""),
    ">>": ("<<", ""),
}


class Editor:
    def __init__(self, source: Source) -> None:
        self._path, self.code = source.path, source.text.encode()
        self.line_starts = [0, *accumulate(map(len, self.code.splitlines(keepends=True)))]
        self._found: dict[tuple[Span, str], tuple[EditKind, Edit]] = {}
        self._numbers: list[tuple[Span, str]] = []

    def text(self, span: Span) -> str:
        return self.code[span.start : span.end].decode()

    def replace(self, kind: EditKind, span: Span, text: str, change: str = "") -> None:
        if len(self._found) >= _MOST_EDITS:
            return
        old = self.text(span)
        if text == old:
            return
        line = bisect_right(self.line_starts, span.start)
        edit = Edit(self._path, line, change or f"{_brief(old)} to {_brief(text)}", span.start, span.end, text)
        earlier = self._found.get((span, text))
        if not earlier or kind < earlier[0]:
            self._found[span, text] = kind, edit

    def operator(self, kind: EditKind, span: Span, rivals: Rivals) -> None:
        often, seldom = rivals.get(self.text(span), ("", ""))
        for other in often.split():
            self.replace(kind, span, other)
        for other in seldom.split():
            self.replace(EditKind.RARE, span, other)

    def number(self, span: Span, value: float, suffix: str = "") -> None:
        """Makes a number one more and one less. `suffix` gives a literal its type, as Java's L does."""
        for other in (value + 1, value - 1):
            literal = f"{round(other, 12)!r}{suffix}"
            # Without its brackets, -1 after a minus sign would make "--".
            after_a_sign = other < 0 and self.code[span.start - 1 : span.start] == b"-"
            self.replace(EditKind.CONSTANT, span, f"({literal})" if after_a_sign else literal)
        self._numbers.append((span, self.text(span)))

    def off_by_one(self, kind: EditKind, span: Span) -> None:
        for step in ("+ 1", "- 1"):
            self.replace(kind, span, f"{self.text(span)} {step}")

    def name(self, span: Span, others: Sequence[str]) -> None:
        """Replaces a variable with each of the `others`, of which the likeliest is first."""
        for position, other in enumerate(others[:_MOST_OTHERS]):
            self.replace(EditKind.OTHER_NAME if position else EditKind.NAME, span, other)

    def swap(self, kind: EditKind, first: Span, second: Span) -> None:
        one, between, other = self.text(first), self.text(Span(first.end, second.start)), self.text(second)
        self.replace(
            kind, Span(first.start, second.end), other + between + one, f"swap {_brief(one)} and {_brief(other)}"
        )

    def drop(self, span: Span, filler: str) -> None:
        """Replaces a statement with the `filler`, the language's statement that does nothing."""
        self.replace(EditKind.STATEMENT, span, filler, f"drop {_brief(self.text(span))}")

    def edits(self) -> list[tuple[EditKind, Edit]]:
        """All the edits, in the order of the text. Each number may also become 0, 1, or another that the file holds."""
        literals = list(dict.fromkeys(["0", "1", *(literal for _, literal in self._numbers)]))
        for span, _ in self._numbers:
            for literal in literals[:_MOST_OTHERS]:
                self.replace(EditKind.OTHER_CONSTANT, span, literal)
        return sorted(self._found.values(), key=lambda found: found[1].start)


def is_constant(left: str, sign: str, right: str) -> bool:
    """Whether an operation gives the same whatever its variables hold. The operands are texts without spaces."""
    if left == right:
        return sign in ("-", "/", "//", "%", "^", *COMPARISONS)
    return (sign, right) in (("*", "0"), ("%", "1")) or (left, sign) in (("0", "*"), ("0", "/"), ("0", "//"))


def nearest_first(name: str, declared: Iterable[str]) -> list[str]:
    """The other names, by how close to this one they are declared: `row` is mistaken for the `column` beside it."""
    names = list(declared)
    place = names.index(name)
    by_distance = sorted(range(len(names)), key=lambda other: abs(other - place))
    return [names[other] for other in by_distance[1:]]


def _brief(code: str) -> str:
    words = one_line(" ".join(code[: 4 * _LONGEST_QUOTE].split()))
    if len(words) <= _LONGEST_QUOTE:
        return words
    return f"{words[: _LONGEST_QUOTE // 2]}...{' '.join(code[-_LONGEST_QUOTE // 2 :].split())}"
