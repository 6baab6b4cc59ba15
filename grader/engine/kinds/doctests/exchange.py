"""What the launcher of doctests is asked, and how its answer is judged.

It loads the program, runs the examples, and returns a row for each thing that happened, with the fields of `Row`. The
comparison is doctest's own, and is made here, outside the sandbox.
"""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from grader.base.text import shorten
from grader.base.values import causes
from grader.base.values.case import Input, Request
from grader.base.values.finding import TAMPERING, Finding
from grader.base.values.transcript import Transcript
from grader.engine.kinds.unit_tests.exchange import returned_rows

if TYPE_CHECKING:
    from doctest import Example

_KIND_NAME = "doctests"
_SHAPE: list[type] = [str, str, str, str, int]
_LONGEST_SHOWN, _SHORT, _MOST_EARLIER, _MOST_CELLS = 2000, 160, 8, 3


@dataclass(frozen=True)
class Session:
    """What one case asks: to run each of the `texts` in a copy of the names of the program's `module`.

    If a notebook has otter check the `question`, they are run at that point. Otherwise they are run at the program's
    end.
    """

    module: str
    question: str
    texts: Sequence[str]

    def as_input(self, label: str) -> Input:
        details = (self.module, self.question, *self.texts)
        return Input(request=Request(_KIND_NAME, label, details, "python"), ends=True)

    @staticmethod
    def of(input: Input) -> "Session":
        assert input.request is not None
        module, question, *texts = input.request.details
        return Session(module, question, texts)

    def examples(self) -> "list[list[Example]]":
        """The examples in each text. Raises ValueError where doctest cannot read one."""
        return list(map(_examples_in, self.texts))


@lru_cache(maxsize=4096)
def _examples_in(text: str) -> "list[Example]":
    # doctest brings the debugger and unittest with it, so only an assignment that has doctests imports it.
    import doctest

    return [one for one in doctest.DocTestParser().get_examples(text, "it") if not one.options.get(doctest.SKIP)]


@dataclass(frozen=True)
class Row:
    """One thing that happened in the launcher."""

    what: str
    """One of "example", "load" (the program cannot be loaded), "cell" (one that failed) and "sign" (of tampering)."""
    text: str
    """What the example printed, the cell's number, or the sign's message."""
    exception: str
    """What was raised, as the last line of a traceback has it. It is empty if nothing was."""
    file: str
    line: int

    @property
    def raised(self) -> str:
        where = f" at {self.file}:{self.line}" if self.file else ""
        kind, colon, message = shorten(self.exception.strip(), _LONGEST_SHOWN).partition(":")
        return kind + where + colon + message

    def finding(self, code: str, message: str) -> Finding:
        return Finding(code, message, file=self.file or None, line=self.line or None)


def faults(input: Input, transcript: Transcript) -> tuple[Finding, ...]:
    """The findings for a run: the first wrong example, and then the cells that failed, as one may be its cause."""
    rows = [Row(*row) for row in returned_rows(transcript, _SHAPE)]
    fault = _fault(Session.of(input), rows)
    if not fault or fault.doubt:
        return (fault,) if fault else ()
    cells = [row for row in rows if row.what == "cell"][:_MOST_CELLS]
    return fault, *(row.finding("cell-failed", f"Cell {row.text[:9]} failed with {row.raised}") for row in cells)


def _fault(session: Session, rows: Sequence[Row]) -> Finding | None:
    for row in (row for row in rows if row.what == "load"):
        return row.finding("test-failed", f"The program cannot be loaded: it raises {row.raised}")
    results = iter(row for row in rows if row.what == "example")
    for examples in session.examples():
        for at, example in enumerate(examples):
            result = next(results, None)
            if not result:
                return Finding("test-not-run", "The program exited before the examples came to their end.")
            if not _is_right(example, result):
                lines = [_mismatch(example, result), *_earlier(examples[:at])]
                return result.finding("test-failed", "\n".join(lines))
    signs = (row.finding(TAMPERING, row.text).in_doubt(causes.TAMPERED) for row in rows if row.what == "sign")
    return next(signs, None)


def _is_right(example: "Example", result: Row) -> bool:
    import doctest

    flags = sum(flag for flag, is_on in example.options.items() if is_on)
    check = doctest.OutputChecker().check_output
    if not result.exception:
        return check(example.want, result.text, flags)
    if example.exc_msg is None:
        return False
    names = [
        text.partition("\n")[0].partition(":")[0].rpartition(".")[2] for text in (example.exc_msg, result.exception)
    ]
    by_name_alone = flags & doctest.IGNORE_EXCEPTION_DETAIL and names[0] == names[1]
    return bool(by_name_alone) or check(example.exc_msg, result.exception, flags)


def _mismatch(example: "Example", result: Row) -> str:
    source, due, got = (
        text.removesuffix("\n") for text in (example.source, example.exc_msg or example.want, result.text)
    )
    should = "raise" if example.exc_msg else "give"
    does, got = ("raises", result.raised) if result.exception else ("gives", shorten(got, _LONGEST_SHOWN))
    is_short = all("\n" not in text and len(text) <= _SHORT for text in (source, due, got))
    if is_short and due.split() != got.split():
        return f"{source} should {should} {due or 'nothing'}, but it {does} {got or 'nothing'}"
    if due.split() == got.split():
        due, got = ("\n".join(map(repr, text.split("\n"))) for text in (due, got))
    headline = f"{source.splitlines()[0]} does not {should} what it should."
    lines = [headline, *_prompted(example), "Expected:", _indented(due), f"It {does}:", _indented(got)]
    return "\n".join(lines)


def _indented(text: str) -> str:
    return textwrap.indent(text or "nothing", "    ")


def _prompted(example: "Example") -> list[str]:
    first, *rest = example.source.removesuffix("\n").split("\n")
    return [f">>> {first}", *(f"... {line}" for line in rest)]


def _earlier(examples: "Sequence[Example]") -> list[str]:
    if not examples:
        return []
    lead = "That is after:" if len(examples) <= _MOST_EARLIER else "That is after others, and then:"
    return [lead, *(line for example in examples[-_MOST_EARLIER:] for line in _prompted(example))]
