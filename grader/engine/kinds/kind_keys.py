"""What reading an assignment file asks of a kind of case. Each kind answers in the module `keys` of its package.

Those modules build on pydantic, which a bundle lacks. So they are reached only through `key_reader`, and nothing that a
bundle runs imports them or this module.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from importlib import import_module
from types import MappingProxyType
from typing import Any, Protocol, cast

from grader.base.keys.document import Place
from grader.base.keys.validation import Section
from grader.base.values.case import ArgumentsAfter, BadInput, Case, Input, RequiredText
from grader.base.values.scheme import Tier
from grader.base.values.submission import Source
from grader.base.values.suite import Suite, Target
from grader.base.values.transcript import Transcript
from grader.engine.kinds.model_answers import ModelAnswers
from grader.engine.kinds.registry import KINDS
from grader.engine.kinds.stated_keys import OutcomeSection

SECRET = 2
"""The highest secrecy, that of `hidden: true`. A case that is hidden until graded has 1, and a visible one 0."""

Weigh = Callable[[Sequence[str]], Fraction | None]
"""A function from a case's names to the weight that the group's `weights` give it, or None if they give none."""


@dataclass(frozen=True)
class ListedCase:
    """A case that comes from a course's own file of tests.

    `weight` is None where neither the assignment nor that file gives one. `secrecy` is from 0 to `SECRET`.
    """

    input: Input
    weight: Fraction | None = None
    secrecy: int = 0


@dataclass
class Listing:
    """The cases that a group's keys stand for.

    `details` are added to the target's. `remarks` tell the instructor what was left out, and why.
    """

    cases: list[ListedCase] = field(default_factory=list)
    details: dict[str, tuple[str, ...]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)


class ModelProgram(Protocol):
    """Runs inputs on the model program that suits them. A method raises BadInput where that cannot be done."""

    @property
    def target(self) -> Target:
        """The part's target, with the languages that the students may use."""

    @property
    def provided_data(self) -> Sequence[str]:
        """The paths of the data files that every program is given."""

    def aimed_at(self, target: Target) -> "ModelProgram":
        """The same model, to be built for another target."""

    def survey(self, given: Input) -> Transcript:
        """Runs one input, such as all of a group's tests, with the time that a whole group may take."""

    def runs(self, inputs: Sequence[Input]) -> list[Transcript]:
        """Runs each input within the limits of a case."""

    def surveys_of_chance(self, inputs: Sequence[Input]) -> list[Transcript]:
        """Runs each input as `survey` does, if the model or its tests may use chance. Otherwise it runs none."""


@dataclass(frozen=True)
class WrongProgram:
    """A faulty program for a student's tests to catch. `where` names the method with the fault, if that is known."""

    sources: tuple[Source, ...]
    where: str = ""


PlaceOf = Callable[[Source, int], str]
"""From a file and a line to where a student is told that a fault there lies. It is empty for a line to leave alone."""


class Surroundings(Protocol):
    """What the group of an `Examiner` may ask of the rest of the assignment."""

    @property
    def programs(self) -> Sequence[str]:
        """The names of all the programs that students are to write."""

    @property
    def course_files(self) -> Sequence[Source]:
        """The instructor's tests, of which a hand-in may hold copies."""

    def model(self, language: str) -> tuple[Source, ...]:
        """The files of the group's model program in this language, if it has one."""

    def caught_mutants(self, language: str, count: int, place_of: PlaceOf) -> list[WrongProgram]:
        """At most `count` mutants of the model in this language, each of which the program's other cases catch."""


@dataclass
class ExampleDraft:
    """An example, while each kind fills in what its own keys say."""

    parts: dict[str, Any] = field(default_factory=dict)
    """The fields of its `Input`."""
    file_names: list[str] = field(default_factory=list)
    """Files beside the assignment file, to be handed to the program."""
    outcomes: Sequence[OutcomeSection] = ()
    """What each call is stated to return or throw."""
    dialogue: Sequence[RequiredText] = ()


