"""One case as the assignment file writes it: its input, and what it states of the outcome."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.assignment.document import Place, quote
from grader.assignment.files import MOST_INPUT_BYTES, Unreadable, beside, read_input_file, read_text, shown
from grader.assignment.inputs import checked
from grader.assignment.schema import ExampleSection, OutcomeSection, StatedSection, StepSection
from grader.domain.case import BadInput, Call, Input, Sought, Thrown, Value, Wanted
from grader.domain.text import unix_lines

_STATED = frozenset(StatedSection.model_fields)
_RIVALS = ({"output", "output_file"}, {"returns", "throws"})


@dataclass(frozen=True)
class Example:
    """`name` is for messages: the input's file, if it has one."""

    input: Input
    wanted: Wanted | None
    place: Place
    name: str


def states(section: StatedSection) -> set[str]:
    return section.model_fields_set & _STATED


def read_example(section: ExampleSection, group: StatedSection, place: Place) -> Example:
    if not section.model_fields_set - _STATED:
        raise place.fault('the example is empty. Give it answers, file, args or call; "answers: []" is no input.')
    if section.file is not None and section.args is not None:
        raise place.fault('"file" is the only argument, so it cannot go with "args". Name the file under "files".')
    if section.dialogue is not None and section.answers is not None:
        raise place.fault('a dialogue gives its own answers. Move "answers" into it, as "send".')
    answers, expected = _dialogue(section.dialogue, place) if section.dialogue else (section.answers or (), ())
    supplied = ([(section.file, None)] if section.file is not None else []) + list(section.files)
    paths = [beside(place.path.parent, name) for name, text in supplied if text is None]
    files = {name: text for name, text in supplied if text is not None}
    try:
        for path in paths:
            if path.name in files:
                raise BadInput(f"two files would be handed over as {quote(path.name)}. Rename one of them.")
            files[path.name] = read_input_file(path)
        args = [paths[0].name] if section.file is not None else section.args or ()
        calls = [Call(call.method, call.args) for call in section.call]
        given = checked(Input(answers=answers, args=args, files=files, new=section.new, calls=calls))
    except (BadInput, Unreadable) as error:
        raise place.fault(str(error)) from None
    wanted = read_stated(_inheriting(section, group), given, place, section.call, expected)
    return Example(given, wanted, place, ", ".join(map(shown, paths)) or quote(given.describe()))


def _inheriting(section: ExampleSection, group: StatedSection) -> StatedSection:
    """The group states what the case does not."""
    own = states(section).union(*(call.model_fields_set for call in section.call[-1:]))
    inherited = states(group) - own.union(*(rivals for rivals in _RIVALS if rivals & own))
    return section.model_copy(update={key: getattr(group, key) for key in inherited}) if inherited else section


def _dialogue(steps: Sequence[StepSection], place: Place) -> tuple[Sequence[str], Sequence[Sought]]:
    answers, expected = list[str](), list[Sought]()
    for step in steps:
        if not step.model_fields_set:
            raise place.fault('a step of the dialogue is empty. Give it "expect", "matches" or "send".')
        answers += step.send if step.sends_first else ()
        expected += (Sought(text, turn=len(answers)) for text in step.expect)
        expected += (Sought(pattern, regex=True, turn=len(answers)) for pattern in step.matches)
        answers += () if step.sends_first else step.send
    return answers, expected


def read_stated(
    section: StatedSection,
    given: Input,
    place: Place,
    calls: Sequence[OutcomeSection] = (),
    dialogue: Sequence[Sought] = (),
) -> Wanted | None:
    sought = (*dialogue, *map(Sought, section.contains), *(Sought(text, regex=True) for text in section.matches))
    if not all(item.text.strip() for item in sought):
        raise place.fault("an empty text is found in any output. Delete it.")
    if given.calls and section.status is not None:
        raise place.fault('a call has no exit status. Use "returns" or "throws".')
    if not given.calls and "returns" in section.model_fields_set:
        raise place.fault('"returns" is the value of a call, and this case has none. Use "output" or "status".')
    last = len(given.calls) - 1 if given.calls else None
    outcomes = [*enumerate(calls), (last, section)]
    values = [Value(at or 0, outcome.returns) for at, outcome in outcomes if "returns" in outcome.model_fields_set]
    thrown = [Thrown(outcome.throws, at) for at, outcome in outcomes if outcome.throws]
    if any(exception.call != last for exception in thrown):
        raise place.fault("an exception ends the case, so only its last call may throw. Split the case in two.")
    if sum(value.call == last for value in values) + len(thrown) > 1:
        raise place.fault('the last call has two outcomes. Keep one "returns" or "throws".')
    wanted = Wanted(
        output=_output(section, place),
        sought=sought,
        values=tuple(values),
        thrown=thrown[0] if thrown else None,
        status=section.status,
    )
    return None if wanted == Wanted() else wanted


def _output(section: StatedSection, place: Place) -> str | None:
    if section.output_file is None:
        return section.output
    if section.output is not None:
        raise place.fault('"output" and "output_file" both give the output. Keep one of them.')
    try:
        return unix_lines(read_text(beside(place.path.parent, section.output_file), MOST_INPUT_BYTES))
    except Unreadable as error:
        raise place.fault(str(error)) from None
