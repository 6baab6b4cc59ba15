"""The kind of case that calls a program's methods, perhaps on one object.

Start with `Calls` below. keys.py reads the YAML, answers.py takes the expected results from the model program, and
recipe.py finds the class to call. checks.py judges a run, by returns.py and arguments.py.
"""

from collections.abc import Sequence
from dataclasses import replace

from grader.base.values.call_values import to_wire
from grader.base.values.case import Input
from grader.base.values.dialect import Dialect
from grader.base.values.finding import Finding
from grader.base.values.forms import SCALARS, New, is_plain, parts
from grader.base.values.idle_script import IdleScript
from grader.base.values.suite import Target
from grader.base.values.transcript import Event, Transcript
from grader.engine.kinds.calls.checks import CHECKS
from grader.engine.kinds.calls.recipe import CLASSES, METHODS, CallRecipe
from grader.engine.kinds.protocol import Kind
from grader.engine.kinds.recipe import Recipe

# Linux takes 128 KB in one argument, and a character takes up to four bytes.
_LONGEST_PIECE = 30_000


class Calls(Kind):
    does = "calls methods"
    answer = "returns"
    calls_in = True
    checks = CHECKS

    def recipe(self, language: str) -> Recipe:
        return CallRecipe(language)

    def target(self, target: Target, inputs: Sequence[Input]) -> Target:
        methods = {call.method for input in inputs for call in input.calls}
        arguments = [args for input in inputs for args in (input.new, *(call.args for call in input.calls))]
        # The program itself may never mention the classes of the objects that it is given.
        return replace(target, details={METHODS: tuple(sorted(methods)), CLASSES: tuple(sorted(_classes(arguments)))})

    def idle(self, script: IdleScript, target: Target) -> IdleScript:
        return replace(script, methods=target.details[METHODS])

    def arguments(self, input: Input) -> list[str]:
        """The calls as text, cut into pieces that each fit in an argument. Each call is a line such as `["add",[1,2]]`.

        The constructor's name is empty. A third item asks for the arguments as the call leaves them.
        """
        watch = [True] if input.shows_arguments else []
        calls: list[Sequence[object]] = [] if input.new is None else [("", input.new, *watch)]
        calls += [(call.method, call.args, *watch) for call in input.calls]
        text = "\n".join(map(to_wire, calls))
        return [text[at : at + _LONGEST_PIECE] for at in range(0, len(text), _LONGEST_PIECE)]

    def watched(self, input: Input) -> Input:
        """The input, set to report what becomes of the arguments if any of them could be changed."""
        given = (input.new or (), *(call.args for call in input.calls))
        return replace(input, shows_arguments=True) if any(map(could_be_changed, given)) else input

    def last_call(self, input: Input) -> int:
        return len(input.calls) - 1

    def call_under_way(self, transcript: Transcript) -> int:
        return len(transcript.returned)

    def describe(self, input: Input, dialect: Dialect) -> str:
        return "; ".join(_steps(input, dialect))

    def results(self, input: Input, transcript: Transcript, dialect: Dialect) -> list[tuple[str, str]]:
        returned = zip(input.calls, transcript.returned, strict=False)
        return [(dialect.call(call), dialect.result(value)) for call, value in returned]

    def cut(self, input: Input, transcript: Transcript, findings: Sequence[Finding]) -> tuple[Input, Transcript]:
        """The input and the run up to the wrong call.

        A fault in what was printed belongs to no one call, so then all the calls are kept.
        """
        at_fault = [finding.call for finding in findings if finding.call is not None]
        broke_off = transcript.crash or transcript.limit
        if not at_fault or (findings[-1].call is None and not broke_off):
            return input, transcript
        count = max(at_fault) + 1
        if count >= len(input.calls):
            return input, transcript
        return replace(input, calls=input.calls[:count]), _after(transcript, count)

    def telltale_values(self, input: Input) -> list[str]:
        return [*map(str, input.new or ()), *(f"{call.method} {call.args}" for call in input.calls)]

    def by_hand(self, input: Input, dialect: Dialect) -> str:
        return "\n".join(["Make these calls:", *_steps(input, dialect)])


def could_be_changed(args: Sequence[object]) -> bool:
    """Whether a call could change any of these arguments in place."""
    return not SCALARS.issuperset(map(type, args))


def _steps(input: Input, dialect: Dialect) -> list[str]:
    making = [] if input.new is None else [dialect.making(input.new)]
    return [*making, *map(dialect.call, input.calls)]


def _classes(value: object) -> set[str]:
    """The classes of the objects in a value, at any depth."""
    if is_plain(value):
        return set()
    own = {value.name} if isinstance(value, New) else set()
    return own.union(*map(_classes, parts(value)))


def _after(transcript: Transcript, count: int) -> Transcript:
    """The run as it stood after so many calls."""
    if count > len(transcript.returned):
        return transcript
    events = transcript.events
    if transcript.printed_by_call:
        events = _first_bytes(events, transcript.printed_by_call[count - 1])
    return Transcript(events, status=0, returned=transcript.returned[:count])


def _first_bytes(events: Sequence[Event], room: int) -> tuple[Event, ...]:
    kept = []
    for event in events:
        data = event.text.encode()[:room]
        room -= len(data)
        if data:
            kept.append(Event(event.stream, data.decode(errors="ignore")))
    return tuple(kept)


KIND = Calls()
