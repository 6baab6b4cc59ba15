"""Filling in, from runs of the model program, what the cases do not state."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace

from grader.authoring.assignment.case_groups import GroupPlan
from grader.authoring.assignment.parts import Part
from grader.authoring.assignment.wanted import lacking, place_of, stated
from grader.base.errors import InputError
from grader.base.keys.document import quote
from grader.base.keys.files import shown
from grader.base.text import one_line
from grader.base.values.case import Case, Input, Turn
from grader.base.values.suite import Group, Suite
from grader.base.values.transcript import Transcript
from grader.base.values.written import stands_for
from grader.engine.checks.built_in import manner
from grader.engine.comparing.endings import no_crash
from grader.engine.comparing.model_prompts import model_turns
from grader.engine.comparing.output import ignored, result_lines
from grader.engine.comparing.scanning import tokens
from grader.engine.judging.diagnosis import wants_a_screen
from grader.engine.kinds.kind_keys import key_reader
from grader.engine.kinds.model_answers import ModelAnswers, UnfitModel
from grader.engine.kinds.registry import kind_of

Runs = Mapping[str, Transcript]
"""Runs of the model, by the keys of their inputs."""


class Recording:
    """Completes a suite from runs of the model program, in two steps.

    When it is made, it works out what each case needs, and so the `inputs` to run the model on, by their keys. Given
    those runs, `completed` fills in the cases. Each kind of case adds its own needs, by its `ModelAnswers`.
    """

    def __init__(self, part: Part, suite: Suite) -> None:
        self._part, self._suite = part, suite
        self.inputs: dict[str, Input] = {}
        self._needs: dict[str, set[str]] = {}
        self._homes: dict[str, tuple[GroupPlan, Case]] = {}
        self._by_kind: dict[str, ModelAnswers] = {}
        for plan, group in zip(part.groups, suite.groups, strict=True):
            checks = part.built_in(group.checks) - {"no_crash", "ends"}
            if not checks or not part.model:
                continue
            for case in group.cases:
                needs = self._needs_of(case, checks)
                if needs:
                    self._needs[case.id], key = needs, case.input.key()
                    self.inputs[key] = kind_of(case.input).watched(case.input)
                    self._homes.setdefault(key, (plan, case))

    def _answers(self, given: Input) -> ModelAnswers:
        kind = given.kind
        if kind not in self._by_kind:
            self._by_kind[kind] = key_reader(kind).model_answers(has_solver=bool(self._part.solver_file))
        return self._by_kind[kind]

    def _needs_of(self, case: Case, checks: Set[str]) -> set[str]:
        needs, has = lacking(checks, case), stated(case)
        if "throws" in checks and "throws" not in has:
            needs.add("throws")
        if "writes" in needs and "correct" in checks and not has:
            needs.add("printing")
        return needs | self._answers(case.input).further_needs(case, checks, has, needs)

    def fault(self, key: str, what: str) -> InputError:
        """The error for something that the model does on this input. It names the line that asks for the input."""
        plan, case = self._homes[key]
        assert self._part.model is not None
        return place_of(plan, case).fault(f"on {quote(case.label)}, {shown(self._part.model)} {what}")

    def completed(self, runs: Runs, failed_at_end: Runs) -> Suite:
        """The suite with the model's answers. Raises InputError if a run cannot serve as an answer.

        `failed_at_end` holds the runs in which the model was given the end of its input, and did not cope.
        """
        pairs = [(self.inputs[key], transcript) for key, transcript in runs.items()]
        turns = dict(zip(runs, model_turns(pairs), strict=True))
        try:
            for answers in self._by_kind.values():
                answers.study(self._suite.groups, pairs)
            groups: Sequence[Group] = [
                self._completed_group(plan, group, runs, turns, failed_at_end)
                for plan, group in zip(self._part.groups, self._suite.groups, strict=True)
            ]
            for answers in self._by_kind.values():
                groups = answers.finished(groups, self._needs)
        except UnfitModel as unfit:
            raise self.fault(unfit.case.input.key(), unfit.what) from None
        return replace(self._suite, groups=tuple(groups))

    def _completed_group(
        self, plan: GroupPlan, group: Group, runs: Runs, turns: Mapping[str, tuple[Turn, ...]], failed_at_end: Runs
    ) -> Group:
        checks = self._part.built_in(group.checks)
        keys = {case.id: case.input.key() for case in group.cases if case.id in self._needs}
        prints = any(self._answers(self.inputs[key]).prints_results(runs[key], turns[key]) for key in keys.values())
        cases = []
        for case in group.cases:
            if case.id in keys:
                key, needs = keys[case.id], self._needs[case.id]
                self._check_end(checks, case, runs[key], failed_at_end.get(key))
                self._check_crash(group, case, runs[key])
                output_is_compared = "output" in needs or ("printing" in needs and prints)
                case = self._filled(case, checks, runs[key], turns[key] if output_is_compared else ())
            cases.append(case)
        group = replace(group, cases=tuple(cases))
        self._check_results(plan, group)
        self._check_files(group, runs)
        return group

    def _filled(self, case: Case, checks: Set[str], run: Transcript, turns: tuple[Turn, ...]) -> Case:
        needs = self._needs[case.id]
        wanted = self._answers(case.input).outcome(case, checks, needs, run)
        status = str(run.status or 0) if "status" in needs else wanted.status
        files = _asked_files(case.input, run) if "writes" in needs else wanted.files
        return replace(case, wanted=replace(wanted, turns=turns, status=status, files=files))

    def _check_end(self, checks: Set[str], case: Case, run: Transcript, at_end: Transcript | None) -> None:
        """Refuses a model that still waits for input, where the checks ask that a program ends."""
        if run.ending != "wants-input" or not {"correct", "ends"} & checks:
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
        raise UnfitModel(case, f"{problem}. {advice}")

    def _check_crash(self, group: Group, case: Case, run: Transcript) -> None:
        """Refuses a model that crashes, unless an exception can be the case's answer."""
        crash, answers = run.crash, self._answers(case.input)
        if not crash:
            return
        if wants_a_screen(f"{crash.kind} {crash.message}"):
            raise UnfitModel(case, "opens a window, and programs are run without a screen. It must use the console.")
        if not crash.file:
            problem = f"could not be run: {one_line(f'{crash.kind}: {crash.message}')}"
            raise UnfitModel(case, f"{problem}. {answers.advice_if_unrunnable}")
        if answers.crash_is_an_answer or "throws" in group.checks:
            return
        for finding in no_crash(case, run):
            said = one_line(finding.message).removeprefix("The program ").removesuffix(".")
            raise UnfitModel(case, f'{said}. Mend it, or state "throws" if that is right.')

    def _check_results(self, plan: GroupPlan, group: Group) -> None:
        """Refuses a model that prints no result on a whole group, since a silent program would get full marks."""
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
            raise UnfitModel(asked[0], f"{problem}. {advice}")

    def _check_files(self, group: Group, runs: Runs) -> None:
        """Refuses a name under `writes` that the model never writes, since a program that writes nothing would pass."""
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
                raise UnfitModel(case, f'does not write {quote(pattern)}. {advice} Mend "writes".')


def _asked_files(given: Input, run: Transcript) -> dict[str, str]:
    patterns = given.writes or ()
    return {name: text for name, text in (run.files or {}).items() if any(stands_for(one, name) for one in patterns)}
