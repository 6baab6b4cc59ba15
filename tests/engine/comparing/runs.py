"""Judging runs that are written as a terminal shows them, with each typed answer in << >> and <<^D>> for the end."""

import re

from grader.base.values.case import Case, Input, Wanted
from grader.base.values.limits import Limits
from grader.base.values.suite import Comparison, Group, Suite, Target
from grader.base.values.transcript import Event, Transcript
from grader.engine.checks.checker import Checker
from grader.engine.comparing.model_prompts import model_turns


def run(screen, **facts):
    parts = enumerate(re.split("<<(.*?)>>", screen))
    events = (Event("typed" if i % 2 else "out", text) for i, text in parts if text or i % 2)
    return Transcript(tuple(Event("end", "") if event == Event("typed", "^D") else event for event in events), **facts)


def given(screen):
    return Input(answers=re.findall("<<(.*?)>>", screen.replace("<<^D>>", "")), ends="<<^D>>" in screen)


def checker(cases, **how):
    group = Group("g", tuple(cases), ("correct",), True, comparison=Comparison(**how))
    return Checker(Suite(Target("Main", ("python",)), (group,), None, (), Limits(), 1))


def judge(wanted, transcript, input=None, check="correct", **how):
    """The findings on one case."""
    case = Case("g/1", "", input or Input(), None, True, wanted)
    return checker([case], **how).judge([check], case, transcript).get(check, ())


def against(model, student, *others, check="correct", **how):
    """The findings on a student's run. `others` are the model's runs on the other cases."""
    screens = [model, *others]
    turns = model_turns([(given(screen), run(screen)) for screen in screens])
    cases = [Case(f"g/{i}", "", given(screens[i]), None, True, Wanted(turns=own)) for i, own in enumerate(turns)]
    return checker(cases, **how).judge([check], cases[0], run(student)).get(check, ())


def codes(findings):
    return [finding.code for finding in findings]
