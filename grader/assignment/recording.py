"""Filling in, from runs of the model program, what the cases do not state."""

import json
import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace

from grader.assignment import changed_arguments
from grader.assignment.case_groups import GroupPlan
from grader.assignment.document import quote
from grader.assignment.files import shown
from grader.assignment.loading import Assignment
from grader.assignment.wanted import lacking, place_of, stated
from grader.checks.built_in.checks import manner
from grader.checks.built_in.endings import no_crash
from grader.checks.built_in.output import ignored, result_lines
from grader.checks.built_in.prompts import model_turns
from grader.checks.built_in.tokens import tokens
from grader.checks.built_in.values import name_call
from grader.domain.case import Case, Input, Thrown, Turn, Value, Wanted
from grader.domain.errors import InputError
from grader.domain.suite import Group, Suite
from grader.domain.text import one_line
from grader.domain.transcript import Transcript
from grader.domain.written import stands_for

# How the launchers spell an object that they cannot take apart.
_OPAQUE = re.compile(r'"(<\w+ object>|[\w.$]+@[0-9a-f]{5,8})"')


class Recording:
    """`inputs` are those that the model program must be run on, by their keys."""

    def __init__(self, assignment: Assignment, suite: Suite) -> None:
        self._assignment, self._suite = assignment, suite
        self.inputs: dict[str, Input] = {}
        self._needs: dict[str, set[str]] = {}
        self._homes: dict[str, tuple[GroupPlan, Case]] = {}
        for plan, group in zip(assignment.groups, suite.groups, strict=True):
            checks = assignment.built_in(group.checks) - {"no_crash", "ends"}
            for case in group.cases if checks and assignment.model else ():
                if needs := self._takes(checks, case):
                    self._needs[case.id], key = needs, case.input.key()
                    self.inputs[key] = changed_arguments.watched(case.input)
                    self._homes.setdefault(key, (plan, case))

    def _takes(self, checks: Set[str], case: Case) -> set[str]:
        needs, has = lacking(checks, case), stated(case)
        if "throws" in checks and "throws" not in has:
            needs.add("throws")
        if case.input.calls and checks & {"correct", "returns"} and not self._assignment.solver_file:
            wanted = case.wanted or Wanted()
            needs |= {"returns"} if len(wanted.values) + bool(wanted.thrown) < len(case.input.calls) else set()
        if case.input.calls and "correct" in checks and "returns" in needs and not has - {"returns", "throws"}:
            needs.add("printing")
        if "writes" in needs and "correct" in checks and not has:
            needs.add("printing")
        if "arguments" in checks or ("correct" in checks and changed_arguments.is_all_that_could_show(case)):
            needs.add("arguments")
        return needs

    def fault(self, key: str, what: str) -> InputError:
        """Blames the line that asks for this input."""
        plan, case = self._homes[key]
        assert self._assignment.model is not None
        return place_of(plan, case).fault(f"on {quote(case.label)}, {shown(self._assignment.model)} {what}")

    def completed(self, runs: Mapping[str, Transcript], failed_at_end: Mapping[str, Transcript]) -> Suite:
        """`failed_at_end` holds the runs in which the model was given the end of its input, and did not cope."""
        pairs = [(self.inputs[key], transcript) for key, transcript in runs.items()]
        turns = dict(zip(runs, model_turns(pairs), strict=True))
        results = ((c.method, v) for given, run in pairs for c, v in zip(given.calls, run.returned, strict=False))
        valued = {method for method, value in results if value is not None}
        with_results = valued | changed_arguments.methods_with_stated_values(self._suite.groups)
        groups = []
        for plan, group in zip(self._assignment.groups, self._suite.groups, strict=True):
            keys = {case.id: case.input.key() for case in group.cases if case.id in self._needs}
            prints = any(_prints(self.inputs[key], runs[key], turns[key]) for key in keys.values())
            cases = []
            for case in group.cases:
                if key := keys.get(case.id):
                    self._check_end(group, case, runs[key], failed_at_end.get(key))
                    self._check_run(group, case, runs[key])
                    needs = self._needs[case.id]
                    is_compared = "output" in needs or ("printing" in needs and prints)
                    said = turns[key] if is_compared else ()
                    case = replace(case, wanted=self._filled(case, runs[key], said, valued))
                    case = self._with_arguments(group, case, runs[key], with_results)
                cases.append(case)
            groups.append(replace(group, cases=tuple(cases)))
            self._check_results(plan, groups[-1])
            self._check_files(groups[-1], runs)
        self._check_calls(groups)
        return replace(self._suite, groups=tuple(changed_arguments.with_watches(groups)))

    def _check_end(self, group: Group, case: Case, run: Transcript, at_end: Transcript | None) -> None:
        if run.ending != "wants-input" or not {"correct", "ends"} & self._assignment.built_in(group.checks):
            return
        problem = "still waits for input after the last answer"
        if at_end and at_end.crash:
            problem += f", and crashes with {at_end.crash.kind} at line {at_end.crash.line} if its input ends there"
        elif at_end:
            problem += ", and does not stop if its input ends there"
        advice = (
            "Add the answer that ends it, have it stop at the end of its input, "
            'or give the group "checks: [output, no_crash]".'
        )
        raise self.fault(case.input.key(), f"{problem}. {advice}")

    def _check_run(self, group: Group, case: Case, run: Transcript) -> None:
        key, crash = case.input.key(), run.crash
        if crash and not crash.file:
            advice = "Check the names and arguments of the calls." if case.input.calls else "Mend it."
            raise self.fault(key, f"could not be run: {one_line(f'{crash.kind}: {crash.message}')}. {advice}")
        if not case.input.calls and "throws" not in group.checks and (findings := no_crash(case, run)):
            said = one_line(findings[0].message).removeprefix("The program ").removesuffix(".")
            raise self.fault(key, f'{said}. Mend it, or state "throws" if that is right.')
        if not crash and len(run.returned) < len(case.input.calls):
            raise self.fault(key, f"ended before {name_call(case.input, len(run.returned))} returned. Mend it.")

    def _filled(self, case: Case, run: Transcript, turns: Sequence[Turn], valued: Set[str]) -> Wanted:
        """A method that the model never has return anything is void, and what a student's returns does not matter."""
        wanted, needs, calls = case.wanted or Wanted(), self._needs[case.id], case.input.calls
        values, thrown = {value.call: value for value in wanted.values}, wanted.thrown
        for index, value in enumerate(run.returned if "returns" in needs else ()):
            if calls[index].method in valued and index not in values and not (thrown and thrown.call == index):
                if opaque := _OPAQUE.search(json.dumps(value)):
                    problem = f"returns {quote(opaque[1])}, which cannot be compared"
                    advice = "Give its class fields or a text form, or return numbers, text, lists, sets or maps."
                    raise self.fault(case.input.key(), f"{problem}. {advice}")
                values[index] = Value(index, value)
        if run.crash and needs & {"returns", "throws"}:
            at = len(run.returned) if calls else None
            if not thrown and all(index < len(run.returned) for index in values):
                thrown = Thrown((run.crash.kind,), at)
            elif at is not None and at < len(calls) - 1:
                problem = f"throws {run.crash.kind} in call {at + 1}, before the calls whose outcome the case states"
                raise self.fault(case.input.key(), f"{problem}. Split the case in two.")
        status = str(run.status or 0) if "status" in needs else wanted.status
        if "writes" in needs:
            wanted = replace(wanted, files=_asked_files(case.input, run))
        ordered = tuple(values[index] for index in sorted(values))
        return replace(wanted, turns=tuple(turns), values=ordered, thrown=thrown, status=status)

    def _with_arguments(self, group: Group, case: Case, run: Transcript, valued: Set[str]) -> Case:
        due = changed_arguments.due(case.input, run, self._assignment.built_in(group.checks), valued)
        return replace(case, wanted=replace(case.wanted or Wanted(), arguments=due)) if due else case

    def _check_results(self, plan: GroupPlan, group: Group) -> None:
        """A comparison with nothing would give full marks to a program that prints nothing."""
        asked = [case for case in group.cases if "output" in self._needs.get(case.id, ())]
        how = manner("numbers" if "numbers" in group.checks else "output", group.comparison)
        for wanted in (case.wanted for case in asked if case.wanted):
            prompts = [turn.prompt for turn in wanted.turns] if how.prompts_required else []
            if any(tokens(line, how) and not ignored(line, how) for line in (*result_lines(wanted), *prompts)):
                return
        if asked:
            what = "no number" if how.numbers else "nothing"
            advice = 'State what is due, with "contains", "status" or "output".'
            problem = f"prints {what} besides prompts, as on all of {quote(plan.name)}"
            raise self.fault(asked[0].input.key(), f"{problem}. {advice}")

    def _check_files(self, group: Group, runs: Mapping[str, Transcript]) -> None:
        """A name that the model never writes is a slip, and would let a program pass that writes nothing."""
        asked = [case for case in group.cases if "writes" in self._needs.get(case.id, ())]
        written = {name for case in asked for name in runs[case.input.key()].files or ()}
        askers = {pattern: case for case in reversed(asked) for pattern in case.input.writes or ()}
        for pattern, case in askers.items():
            # Where each case names its own file, some may rightly write none.
            is_shared = all(pattern in (other.input.writes or ()) for other in asked)
            is_written = any(stands_for(pattern, name) for name in written)
            others = sorted(runs[case.input.key()].files or ())
            if not is_written and (is_shared or others or not written):
                advice = f"It writes {quote(others[0])}." if others else "It writes no file there."
                raise self.fault(case.input.key(), f'does not write {quote(pattern)}. {advice} Mend "writes".')

    def _check_calls(self, groups: Sequence[Group]) -> None:
        """Calls from which nothing ever comes would pass with empty methods. A lone call is judged in all groups."""
        shows: dict[tuple[str, str], list[tuple[Case, bool]]] = {}
        for group in groups:
            for case in (case for case in group.cases if case.input.calls):
                alone = case.input.new is None and len(case.input.calls) == 1
                subject = ("", case.input.calls[0].method) if alone else (group.name, "")
                wanted = case.wanted or Wanted()
                changes = any(argument.changed for due in wanted.arguments for argument in due.arguments)
                has_outcome = changes or replace(wanted, turns=(), arguments=()) != Wanted()
                seen = has_outcome or "returns" not in self._needs.get(case.id, ())
                shows.setdefault(subject, []).append((case, seen or any(map(str.strip, result_lines(wanted)))))
        for cases in shows.values():
            if not any(seen for _, seen in cases):
                advice = 'Have the method return its result, add a call that shows it, or ask for "arguments".'
                problem = "returns, prints and throws nothing, and changes no argument that is compared"
                raise self.fault(cases[0][0].input.key(), f"{problem}. {advice}")


def _prints(given: Input, run: Transcript, turns: Sequence[Turn]) -> bool:
    """Whether a run prints anything but prompts."""
    if given.calls:
        return bool(run.output.strip())
    return any(turn.results.strip() for turn in turns)


def _asked_files(given: Input, run: Transcript) -> dict[str, str]:
    patterns = given.writes or ()
    return {name: text for name, text in (run.files or {}).items() if any(stands_for(one, name) for one in patterns)}
