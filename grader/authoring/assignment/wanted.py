"""Matching a group's built-in checks with what its cases state.

A check gets its answer from the case, else from the solver, else from the model program. This module adds the solver's,
and tells what is still `lacking`. model/recording.py adds the model's.
"""

from collections.abc import Set
from dataclasses import replace

from grader.authoring.assignment.case_groups import GroupPlan
from grader.authoring.assignment.parts import Part
from grader.base.keys.document import Place, quote
from grader.base.values.case import Case, Value, Wanted
from grader.base.values.suite import Group
from grader.engine.comparing.near_misses import OUTPUT_CHECKS
from grader.engine.kinds.registry import kind_of

_SEEN_BY = {"output": OUTPUT_CHECKS, "throws": {"throws", "returns"}}


def stated(case: Case) -> set[str]:
    """The names of the checks for which the case states an answer."""
    wanted = case.wanted
    if not wanted:
        return set()
    given = {
        "output": wanted.output is not None,
        "returns": wanted.values,
        "throws": wanted.thrown,
        "writes": wanted.files is not None,
        "status": wanted.status,
    }
    return {name for name, there in given.items() if there} | {item.check for item in wanted.sought}


def lacking(checks: Set[str], case: Case) -> set[str]:
    """The answers, such as "output" or "returns", that the checks need and the case does not state."""
    has = stated(case)
    needs = {"output"} if checks & OUTPUT_CHECKS else set()
    needs |= checks & {"status"}
    answer = kind_of(case.input).answer
    if case.input.writes and checks & {"correct", "writes"}:
        needs.add("writes")
    # What a program prints beside its files is compared only if the model prints any result: see recording.py.
    is_judged_by_files = bool(case.input.writes) and answer == "output"
    correct_goes_by_the_model = "correct" in checks and not has and not is_judged_by_files
    if answer and correct_goes_by_the_model:
        needs.add(answer)
    if "returns" in checks and "throws" not in has:
        needs.add("returns")
    return needs - has


def place_of(plan: GroupPlan, case: Case) -> Place:
    """The line that lists the case, or else the one that generates it."""
    listed = (example.place for example in plan.examples if example.input.key() == case.input.key())
    return next(listed, plan.recipe.place if plan.recipe else plan.place)


def grounded(part: Part, plan: GroupPlan, group: Group) -> Group:
    """The group with the solver's results filled in.

    It refuses a check that has nothing to go by, and a stated answer that no check looks at.
    """
    if not group.checks or not group.cases:
        return group
    checks = part.built_in(group.checks)
    _match_checks_and_statements(part, plan, group, checks)
    if not checks - {"no_crash", "ends"}:
        return group
    if part.solver_file:
        group = replace(group, cases=tuple(_solved(checks, case) for case in group.cases))
    if not part.model:
        _refuse_open_cases(plan, group, checks)
    return group


def _match_checks_and_statements(part: Part, plan: GroupPlan, group: Group, checks: Set[str]) -> None:
    for name in sorted(checks & {"returns", "arguments"}):
        if kind_of(group.cases[0].input).answer != "returns":
            advice = 'Give the cases a "call", or ask for "output".'
            raise plan.place.fault(f'"{name}" is asked of {quote(plan.name)}, whose cases call no method. {advice}')
    if "arguments" in checks and not part.model:
        raise plan.place.fault('"arguments" needs a model program to compare with. Name one under "model".')
    said = {name: case for case in reversed(group.cases) if case.wanted for name in sorted(stated(case))}
    for name, case in said.items():
        if not checks & {"correct", *_SEEN_BY.get(name, [name])}:
            raise place_of(plan, case).fault(f'no check looks at this "{name}". Add "{name}" to the group\'s checks.')
    _check_writes(plan, group, checks)
    must_be_stated = {"contains", "matches", "dialogue"} | (set() if part.model else {"throws"})
    for name in sorted(checks & must_be_stated - set(said)):
        raise plan.place.fault(f'"{name}" is asked of {quote(plan.name)}, but none of its cases states it. Add it.')


def _refuse_open_cases(plan: GroupPlan, group: Group, checks: Set[str]) -> None:
    """Refuses a case that lacks an answer, in a part with no model program to give it."""
    for case in group.cases:
        for name in sorted(lacking(checks, case)):
            problem = f'there is no model program to give the answer for {quote(case.label)}. Name one under "model"'
            raise place_of(plan, case).fault(f'{problem}, or state "{name}" here.')


def _check_writes(plan: GroupPlan, group: Group, built_in: Set[str]) -> None:
    writing = next((case for case in group.cases if case.input.writes), None)
    if "writes" in built_in and not writing:
        raise plan.place.fault(f'"writes" is asked of {quote(plan.name)}, but none of its cases states it. Add it.')
    has_own_check = built_in != set(group.checks)
    if writing and not has_own_check and not built_in & {"correct", "writes"}:
        raise place_of(plan, writing).fault('no check looks at this "writes". Add "writes" to the group\'s checks.')


def _solved(checks: Set[str], case: Case) -> Case:
    """The case with the solver's result as what its last call must return, unless it states that itself."""
    if "returns" not in lacking(checks, case):
        return case
    values = (Value(kind_of(case.input).last_call(case.input) or 0, case.expected),)
    return replace(case, wanted=replace(case.wanted or Wanted(), values=values))
