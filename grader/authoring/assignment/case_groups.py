"""Reading each group under `cases` into a plan: its listed examples, and the recipe for its generated cases."""

import inspect
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from grader.authoring.assignment.conditions import Condition, read_condition
from grader.authoring.assignment.examples import Example, read_example
from grader.authoring.assignment.inputs import MOST_CASES
from grader.authoring.assignment.samples import read_samples
from grader.authoring.assignment.schema import AssignmentFile, GroupSection
from grader.authoring.assignment.scripts import ScriptFile
from grader.authoring.assignment.templates import Template, read_template
from grader.base.errors import suggest
from grader.base.keys.document import Document, Entries, Place, Text, on_line, quote
from grader.base.values.suite import Comparison
from grader.engine.kinds.kind_keys import listing_kinds

NOT_GENERATORS = ("size", "describe")
_ONLY_GROUP = "all"


@dataclass(frozen=True)
class Recipe:
    """A function in generator.py, with what the group says of how to call it."""

    function: str
    count: int | None
    settings: Mapping[str, Any]
    place: Place
    where: Condition | None = None


@dataclass(frozen=True)
class GroupPlan:
    """A group as the file describes it, before any case is generated."""

    name: str
    examples: tuple[Example, ...]
    recipe: Recipe | Template | None
    place: Place
    section: GroupSection
    comparison: Comparison
    names_its_checks: bool = False
    """Whether the group or the assignment sets `checks`, so that what those leave out is left out on purpose."""


def spell_out_groups(document: Document) -> None:
    """Rewrites the short forms under `cases` in place, so that the schema meets only named groups.

    A list of examples stands for a group that has only those, and an assignment's only group needs no name.
    """
    cases = document.data.get("cases") if isinstance(document.data, dict) else None
    if not isinstance(cases, list | dict):
        return
    if isinstance(cases, list) or "generate" in cases or _has_own_keys(cases):
        cases = document.data["cases"] = _under(_ONLY_GROUP, cases, document.place("cases").line)
    for name, group in cases.items():
        if isinstance(group, list):
            cases[name] = _under("examples", group, name.line)


def _under(key: str, value: Any, line: int) -> Entries:
    return on_line(line, Entries({on_line(line, Text(key)): value}))


def _has_own_keys(cases: dict[Any, Any]) -> bool:
    """Whether "samples" or "player" is a key of the only group, rather than a group's name."""
    values = [cases[key] for key in ("samples", "player") if key in cases]
    firsts = [value[0] if isinstance(value, list) and value else value for value in values]
    return any(isinstance(first, Text) for first in firsts)


def plan_group(document: Document, file: AssignmentFile, name: str, generator: ScriptFile | None) -> GroupPlan:
    """Reads and checks the group of this name."""
    section, place = file.cases[name], document.place("cases", name)
    if not re.fullmatch(r"\w[\w .+-]*", name):
        raise place.fault(f"{quote(name)} cannot be part of a case's id. Use letters, digits and hyphens.")
    examples: dict[str, Example] = {}
    for index, listed in enumerate(section.examples):
        example = read_example(listed, section, document.place("cases", name, "examples", index))
        first = examples.setdefault(example.input.key(), example)
        if (first.wanted, first.weight) != (example.wanted, example.weight):
            raise example.place.fault(f"line {first.place.line} has the same input, and expects otherwise. Join them.")
    if section.weights and not listing_kinds(section):
        problem = '"weights" goes by the names of tests, and this group has none. Give an example its own "weight".'
        raise document.place("cases", name, "weights").fault(problem)
    if section.samples:
        samples = read_samples(section, document.place("cases", name, "samples"))
        examples = {sample.input.key(): sample for sample in samples} | examples
    if section.count is not None and section.count > MOST_CASES:
        raise document.place("cases", name, "count").fault(f"a group holds at most {MOST_CASES:,} cases. Lower it.")
    recipe: Recipe | Template | None = None
    where = _condition(document, name, section)
    if isinstance(section.generate, Text):
        recipe = replace(_recipe(document, name, section, generator), where=where)
    elif section.generate is not None:
        recipe = read_template(document, name, section, where)
    names_its_checks = section.checks is not None or "checks" in file.model_fields_set
    comparison = _comparison(document, file, name)
    return GroupPlan(name, tuple(examples.values()), recipe, place, section, comparison, names_its_checks)


def _condition(document: Document, name: str, section: GroupSection) -> Condition | None:
    if section.where is None:
        return None
    place = document.place("cases", name, "where")
    if section.generate is None:
        raise place.fault('"where" chooses among generated inputs, and this group has no "generate". Delete it.')
    return read_condition(section.where, place)


def _comparison(document: Document, file: AssignmentFile, name: str) -> Comparison:
    """How the group compares output: by the assignment's settings, with its own laid over them."""
    own, settings = file.cases[name].compare, dict[str, Any]()
    for section in filter(None, (file.compare, own)):
        settings |= {key: getattr(section, key) for key in section.model_fields_set}
    place = document.place("cases", name, "compare") if own else document.place("compare")
    for loose in ("ignore_whitespace", "numbers"):
        if settings.get("exact") and settings.get(loose):
            raise place.fault(f'"exact" and "{loose}" contradict each other. Set one of them to false, or delete it.')
    if not all(text.strip() for text in settings.get("ignore_lines", ())):
        raise place.fault('an empty text under "ignore_lines" would leave out every line. Delete it.')
    tolerance, relative = settings.pop("tolerance", (None, False))
    required = settings.pop("prompts", None) == "required"
    return Comparison(**settings, tolerance=tolerance, relative=relative, prompts_required=required)


def _recipe(document: Document, name: str, section: GroupSection, generator: ScriptFile | None) -> Recipe:
    """The generator that the group names, checked to exist and to take the settings under `with`."""
    function, place = unicodedata.normalize("NFKC", section.generate).strip(), document.place("cases", name, "generate")
    if generator is None:
        advice = 'Add one that defines it, or give ranges, as in "generate: {answers: [1..9]}".'
        raise place.fault(f"{quote(function)} needs a generator.py beside this file. {advice}")
    known = [other for other in generator.functions if other not in NOT_GENERATORS]
    if function not in known:
        raise place.fault(f"unknown generator {quote(function)}. {suggest(function, known)}")
    parameters = list(inspect.signature(generator.functions[function]).parameters.values())
    if not parameters or parameters[0].kind in (parameters[0].KEYWORD_ONLY, parameters[0].VAR_KEYWORD):
        raise generator.place_of(function).fault(f'a generator takes rng first: "def {function}(rng, ...)".')
    named = {p.name: p for p in parameters[1:] if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}
    takes_any = parameters[-1].kind is inspect.Parameter.VAR_KEYWORD
    for key in section.settings:
        if key not in named and not takes_any:
            at = document.place("cases", name, "with", key)
            raise at.fault(f"{function} has no parameter {quote(key)}. {suggest(key, named)}")
    for key, parameter in named.items():
        if parameter.default is parameter.empty and key not in section.settings:
            raise place.fault(f'{function} needs a value for "{key}". Add "with: {{{key}: ...}}".')
    return Recipe(function, section.count, section.settings, place)
