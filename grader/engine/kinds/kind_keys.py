"""What reading an assignment file asks of a kind of case: the module `keys` in the kind's package.

Those modules build on pydantic, which a bundle lacks, so only this one imports them.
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
"""The weight that the group's `weights` give to a case with these names, if they speak of it."""


@dataclass(frozen=True)
class ListedCase:
    """`weight` is None where neither the assignment nor the course's file gives one. `secrecy` is as a group's."""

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
    """Runs the model program that an input suits. A method raises BadInput where that cannot be done."""

    @property
    def target(self) -> Target:
        """The part's, with the languages that the students may use."""

    @property
    def provided_data(self) -> Sequence[str]:
        """The paths of the data files that every program is given."""

    def aimed_at(self, target: Target) -> "ModelProgram":
        """The same model, to be built for another target."""

    def survey(self, given: Input) -> Transcript:
        """One run, with the time that a whole group may take."""

    def runs(self, inputs: Sequence[Input]) -> list[Transcript]:
        """A run for each, within the limits of a case."""

    def surveys_of_chance(self, inputs: Sequence[Input]) -> list[Transcript]:
        """A survey of each, if the model or what runs with it shows a sign of using chance. Otherwise none."""


@dataclass(frozen=True)
class WrongProgram:
    """`where` names the method that holds its fault, if that is known."""

    sources: tuple[Source, ...]
    where: str = ""


class Surroundings(Protocol):
    """What the group of an `Examiner` may ask of the rest of the assignment."""

    @property
    def programs(self) -> Sequence[str]:
        """The names of all that students are to write."""

    @property
    def course_files(self) -> Sequence[Source]:
        """The instructor's tests, of which a hand-in may hold copies."""

    def model(self, language: str) -> tuple[Source, ...]:
        """The files of the group's model program in this language, if it has one."""

    def caught_mutants(self, language: str, count: int) -> list[WrongProgram]:
        """At most so many single edits of that model, each of which the program's other cases catch."""


@dataclass
class ExampleDraft:
    """An example, while each kind fills in what its own keys say."""

    parts: dict[str, Any] = field(default_factory=dict)
    """The fields of its `Input`."""
    file_names: list[str] = field(default_factory=list)
    """Files beside the assignment file, to be handed to the program."""
    outcomes: Sequence[OutcomeSection] = ()
    """What is stated of each call."""
    dialogue: Sequence[RequiredText] = ()


class KeyReader:
    """A method may raise BadInput, to which its caller adds the file and line."""

    example_keys: type[Section] | None = None
    group_keys: type[Section] | None = None
    refuses: Mapping[str, str] = MappingProxyType({})
    """The keys that a case of this kind cannot state, each with the reason."""
    step_keys: tuple[str, ...] = ()
    """The `example_keys` that list steps, such as calls. Under `generate`, a step may be chosen or repeated."""
    word_keys: tuple[str, ...] = ()
    """The same for those that list words, such as answers."""
    has_console = False
    """Whether "stdin" or a player may give a case its input."""
    needs_a_program = True
    """Otherwise its group is about all the assignment's programs, unless it names one."""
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
        """It is given every group that sets one of the `group_keys`."""
        return Listing()

    def priced(self, tier: Tier, group: Any) -> Tier:
        """The tier of a group that has points of its own, and sets one of the `group_keys`."""
        return tier

    def completed(self, suite: Suite, group: Any, place: Place, around: Surroundings) -> Suite:
        """For an `Examiner`: the suite of its one group, with all that examining needs."""
        return suite

    def for_practice(self, suite: Suite) -> Suite | None:
        """What a bundle has in the place of a suite whose groups are all hidden. It earns no points."""
        return None

    def for_students(self, suite: Suite, model: Sequence[Source]) -> Suite:
        """Without those of the kind's files that none of the suite's cases needs."""
        return suite

    def checked(self, given: Input, common: Input) -> Input:
        """The input in plain types. `common` has its request, and its answers, arguments and files, checked."""
        return common

    def condition_args(self, given: Input) -> Sequence[Any] | None:
        """What `args` means under `where`. None stands for the command line's."""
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
        """Has the JSON Schema accept what the kind's validators spell out. `sections` are by their classes' names."""

    def from_words(self, inputs: Sequence[Input], words: Sequence[str]) -> Input:
        """The input that words on the command line stand for, where the assignment's own are `inputs`."""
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
    """The kinds of which the group sets a key."""
    keys_by_kind = {kind: key_reader(kind).group_keys for kind in KINDS}
    return [kind for kind, keys in keys_by_kind.items() if keys and group.model_fields_set & keys.model_fields.keys()]


def key_readers_for(group: Section) -> list[KeyReader]:
    return list(map(key_reader, listing_kinds(group)))


def expect_words(count: int, like: Input, words: Sequence[str]) -> None:
    if len(words) != count:
        raise BadInput(f"this assignment takes {count} of them, as in {like.describe()}")
