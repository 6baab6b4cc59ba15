"""What each call must return, throw or leave of its arguments, as the model program's calls do."""

import json
import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from typing import Any

from grader.base.values.case import Case, Input, Thrown, Turn, Value, Wanted
from grader.base.values.dialect import PLAIN
from grader.base.values.suite import Group
from grader.base.values.transcript import Transcript
from grader.engine.kinds.calls import changed_arguments
from grader.engine.kinds.model_answers import ModelAnswers, UnfitModel, results_by_method

# How the launchers spell an object that they cannot take apart.
_OPAQUE = r'"(?:<\w+ object>|[\w.$]+@[0-9a-f]{5,8})"'


class CallAnswers(ModelAnswers):
    """Takes each call's answer from the model's run.

    A method that never returns anything in the model is void, and what a student's version returns does not matter.
    """

    crash_is_an_answer = True
    advice_if_unrunnable = "Check the names and arguments of the calls."

    def __init__(self, *, has_solver: bool) -> None:
        self._has_solver = has_solver
        self._valued_in_model: set[str] = set()
        self._valued_anywhere: set[str] = set()

    def further_needs(self, case: Case, checks: Set[str], stated: Set[str], needs: Set[str]) -> set[str]:
        further = set()
        if checks & {"correct", "returns"} and not self._has_solver and _leaves_a_call_open(case):
            further.add("returns")
        needs_results = "returns" in needs or "returns" in further
        if "correct" in checks and needs_results and stated <= {"returns", "throws"}:
            further.add("printing")
        if "arguments" in checks or ("correct" in checks and changed_arguments.is_all_that_could_show(case)):
            further.add("arguments")
        if _could_be_the_constructors(case):
            further.add("throws")
        return further

    def study(self, groups: Sequence[Group], runs: Sequence[tuple[Input, Transcript]]) -> None:
        results = (result for given, run in runs for result in results_by_method(given, run))
        self._valued_in_model = {method for method, value in results if value is not None}
        self._valued_anywhere = self._valued_in_model | _methods_with_stated_values(groups)

    def prints_results(self, run: Transcript, turns: Sequence[Turn]) -> bool:
        return bool(run.output.strip())

    def outcome(self, case: Case, checks: Set[str], needs: Set[str], run: Transcript) -> Wanted:
        if not run.crash and len(run.returned) < len(case.input.calls):
            call = PLAIN.call_among(case.input.calls, len(run.returned))
            raise UnfitModel(case, f"ended before {call} returned. Mend it.")
        wanted = case.wanted or Wanted()
        values = {value.call: value for value in wanted.values}
        if "returns" in needs:
            values |= self._unstated_values(case, wanted, run)
        thrown = wanted.thrown
        if needs & {"returns", "throws"}:
            thrown = _thrown(case, wanted, run)
        ordered = tuple(values[index] for index in sorted(values))
        arguments = changed_arguments.due(case.input, run, checks, self._valued_anywhere)
        return replace(wanted, values=ordered, thrown=thrown, arguments=arguments)

    def _unstated_values(self, case: Case, wanted: Wanted, run: Transcript) -> dict[int, Value]:
        stated: set[int | None] = {value.call for value in wanted.values}
        if wanted.thrown:
            stated.add(wanted.thrown.call)
        values = {}
        for index, (method, value) in enumerate(results_by_method(case.input, run)):
            if method in self._valued_in_model and index not in stated:
                _refuse_opaque(case, value)
                values[index] = Value(index, value)
        return values

    def finished(self, groups: Sequence[Group], needs: Mapping[str, Set[str]]) -> Sequence[Group]:
        _refuse_calls_without_effect(groups, needs)
        return changed_arguments.with_watches(groups)


def _could_be_the_constructors(case: Case) -> bool:
    """Whether the case states an exception of its first call. Only the model tells if the constructor is meant."""
    thrown = case.wanted.thrown if case.wanted else None
    return case.input.new is not None and thrown is not None and thrown.call == 0


def _leaves_a_call_open(case: Case) -> bool:
    stated = len(case.wanted.values) + bool(case.wanted.thrown) if case.wanted else 0
    return stated < len(case.input.calls)


def _methods_with_stated_values(groups: Sequence[Group]) -> set[str]:
    methods = set()
    for case in (case for group in groups for case in group.cases):
        stated = case.wanted.values if case.wanted else ()
        methods |= {case.input.calls[value.call].method for value in stated if value.value is not None}
    return methods


def _refuse_opaque(case: Case, value: Any) -> None:
    opaque = re.search(_OPAQUE, json.dumps(value))
    if opaque:
        advice = "Give its class fields or a text form, or return numbers, text, lists, sets or maps."
        raise UnfitModel(case, f"returns {opaque[0]}, which cannot be compared. {advice}")


def _thrown(case: Case, wanted: Wanted, run: Transcript) -> Thrown | None:
    """The exception that is due: the model's, unless the case states the outcome of that call or a later one."""
    if not run.crash:
        return wanted.thrown
    at = len(run.returned)
    in_constructor = run.crash.in_constructor if case.input.new is not None and not at else None
    if not wanted.thrown and all(value.call < at for value in wanted.values):
        return Thrown((run.crash.kind,), at, in_constructor)
    if at < len(case.input.calls) - 1:
        problem = f"throws {run.crash.kind} in call {at + 1}, before the calls whose outcome the case states"
        raise UnfitModel(case, f"{problem}. Split the case in two.")
    return wanted.thrown and replace(wanted.thrown, in_constructor=in_constructor)


def _refuse_calls_without_effect(groups: Sequence[Group], needs: Mapping[str, Set[str]]) -> None:
    """Raises UnfitModel for calls from which nothing ever comes, since empty methods would pass them.

    A group's cases are taken together, since one of them is enough to show what the others set up. A lone call of a
    function is taken with that function's calls in all groups.
    """
    together: dict[tuple[str, str], list[Case]] = {}
    for group in groups:
        for case in group.cases:
            is_lone = case.input.new is None and len(case.input.calls) == 1
            subject = ("method", case.input.calls[0].method) if is_lone else ("group", group.name)
            together.setdefault(subject, []).append(case)
    for cases in together.values():
        if all("returns" in needs.get(case.id, ()) and not _wants_something(case) for case in cases):
            advice = 'Have the method return its result, add a call that shows it, or ask for "arguments".'
            problem = "returns, prints and throws nothing, and changes no argument that is compared"
            raise UnfitModel(cases[0], f"{problem}. {advice}")


def _wants_something(case: Case) -> bool:
    wanted = case.wanted or Wanted()
    changes = any(argument.changed for due in wanted.arguments for argument in due.arguments)
    prints = any(turn.results.strip() for turn in wanted.turns)
    return changes or prints or replace(wanted, turns=(), arguments=()) != Wanted()
