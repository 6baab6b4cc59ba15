"""What reading an assignment file asks of a kind of case: the module `reading` in the kind's package.

Those modules build on this package and on pydantic, so only this one imports them, and a bundle never does.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from types import MappingProxyType
from typing import Any, Protocol, cast

from grader.assignment.document import Place
from grader.assignment.stated import OutcomeSection
from grader.assignment.validation import Section
from grader.domain.case import BadInput, Input, Sought
from grader.domain.suite import Target
from grader.domain.transcript import Transcript
from grader.kinds.registry import KINDS


class ModelProgram(Protocol):
    """Runs the model program that an input suits. A method raises BadInput where that cannot be done."""

    @property
    def languages(self) -> Sequence[str]:
        """Those that the students may use."""

    def survey(self, given: Input) -> Transcript:
        """One run, with the time that a whole group may take."""

    def runs(self, inputs: Sequence[Input]) -> list[Transcript]:
        """A run for each, within the limits of a case."""


@dataclass
class Draft:
    """An example, while each kind fills in what its own keys say."""

    parts: dict[str, Any] = field(default_factory=dict)
    """The fields of its `Input`."""
    file_names: list[str] = field(default_factory=list)
    """Files beside the assignment file, to be handed to the program."""
    outcomes: Sequence[OutcomeSection] = ()
    """What is stated of each call."""
    dialogue: Sequence[Sought] = ()


class Reading:
    """A method may raise BadInput, to which its caller adds the file and line."""

    example_keys: type[Section] | None = None
    group_keys: type[Section] | None = None
    refuses: Mapping[str, str] = MappingProxyType({})
    """The keys that a case of this kind cannot state, each with the reason."""

    def fill(self, draft: Draft, example: Any, place: Place) -> None:
        """Reads the `example_keys`. It is given every example, of whatever kind."""

    def supplied(self, target: Target, group: Any, place: Place) -> Target:
        """The target with the files that the `group_keys` name. It is given every group that sets one of them."""
        return target

    def listed(self, group: Any, place: Place, model: ModelProgram) -> Iterable[Input]:
        """The cases that the `group_keys` stand for. It is given every group that sets one of them."""
        return ()

    def checked(self, given: Input) -> Input:
        """The input in plain types. Its answers, arguments and files are checked already."""
        return given

    def from_words(self, inputs: Sequence[Input], words: Sequence[str]) -> Input:
        """The input that words on the command line stand for, where the assignment's own are `inputs`."""
        for given in inputs:
            if given.describe() == " ".join(words):
                return given
        raise BadInput(f"name one of the assignment's cases, such as {inputs[0].describe()}")


@cache
def reading_of(kind: str) -> Reading:
    return cast(Reading, import_module(f"grader.kinds.{kind}.reading").READING)


def readings() -> list[Reading]:
    return list(map(reading_of, KINDS))


def readings_for(group: Section) -> list[Reading]:
    """Those of which the group sets a key."""
    with_keys = [(reading, reading.group_keys) for reading in readings() if reading.group_keys]
    return [reading for reading, keys in with_keys if group.model_fields_set & keys.model_fields.keys()]


def expect_words(count: int, like: Input, words: Sequence[str]) -> None:
    if len(words) != count:
        raise BadInput(f"this assignment takes {count} of them, as in {like.describe()}")
