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
    """`what` follows the model program's name, in a message about this case."""

    def __init__(self, case: Case, what: str) -> None:
        super().__init__(what)
        self.case, self.what = case, what


class ModelAnswers:
    """One serves one suite, and its methods are called in the order in which they stand. Any may raise UnfitModel.

    This class suits a kind whose run has one outcome as a whole.
    """

    crash_is_an_answer = False
    """Whether an exception from the model is expected of the students, though no case or check speaks of one."""
    advice_if_unrunnable = "Mend it."

    def further_needs(self, case: Case, checks: Set[str], stated: Set[str], needs: Set[str]) -> set[str]:
        """Besides the `needs` that a case of any kind would have. `stated` names the checks that it has answers for."""
        return set()

    def study(self, groups: Sequence[Group], runs: Sequence[tuple[Input, Transcript]]) -> None:
        """Learns what no single one of the model's runs can tell."""

    def prints_results(self, run: Transcript, turns: Sequence[Turn]) -> bool:
        """Whether a run prints anything but prompts."""
        return any(turn.results.strip() for turn in turns)

    def outcome(self, case: Case, checks: Set[str], needs: Set[str], run: Transcript) -> Wanted:
        """What the case states, with what the model returned or threw."""
        wanted = case.wanted or Wanted()
        if run.crash and "throws" in needs:
            return replace(wanted, thrown=Thrown((run.crash.kind,)))
        return wanted

    def finished(self, groups: Sequence[Group], needs: Mapping[str, Set[str]]) -> Sequence[Group]:
        """A last look at the groups, which now have all their answers. `needs` are by the id of the case."""
        return groups