class KeyReader:
    """Reads one kind's keys. Each kind's module `keys` has an instance of a subclass, named `KEY_READER`.

    `example_keys` are those that a listed case may have, and `group_keys` those that stand for a whole group's cases. A
    method may raise BadInput, to which its caller adds the file and line.
    """

    example_keys: type[Section] | None = None
    group_keys: type[Section] | None = None
    refuses: Mapping[str, str] = MappingProxyType({})
    """The keys that a case of this kind cannot state, each with the reason."""
    step_keys: tuple[str, ...] = ()
    """The `example_keys` that list steps, such as calls. Under `generate`, a step may be chosen or repeated."""
    word_keys: tuple[str, ...] = ()
    """The `example_keys` that list words, such as answers. A word too may be chosen or repeated."""
    has_console = False
    """Whether "stdin" or a player may give a case its input."""
    needs_a_program = True
    """Whether its group is about one program. Otherwise it is about all of them, unless it names one."""
    advice_if_idle_passes = "Add a case that only a right program passes."

    def fill(self, draft: ExampleDraft, example: Any, place: Place) -> None:
        """Reads the `example_keys`. It is given every example, of whatever kind."""

    def kept_apart(self, group: Any, more_hidden: Sequence[Any], place: Place) -> Any:
        """The group without what belongs to those that are `more_hidden`. All of them set one of the `group_keys`."""
        return group

    def supplied(self, target: Target, group: Any, place: Place) -> Target:
        """The target with the files that the `group_keys` name. It is given every group that sets one of them."""
        return target

    def listed(self, group: Any, place: Place, model: ModelProgram | None, weigh: Weigh) -> Listing:
        """The cases that the `group_keys` stand for. It is given every group that sets one of them."""
        return Listing()

    def priced(self, tier: Tier, group: Any) -> Tier:
        """Adjusts the tier of a group that has points of its own, and sets one of the `group_keys`."""
        return tier

    def completed(self, suite: Suite, group: Any, place: Place, around: Surroundings) -> Suite:
        """The suite of an `Examiner`'s one group, with all that examining will need."""
        return suite

    def for_practice(self, suite: Suite) -> Suite | None:
        """The suite that a bundle has in the place of one whose groups are all hidden, if any. It earns no points."""
        return None

    def for_students(self, suite: Suite, model: Sequence[Source]) -> Suite:
        """The suite for a students' bundle, without those of the kind's files that none of its cases needs."""
        return suite

    def checked(self, given: Input, common: Input) -> Input:
        """The input, checked and in plain types.

        `common` holds the fields that any kind may have, already checked: the request, answers, arguments and files.
        """
        return common

    def condition_args(self, given: Input) -> Sequence[Any] | None:
        """The values that `args` stands for in a `where` condition. None means the command line's arguments."""
        return None

    def model_answers(self, *, has_solver: bool) -> ModelAnswers:
        return ModelAnswers()

    def unjudged_changes(self, cases: Sequence[Case]) -> Callable[[Input, Transcript], tuple[ArgumentsAfter, ...]]:
        """A function that tells which changes to arguments in a run of the model none of the `cases` judges."""
        return lambda given, run: ()

    def written_out(self, given: Input) -> dict[str, str]:
        """The reverse of `fill`: the `example_keys` that give this input, each with its value as one line of YAML."""
        return {}

    def add_short_forms(self, sections: dict[str, Any]) -> None:
        """Adds to the JSON Schema the short forms that the kind's validators accept.

        `sections` holds the schema of each section, by its class's name.
        """

    def from_words(self, inputs: Sequence[Input], words: Sequence[str]) -> Input:
        """The input that words on the command line stand for. `inputs` are the assignment's own, and show the shape."""
        for given in inputs:
            if given.describe() == " ".join(words):
                return given
        raise BadInput(f"name one of the assignment's cases, such as {inputs[0].describe()}")


@cache
def key_reader(kind: str) -> KeyReader:
    return cast(KeyReader, import_module(f"grader.engine.kinds.{kind}.keys").KEY_READER)


def key_readers() -> list[KeyReader]:
    return list(map(key_reader, KINDS))


def listing_kinds(group: Section) -> list[str]:
    """The names of the kinds whose `group_keys` this group sets."""
    keys_by_kind = {kind: key_reader(kind).group_keys for kind in KINDS}
    return [kind for kind, keys in keys_by_kind.items() if keys and group.model_fields_set & keys.model_fields.keys()]


def key_readers_for(group: Section) -> list[KeyReader]:
    return list(map(key_reader, listing_kinds(group)))


def expect_words(count: int, like: Input, words: Sequence[str]) -> None:
    """Raises BadInput unless there are so many words. `like` is the example that the message shows."""
    if len(words) != count:
        raise BadInput(f"this assignment takes {count} of them, as in {like.describe()}")
