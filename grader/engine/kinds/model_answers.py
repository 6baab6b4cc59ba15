"""A kind's part in filling in, from runs of the model program, what its cases do not state.

authoring/model/recording.py does what is the same for every kind: the output, written files and the exit status.
A *need* is what a case must get from the model. It has the name of the check that asks for it, or is "printing": what
the model prints, which is compared only if it prints a result in some case of the group.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from typing import Any

from grader.base.values.case import Case, Input, Thrown, Turn, Wanted
from grader.base.values.suite import Group
from grader.base.values.transcript import Transcript


def results_by_method(given: Input, run: Transcript) -> Iterator[tuple[str, Any]]:
    """For each call that returned, the name of its method and the value."""
    return ((call.method, value) for call, value in zip(given.calls, run.returned, strict=False))


class UnfitModel(Exception):
    """The model program gives no usable answer to a case. In the message, `what` follows the model's name."""

    def __init__(self, case: Case, what: str) -> None:
        super().__init__(what)
        self.case, self.what = case, what


class ModelAnswers:
    """Takes a kind's answers from the model's runs. This base class suits a kind whose run has one outcome.

    An instance serves one suite, and its methods are called in the order in which they stand. Any may raise UnfitModel.
    """

    crash_is_an_answer = False
    """Whether an exception from the model is expected of the students, though no case or check speaks of one."""
    advice_if_unrunnable = "Mend it."

    def further_needs(self, case: Case, checks: Set[str], stated: Set[str], needs: Set[str]) -> set[str]:
        """What else a case needs from the model, beside the `needs` that a case of any kind would have.

        `stated` names the checks for which the case states its own answers.
        """
        return set()

    def study(self, groups: Sequence[Group], runs: Sequence[tuple[Input, Transcript]]) -> None:
        """Looks at all the model's runs together, to learn what no single one can tell."""

    def prints_results(self, run: Transcript, turns: Sequence[Turn]) -> bool:
        """Whether a run prints anything but prompts."""
        return any(turn.results.strip() for turn in turns)

    def outcome(self, case: Case, checks: Set[str], needs: Set[str], run: Transcript) -> Wanted:
        """What the case wants: what it states, completed with what the model returned or threw."""
        wanted = case.wanted or Wanted()
        if run.crash and "throws" in needs:
            return replace(wanted, thrown=Thrown((run.crash.kind,)))
        return wanted

    def finished(self, groups: Sequence[Group], needs: Mapping[str, Set[str]]) -> Sequence[Group]:
        """The groups after a last look, now that they have all their answers. `needs` are by the id of the case."""
        return groups
