"""What the engine asks of a kind of case, once its cases are made.

This half goes into a student's bundle. The other half reads the YAML: see `grader.engine.kinds.kind_keys`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from grader.base.errors import GraderFault
from grader.base.values.case import Case, Input
from grader.base.values.dialect import Dialect
from grader.base.values.evidence import Evidence
from grader.base.values.finding import Finding
from grader.base.values.idle_script import IdleScript
from grader.base.values.suite import Target
from grader.base.values.transcript import Transcript
from grader.engine.comparing.question import Findings, Question
from grader.engine.kinds.bench import Bench
from grader.engine.kinds.recipe import Recipe


class Kind(ABC):
    """One way in which cases reach a program. Each kind's package has an instance of a subclass, named `KIND`."""

    runs_cases: bool = True
    """Whether its groups have cases to run. It is False only for an `Examiner`."""
    does: str
    """What such a case does, for messages. It ends the sentence "This case ..."."""
    answer: str | None = None
    """The check by which `correct` compares a case that states nothing with the model. None if `verdict` is enough."""
    checks: Mapping[str, Callable[[Question], Findings]] = MappingProxyType({})
    """The kind's own functions for the built-in checks `returns` and `arguments`, and for `outcomes`.

    `correct` asks the last.
    """
    prints: bool = False
    """Whether it is worth telling that a run printed nothing."""
    uses_dialect: bool = True
    """Whether its cases are shown in the words of the student's language. If so, the results keep that dialect."""
    each_failure_is_told: bool = False
    """Whether the student hears of every case that fails. Otherwise the smallest stands for those with its fault."""
    calls_in: bool = False
    """Whether its cases call into the program, so that even one which does nothing needs the model's methods."""
    is_per_language: bool = False
    """Whether each language has cases of its own, and so needs a model program of its own."""
    judges_effects: bool = False
    """Whether its cases themselves judge whatever files, arguments and chance matter to them."""
    least_patience: float = 0.15
    """The seconds for which a case may always run in the warm lane, however quick the others are."""

    def recipe(self, language: str) -> Recipe:
        """How this kind has the programs of one language found, built and launched."""
        return Recipe(language)

    def target(self, target: Target, inputs: Sequence[Input]) -> Target:
        """The target with the `details` that the recipe needs for these inputs, and only the `files` that they need."""
        return target

    def idle(self, script: IdleScript, target: Target) -> IdleScript:
        """The script of a program that does no work, in the shape that these cases need."""
        return script

    @abstractmethod
    def arguments(self, input: Input) -> list[str]:
        """The input as the arguments that the launcher gets, in either lane."""

    def watched(self, input: Input) -> Input:
        """The input, changed so that a run of the model program reports all that this kind can judge."""
        return input

    def last_call(self, input: Input) -> int | None:
        """The index of the call that a case's "returns" or "throws" is about. None if it is about the whole run."""
        return None

    def call_under_way(self, transcript: Transcript) -> int | None:
        """The index of the call to blame for a crash or a limit. None if that is the fault of the whole run."""
        return None

    def verdict(self, case: Case, transcript: Transcript, dialect: Dialect) -> tuple[Finding, ...]:
        """The faults that only this kind can see. `correct` looks for them before any other."""
        return ()

    def describe(self, input: Input, dialect: Dialect) -> str:
        """The input in one line, as `Input.describe` gives it, but in the words of the student's language."""
        return input.describe()

    def label(self, label: str, input: Input, shown: Input, dialect: Dialect) -> str:
        """A case's label, for the part of its input that is `shown`. One that the assignment worded itself stays."""
        return self.describe(shown, dialect) if label == input.describe() else label

    def given(self, input: Input, dialect: Dialect) -> str:
        """The words that end the heading "What the program did, given ...".

        They are empty where the dialogue shows all of the input.
        """
        return self.describe(input, dialect)

    def results(self, input: Input, transcript: Transcript, dialect: Dialect) -> list[tuple[str, str]]:
        """What was asked and what it returned, in pairs, to be shown under the program's output."""
        return []

    def cut(self, input: Input, transcript: Transcript, findings: Sequence[Finding]) -> tuple[Input, Transcript]:
        """The part of a failing run that a student needs in order to see these faults."""
        return input, transcript

    def telltale_values(self, input: Input) -> list[str]:
        """The input's values, in order. Together, they would give a hidden case away in a file for the students."""
        return [*(arg for arg in input.args if arg not in input.files), *input.answers]

    def telltale_texts(self, input: Input) -> list[str]:
        """The input's texts, each of which alone would give a hidden case away."""
        return [*input.files.values(), input.stdin or ""]

    @abstractmethod
    def by_hand(self, input: Input, dialect: Dialect) -> str:
        """Instructions by which a student can start this case without the grader."""


class Examiner(Kind):
    """A kind that looks at a hand-in as a whole. Its group has no inputs, and is a part of its own.

    So the model program answers nothing for it, and there is nothing in it to replay, to audit or to give a hint for.
    """

    runs_cases = False

    @abstractmethod
    def examine(self, bench: Bench) -> Evidence:
        """The evidence for the bench's one group. Raises BuildFailure if the hand-in has nothing to examine."""

    def arguments(self, input: Input) -> list[str]:
        raise GraderFault(f"a group that {self.does} has no cases to run")

    def by_hand(self, input: Input, dialect: Dialect) -> str:
        return ""
