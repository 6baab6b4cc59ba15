"""One case as the assignment file writes it: its input, and what it states of the outcome."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from grader.authoring.assignment.inputs import checked
from grader.authoring.assignment.schema import ExampleSection
from grader.base.keys.document import Place, quote
from grader.base.keys.files import MOST_STREAM_BYTES, Unreadable, beside, read_input_file, read_text, shown
from grader.base.text import unix_lines
from grader.base.values.case import BadInput, Input, RequiredText, Thrown, Value, Wanted
from grader.base.values.written import is_pattern
from grader.engine.kinds.kind_keys import ExampleDraft, key_reader, key_readers
from grader.engine.kinds.registry import kind_of
from grader.engine.kinds.stated_keys import OutcomeSection, StatedSection

_STATED = frozenset(StatedSection.model_fields)
# A case that states one of these inherits neither from its group.
_RIVALS = ({"output", "output_file"}, {"returns", "throws"})


@dataclass(frozen=True)
class Example:
    """One case as the file gives it, or as a template yields it.

    `name` is for messages: the input's file, if it has one. One that `is_listed` counts as an example in grading.
    """

    input: Input
    wanted: Wanted | None
    place: Place
    name: str
    is_listed: bool = True
    weight: Fraction | None = None


def states(section: StatedSection) -> set[str]:
    """The keys by which a case or a group states its outcome, such as "output" and "returns"."""
    return section.model_fields_set & _STATED


def read_example(section: ExampleSection, group: StatedSection, place: Place) -> Example:
    """Reads one example. It inherits from its `group` whatever it does not state itself."""
    if not section.model_fields_set - _STATED - {"weight"}:
        raise place.fault('the example is empty. Give it answers, file, args or call; "answers: []" is no input.')
    draft = ExampleDraft()
    try:
        for reader in key_readers():
            reader.fill(draft, section, place)
        names = draft.file_names + [name for name, text in section.files if text is None]
        paths = [beside(place.path.parent, name) for name in names]
        given = checked(Input(**draft.parts, files=_files(section, paths)))
    except (BadInput, Unreadable) as error:
        raise place.fault(str(error)) from None
    stated = _inheriting(section, draft, group)
    given = with_writes(given, stated, place)
    wanted = read_stated(stated, given, place, draft.outcomes, draft.dialogue)
    return Example(given, wanted, place, ", ".join(map(shown, paths)) or quote(given.describe()), weight=section.weight)


def as_example(given: Input) -> str:
    """The example that would give this input, as one line of YAML such as "{answers: [80]}"."""
    from grader.base.keys.flow_yaml import mapping, quoted

    keys = key_reader(given.kind).written_out(given)
    if given.files:
        keys["files"] = mapping({quoted(name): quoted(text) for name, text in given.files.items()})
    return mapping(keys or {"answers": "[]"})


def with_writes(given: Input, section: StatedSection, place: Place) -> Input:
    """The input, naming the files that the section asks for. A generator's input may name its own."""
    if not section.writes:
        return given
    if given.request:
        raise place.fault('"writes" is for examples and generated cases. A unit test reads the file itself.')
    try:
        return checked(replace(given, writes=[*(given.writes or ()), *(name for name, _ in section.writes)]))
    except BadInput as error:
        raise place.fault(str(error)) from None


def _files(section: ExampleSection, paths: Sequence[Path]) -> dict[str, str]:
    """The example's files: those whose texts it spells out, and those at the paths."""
    files = {name: text for name, text in section.files if text is not None}
    for path in paths:
        if path.name in files:
            raise BadInput(f"two files would be handed over as {quote(path.name)}. Rename one of them.")
        files[path.name] = read_input_file(path)
    return files


def _inheriting(section: ExampleSection, draft: ExampleDraft, group: StatedSection) -> StatedSection:
    """The example's section, with what only its group states filled in."""
    own = states(section)
    if draft.outcomes:
        own |= draft.outcomes[-1].model_fields_set
    for rivals in _RIVALS:
        if rivals & own:
            own |= rivals
    inherited = states(group) - own
    return section.model_copy(update={key: getattr(group, key) for key in inherited}) if inherited else section


def read_stated(
    section: StatedSection,
    given: Input,
    place: Place,
    calls: Sequence[OutcomeSection] = (),
    dialogue: Sequence[RequiredText] = (),
) -> Wanted | None:
    """What the section wants of a run, or None if it states nothing. `calls` hold what is stated beside each call."""
    sought = (
        *dialogue,
        *map(RequiredText, section.contains),
        *(RequiredText(text, regex=True) for text in section.matches),
    )
    if not all(item.text.strip() for item in sought):
        raise place.fault("an empty text is found in any output. Delete it.")
    for key, reason in key_reader(given.kind).refuses.items():
        if key in section.model_fields_set:
            raise place.fault(reason)
    last = kind_of(given).last_call(given)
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
        files=_written_texts(section, place),
    )
    return None if wanted == Wanted() else wanted


def _written_texts(section: StatedSection, place: Place) -> dict[str, str] | None:
    texts = {name.removeprefix("./"): unix_lines(text) for name, text in section.writes if text is not None}
    for name in filter(is_pattern, texts):
        raise place.fault(f"{quote(name)} may stand for several files, so it cannot have a text. Name the one file.")
    return texts or None


def _output(section: StatedSection, place: Place) -> str | None:
    if section.output_file is None:
        return section.output
    if section.output is not None:
        raise place.fault('"output" and "output_file" both give the output. Keep one of them.')
    try:
        return unix_lines(read_text(beside(place.path.parent, section.output_file), MOST_STREAM_BYTES))
    except Unreadable as error:
        raise place.fault(str(error)) from None
