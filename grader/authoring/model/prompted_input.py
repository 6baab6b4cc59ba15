"""Turning `stdin` into typed answers, where the model program prompts for it.

With the whole input at once, nothing shows where a program reads. The model's "Width: " would pass for a result, and be
due from every student. So the model is first given a few such inputs line by line. If it then prompts, the group's
inputs are typed for every program, and then ended. Prompts are free there, as they are under `answers`.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.authoring.assignment.case_groups import GroupPlan
from grader.authoring.assignment.parts import Part
from grader.authoring.assignment.wanted import lacking, place_of
from grader.authoring.model.input_ends import RunModel
from grader.base.keys.document import quote
from grader.base.values.case import MOST_ANSWER_BYTES, Case, Input
from grader.base.values.suite import Group, Suite
from grader.base.values.transcript import Transcript
from grader.engine.comparing.turns import asks, lines_of, printed

_PROBES, _MOST_TYPED_LINES = 3, 5_000
# A terminal acts on these, and does not pass them on.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def with_prompted_input_typed(part: Part, suite: Suite, run_model: RunModel) -> Suite:
    groups = []
    for plan, group in zip(part.groups, suite.groups, strict=True):
        cases = _compared_with_the_model(part, group)
        probes = {case.id: _typed(case.input) for case in cases[:: max(1, len(cases) // _PROBES)]}
        prompt = next(filter(None, map(_prompt, run_model(probes).values())), None) if probes else None
        if prompt:
            _refuse_what_cannot_be_typed(part, plan, group, cases, prompt)
            typed = {case.id: replace(case, input=_typed(case.input)) for case in cases}
            group = replace(group, cases=tuple(typed.get(case.id, case) for case in group.cases))
        groups.append(group)
    return replace(suite, groups=tuple(groups))


def _compared_with_the_model(part: Part, group: Group) -> list[Case]:
    """The cases with `stdin` whose output is the model's, unless its prompts are meant to be required."""
    checks = part.built_in(group.checks) - {"exact"}
    if group.comparison.exact or group.comparison.prompts_required:
        return []
    return [case for case in group.cases if case.input.stdin and lacking(checks, case) & {"output", "writes"}]


def _typed(given: Input) -> Input:
    """The input with its `stdin` as typed answers. What cannot be typed is cut, which still shows a prompt."""
    lines = lines_of(_CONTROL.sub(" ", given.stdin or ""))[:_MOST_TYPED_LINES]
    answers = tuple(line.encode()[:MOST_ANSWER_BYTES].decode(errors="ignore") for line in lines)
    return replace(given, answers=answers, stdin=None, stdin_file=None, ends=True)


def _prompt(run: Transcript) -> str | None:
    """The model's first prompt in this run, if any: a line that asks, printed just before it reads.

    A model that reads first may print "Total:" or half a line of results between two reads. There, only a line that
    does both is a prompt: it asks, and waits for its answer on the same line.
    """
    for turn, text in enumerate(printed(run)[:-1]):
        last, is_open = text.rstrip("\n").rpartition("\n")[2], not text.endswith("\n")
        is_a_prompt = (is_open and asks(last)) if turn else (is_open or asks(last))
        if last.strip() and is_a_prompt:
            return last.strip()
    return None


def _refuse_what_cannot_be_typed(part: Part, plan: GroupPlan, group: Group, cases: Sequence[Case], prompt: str) -> None:
    problem = f'the model program prompts with {quote(prompt)}, which under "stdin" every student would have to print'
    if part.has_own_check(group.checks):
        raise plan.place.fault(f'{problem}. Take it out of the model, or give the lines as "answers".')
    for case in cases:
        if list(_typed(case.input).answers) != lines_of(case.input.stdin or ""):
            reason = f"{quote(case.label)} cannot be typed line by line"
            raise place_of(plan, case).fault(f"{problem}, as {reason}. Take the prompts out of the model.")
