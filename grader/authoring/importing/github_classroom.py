"""Importing GitHub Classroom's two forms: autograding.json, and a workflow whose steps use its graders."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from html import unescape
from typing import Any

import yaml

from grader.authoring.importing.draft import Draft, DraftGroup, NotCarriedOver
from grader.authoring.importing.libraries import read_set_up
from grader.authoring.importing.old_course import OldCourse
from grader.authoring.importing.steps import Step, group_for
from grader.base.errors import InputError
from grader.base.text import one_line, unix_lines

_GRADER = re.compile(r"autograding-(io|command|python)-grader")
# The key under which each form has each field of a Step.
_IN_JSON = {"name": "name", "command": "run", "set_up": "setup", "typed": "input", "expected": "output"}
_IN_A_WORKFLOW = {
    "name": "test-name",
    "command": "command",
    "set_up": "setup-command",
    "typed": "input",
    "expected": "expected-output",
}


def main_files(course: OldCourse) -> list[str]:
    """The files that may define the autograder. Workflows come first, since those run where a course has both forms."""
    workflows = [path for path in course.under(".github/workflows") if _GRADER.search(course.text(path))]
    return [*workflows, *course.named("autograding.json")]


def read_classroom(course: OldCourse, path: str) -> Draft:
    draft = Draft(f"GitHub Classroom's {path}")
    try:
        steps = list(_in_json(course.text(path)) if path.endswith(".json") else _in_a_workflow(course, path, draft))
    except (ValueError, yaml.YAMLError, RecursionError) as error:
        raise InputError(f"Cannot read {one_line(path)}: {one_line(' '.join(str(error).split()))}.") from None
    if any(step.points for step in steps):
        steps = [replace(step, points=step.points or 0) for step in steps]
    else:
        steps = [replace(step, points=None) for step in steps]
        draft.leave_out("points, since no step has any. The groups share 100 equally.")
    # A step that only builds or starts a program needs the others, so each gets a second try after them.
    groups: dict[int, DraftGroup] = {}
    for is_the_last_try in (False, True):
        for number, step in ((number, step) for number, step in enumerate(steps) if number not in groups):
            # A step that fails half-way leaves none of its files in the draft.
            trial = replace(deepcopy(replace(draft, groups=[])), groups=list(groups.values()))
            try:
                groups[number], draft = group_for(step, course, trial), trial
                read_set_up(step.set_up, course, draft)
            except NotCarriedOver as why:
                if is_the_last_try:
                    _leave_out(step, why, draft)
    draft.groups = [groups[number] for number in sorted(groups)]
    return draft


def _leave_out(step: Step, why: NotCarriedOver, draft: Draft) -> None:
    """Notes a step that cannot be carried over, and moves its points to the rubric."""
    points = f" The rubric has its points ({step.points:g}), for a person to give." if step.points else ""
    draft.leave_out(f'"{step.name}", since {why}.{points} It ran `{step.command}`.')
    draft.rubric += [(step.name, step.points)] if step.points else []


def _in_json(text: str) -> Iterator[Step]:
    """The steps of autograding.json. Classroom escapes the letters of their names for HTML, twice."""
    for number, test in enumerate(_listed(json.loads(text), "tests"), 1):
        texts = {field: _text(test, key) for field, key in _IN_JSON.items()}
        texts["name"] = " ".join(unescape(unescape(texts["name"])).split()) or f"Test {number}"
        texts["expected"] = texts["expected"].strip()
        yield Step(**texts, comparison=_text(test, "comparison"), points=_points(test, "points"), shares_points=False)


def _in_a_workflow(course: OldCourse, path: str, draft: Draft) -> Iterator[Step]:
    # This loader makes only texts, lists and mappings.
    workflow = yaml.load(course.text(path), yaml.BaseLoader)
    jobs = workflow.get("jobs") if isinstance(workflow, dict) else None
    if not isinstance(jobs, dict):
        raise ValueError('it has no "jobs"')
    for step in (step for job in jobs.values() if "steps" in job for step in _listed(job, "steps")):
        read_set_up(_text(step, "run"), course, draft)
        grader, given = _GRADER.search(_text(step, "uses")), step.get("with") or {}
        if grader:
            texts = {field: _text(given, key) for field, key in _IN_A_WORKFLOW.items()}
            texts["name"] = " ".join((texts["name"] or _text(step, "name")).split()) or "Tests"
            is_pytest, comparison = grader[1] == "python", _text(given, "comparison-method")
            texts["command"] = "pytest" if is_pytest else texts["command"]
            texts["expected"] = texts["expected"].strip()
            yield Step(**texts, comparison=comparison, points=_points(given, "max-score"), shares_points=is_pytest)


def _listed(holder: Any, key: str) -> list[Any]:
    items = holder.get(key) if isinstance(holder, dict) else None
    if not isinstance(items, list):
        raise ValueError(f'it has no list of "{key}"')
    return items


def _text(holder: Any, key: str) -> str:
    if not isinstance(holder, Mapping) or isinstance(holder.get(key), list | dict):
        raise ValueError(f'one of its steps has no text under "{key}"')
    return "" if holder.get(key) is None else unix_lines(str(holder[key]))


def _points(holder: Any, key: str) -> float | None:
    text = _text(holder, key).strip()
    if text and not (re.fullmatch(r"[0-9]*\.?[0-9]+", text) and math.isfinite(float(text))):
        raise ValueError(f'"{key}" is {text}, which is no number of points')
    return float(text) if text else None
