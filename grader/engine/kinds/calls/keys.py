"""The keys of a case that calls methods: `new` and `call`."""

from collections.abc import Callable, Sequence
from functools import partial
from types import MappingProxyType
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from grader.base.errors import suggest
from grader.base.keys.document import Place, Text, quote
from grader.base.keys.field_types import Arguments, Misfit, Name
from grader.base.keys.validation import Section
from grader.base.values.call import Call
from grader.base.values.case import ArgumentsAfter, BadInput, Case, Input
from grader.base.values.notation import as_argument
from grader.base.values.transcript import Transcript
from grader.engine.kinds.calls import changed_arguments
from grader.engine.kinds.kind_keys import ExampleDraft, KeyReader, expect_words
from grader.engine.kinds.model_answers import ModelAnswers
from grader.engine.kinds.stated_keys import OutcomeSection

_OUTCOMES = ("returns", "throws")


def _calls(value: Any) -> Any:
    return [_call(call) for call in (value if isinstance(value, list) else [value])]


def _call(call: Any) -> Any:
    """Turns a call as it is written, under its method's name or as that name alone, into a `CallSection`'s keys."""
    if isinstance(call, Text):
        return {"method": call}
    if not isinstance(call, dict):
        raise Misfit('a call is written "method: [arguments]".', call)
    methods = [key for key in call if key not in _OUTCOMES]
    if len(methods) > 1:
        advice = suggest(methods[1], _OUTCOMES)
        if advice.startswith("Did"):
            raise Misfit(f"unknown key {quote(methods[1])}. {advice}", methods[1])
    if len(methods) != 1:
        raise Misfit('a call names one method. List several in order: "call: [{first: []}, {second: []}]".', call)
    return {"method": methods[0], "args": call[methods[0]]} | {key: call[key] for key in _OUTCOMES if key in call}


class CallSection(OutcomeSection):
    method: Name
    args: Arguments = ()


CallSections = Annotated[tuple[CallSection, ...], BeforeValidator(_calls)]


class CallKeys(Section):
    new: Arguments | None = Field(None, description="The constructor's arguments.")
    call: CallSections = Field((), description='One call or several, each "method: [arguments]".')


class CallsKeyReader(KeyReader):
    example_keys = CallKeys
    step_keys = ("call",)
    refuses = MappingProxyType({"status": 'a call has no exit status. Use "returns" or "throws".'})

    def fill(self, draft: ExampleDraft, example: CallKeys, place: Place) -> None:
        draft.parts.update(new=example.new, calls=[Call(call.method, call.args) for call in example.call])
        draft.outcomes = example.call

    def checked(self, given: Input, common: Input) -> Input:
        if not given.calls:
            raise BadInput('"new" makes an object, but nothing is called on it. Add "call: {method: [arguments]}".')
        if common.answers or common.args:
            raise BadInput(
                "a case either calls methods or runs a program with answers and arguments. Keep one of them."
            )
        if not isinstance(given.calls, list | tuple):
            raise BadInput("calls must be a list of Call.")
        new = None if given.new is None else _arguments(given.new)
        return Input(files=common.files, new=new, calls=tuple(map(_checked_call, given.calls)))

    def condition_args(self, given: Input) -> Sequence[Any]:
        return given.calls[-1].args

    def model_answers(self, *, has_solver: bool) -> ModelAnswers:
        from grader.engine.kinds.calls.answers import CallAnswers

        return CallAnswers(has_solver=has_solver)

    def unjudged_changes(self, cases: Sequence[Case]) -> Callable[[Input, Transcript], tuple[ArgumentsAfter, ...]]:
        return partial(changed_arguments.unjudged, judged=changed_arguments.judged(cases))

    def written_out(self, given: Input) -> dict[str, str]:
        from grader.base.keys import flow_yaml

        keys = {} if given.new is None else {"new": flow_yaml.value(given.new)}
        calls = (flow_yaml.mapping({call.method: flow_yaml.value(call.args)}) for call in given.calls)
        return {**keys, "call": flow_yaml.sequence(calls)}

    def add_short_forms(self, sections: dict[str, Any]) -> None:
        """Has the schema accept a call as `method: [arguments]` or as a bare name, and one call without a list."""
        fields = sections["CallSection"]["properties"]
        sections["CallSection"] = {
            "type": "object",
            "additionalProperties": fields["args"],
            "properties": {key: fields[key] for key in _OUTCOMES},
            "anyOf": [{"maxProperties": 1}, *({"required": [key], "maxProperties": 2} for key in _OUTCOMES)],
        }
        keys = sections["ExampleSection"]["properties"]
        one = {"anyOf": [{"type": "string"}, keys["call"]["items"]]}
        keys["call"] = {"description": keys["call"]["description"], "anyOf": [one, {"type": "array", "items": one}]}

    def from_words(self, inputs: Sequence[Input], words: Sequence[str]) -> Input:
        """One call with the words as its arguments, after those of the constructor.

        A method's name between the two chooses that method. Without one, the first case's first method is meant.
        """
        for given in inputs:
            at = len(given.new or ())
            for call in given.calls:
                if call.method in words[at : at + 1]:
                    return _shaped(Input(new=given.new, calls=[call]), [*words[:at], *words[at + 1 :]])
        return _shaped(inputs[0], words)


def _checked_call(call: Any) -> Call:
    if not isinstance(call, Call):
        raise BadInput("calls must be a list of Call.")
    if not isinstance(call.method, str) or not call.method.isidentifier():
        raise BadInput(f"{quote(str(call.method))} is not a method's name. Write the name alone, with no brackets.")
    return Call(str(call.method), _arguments(call.args))


def _arguments(values: Any) -> tuple[Any, ...]:
    if not isinstance(values, list | tuple):
        raise BadInput(f"the arguments of a call must be a list, not a {type(values).__name__}.")
    return tuple(map(as_argument, values))


def _shaped(like: Input, words: Sequence[str]) -> Input:
    """The first call of `like`, with the words in the place of its values."""
    from grader.engine.kinds.calls.command_words import argument

    split, first = len(like.new or ()), like.calls[0]
    samples = [*(like.new or ()), *first.args]
    expect_words(len(samples), like, words)
    values = [argument(word, sample) for word, sample in zip(words, samples, strict=True)]
    return Input(new=None if like.new is None else values[:split], calls=[Call(first.method, values[split:])])


KEY_READER = CallsKeyReader()
