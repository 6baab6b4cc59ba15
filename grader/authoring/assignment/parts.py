"""Dividing an assignment into its parts.

A *part* is the groups that share a program and a kind of case. It is found, built, run and cached alone, so a fault in
one costs no other. A group with a model or limits of its own is a part of its own too.
"""

import os
import random
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from grader.authoring.assignment.case_groups import GroupPlan, Recipe
from grader.authoring.assignment.generating import generate
from grader.authoring.assignment.models import find_models, one_for_each_language
from grader.authoring.assignment.schema import AssignmentFile
from grader.authoring.assignment.scripts import ScriptFile, read_script
from grader.authoring.assignment.source_rules import read_source_rules
from grader.authoring.assignment.supplied_files import provided_to, read_libraries, read_provided
from grader.authoring.assignment.templates import Template
from grader.base.errors import InputError, suggest
from grader.base.keys.document import Document, Place, quote
from grader.base.text import byte_size
from grader.base.values.case import BadInput, Input
from grader.base.values.limits import MB, Limits
from grader.base.values.scheme import Scheme
from grader.base.values.script import Script
from grader.base.values.suite import SourceRule, Target
from grader.base.values.supplies import Files, Supplies
from grader.engine.kinds.kind_keys import key_readers_for, listing_kinds
from grader.engine.kinds.registry import kind_named
from grader.engine.languages.registry import all_traits, traits
from grader.engine.languages.source_paths import squash
from grader.engine.languages.vocabulary import CONSTRUCTS, SUFFIXES

_LEAST_MEMORY = 16 * MB


@dataclass(frozen=True, kw_only=True)
class Part:
    """One part of a loaded assignment: the plans of its groups, and all else that making its suite needs.

    `model` gives the answers that the cases do not state, and each of the `models` must get full marks. `path` and
    `reference` are the assignment's. The `scheme` has only what is asked of this part's groups.
    """

    path: Path
    reference: Path | None
    scheme: Scheme
    model: Path | None
    models: tuple[Path, ...]
    target: Target
    limits: Limits
    groups: tuple[GroupPlan, ...]
    source_rules: tuple[SourceRule, ...]
    solver_file: ScriptFile | None
    generator_file: ScriptFile | None
    checker_file: ScriptFile | None
    supplies: Supplies
    """The provided files alone. `supplies_for` in model/given.py adds the starter's."""
    is_the_main_program: bool = True
    """Whether it is the assignment's own `program`, which the solver, `describe` and `size` are about."""

    def built_in(self, checks: Iterable[str]) -> set[str]:
        """The checks among these that are built in, since checker.py does not define them."""
        return set(checks) - set(self.checker_file.functions if self.checker_file else ())

    def has_own_check(self, checks: Iterable[str]) -> bool:
        """Whether checker.py defines one of these."""
        return self.checker_file is not None and any(check in self.checker_file.functions for check in checks)

    @property
    def every_model(self) -> tuple[Path, ...]:
        """`model` and then the `models`, each once. The first may be in a language that students may not use."""
        return tuple(dict.fromkeys(filter(None, [self.model, *self.models])))

    @property
    def runs_cases(self) -> bool:
        """Whether its program is run on cases. Otherwise the hand-in is examined as a whole, as by a linter."""
        return kind_named(self.target.kind).runs_cases

    @property
    def solver(self) -> Script | None:
        return self.solver_file.script if self.solver_file else None


def programs_of_groups(document: Document, file: AssignmentFile) -> dict[str, str]:
    """Each group's program, by the group's name. Area, area and area.py are one, which keeps its first spelling."""
    spellings: dict[str, str] = {}
    programs = {}
    common = _program(file.program, document.place("program")) if file.program else None
    for name, group in file.cases.items():
        program = _program(group.program, document.place("cases", name, "program")) if group.program else common
        if not program and not all(reader.needs_a_program for reader in key_readers_for(group)):
            named = next((other.program for other in file.cases.values() if other.program), None)
            program = _program(named, document.place("cases", name)) if named else None
        if not program:
            advice = "Name the class or file to look for: at the top, or in each group."
            has_others = any(other.program for other in file.cases.values())
            raise (document.place("cases", name) if has_others else document.place()).fault(
                f'the key "program" is missing. {advice}'
            )
        programs[name] = spellings.setdefault(squash(re.sub(r"(?<=\d)\D+(?=\d)", "and", program)), program)
    return programs


def _program(name: str, place: Place) -> str:
    stem, suffix = os.path.splitext(name)
    program = stem if suffix in SUFFIXES else name
    if not re.fullmatch(r"[\w$-]+", program):
        advice = "Write the name of the class or file alone, with no package or folder."
        raise place.fault(f"{quote(program)} is not a program's name. {advice}")
    return program


@dataclass(frozen=True)
class PartReader:
    """Makes an assignment's parts from what they all have in common. `programs` gives each group's program."""

    document: Document
    file: AssignmentFile
    programs: Mapping[str, str]
    reference: Path | None
    scheme: Scheme
    solver: ScriptFile | None
    generator: ScriptFile | None
    checker: ScriptFile | None

    def parts(self, groups: Sequence[GroupPlan]) -> tuple[Part, ...]:
        """Gathers the groups into parts. A group that runs no cases, such as a linter's, is always a part alone."""
        together: dict[object, list[GroupPlan]] = {}
        for plan in groups:
            program = self.programs[plan.name]
            has_company = list(self.programs.values()).count(program) > 1
            kind = self._kind(plan) if has_company or key_readers_for(plan.section) else ""
            alone = plan.name if kind and not kind_named(kind).runs_cases else ""
            together.setdefault((program, kind, alone, plan.section.model, self._limits(plan)), []).append(plan)
        common, provided = self._common_target(), read_provided(self.document, self.file)
        parts = (self._part(plans, common, provided) for plans in together.values())
        return tuple(sorted(parts, key=lambda part: not part.runs_cases))

    def _kind(self, plan: GroupPlan) -> str:
        """The kind of the group's first case. A generator's fault is left to be told when the cases are made."""
        kinds = listing_kinds(plan.section)
        has_inputs = plan.examples or plan.recipe or plan.section.player
        for kind in kinds:
            if not kind_named(kind).runs_cases and (kinds[1:] or has_inputs or plan.section.weights):
                raise plan.place.fault(
                    f"this group {kind_named(kind).does}, and can hold nothing else. Split it in two."
                )
        if kinds:
            return kinds[0]
        first = Input()
        if plan.examples:
            first = plan.examples[0].input
        elif isinstance(plan.recipe, Template):
            first = plan.recipe.least().input
        elif isinstance(plan.recipe, Recipe) and self.generator:
            with suppress(InputError):
                # A second import, since the script may remember what it has yielded.
                script, recipe = read_script(self.generator.path), replace(plan.recipe, count=1, where=None)
                assert script
                (first,) = generate(script, recipe, random.Random(0), ()).values()
        return first.kind

    def _part(self, plans: Sequence[GroupPlan], common: Target, provided: Files) -> Part:
        target, limits = self._target(plans, common), self._limits(plans[0])
        found = find_models(self.document, self.file, plans[0].name, self.reference, target, provided.sources)
        models = found.paths
        if kind_named(target.kind).is_per_language and not found.are_listed:
            models = one_for_each_language(models, target.files)
        allowed = tuple(model for model in models if SUFFIXES[model.suffix] in target.languages)
        # Of the models that the file names, the first gives the answers. Of those that were found, the quickest does.
        choices = models if found.are_listed else sorted(allowed or models, key=_starts_slowly)
        is_main = not self.file.program or squash(_program(self.file.program, plans[0].place)) == squash(target.program)
        return Part(
            path=self.document.path,
            reference=self.reference,
            scheme=self.scheme.of_groups({plan.name for plan in plans}),
            model=next(iter(choices), None),
            models=allowed,
            target=target,
            limits=limits,
            groups=tuple(plans),
            source_rules=read_source_rules(self.document, self.file, target),
            solver_file=self.solver if is_main else None,
            generator_file=self.generator,
            checker_file=self.checker,
            supplies=provided_to(target.program, provided, limits, self.document),
            is_the_main_program=is_main,
        )

    def _common_target(self) -> Target:
        """A target with what all parts share: the languages, their releases and the libraries."""
        document, file = self.document, self.file
        for index, language in enumerate(file.languages):
            if language.lower() not in CONSTRUCTS:
                place = document.place("languages", index)
                raise place.fault(f"unknown language {quote(language)}. {suggest(language, CONSTRUCTS)}")
        if not file.languages:
            raise document.place("languages").fault(f"no language is allowed. {suggest('', CONSTRUCTS)}")
        releases = {}
        for one in all_traits():
            release = getattr(file, f"{one.name}_release", None)
            if release and one.oldest_release and release < one.oldest_release:
                problem = f"{one.name.title()} is compiled for release {one.oldest_release} or later. Raise it."
                raise document.place(f"{one.name}_release").fault(problem)
            if release:
                releases[one.name] = release
        languages = tuple(dict.fromkeys(map(str.lower, file.languages)))
        return Target("", languages, releases=releases, libraries=read_libraries(document, file))

    def _target(self, plans: Sequence[GroupPlan], common: Target) -> Target:
        """The target for these groups.

        A kind that lists its cases is known now, and brings its files. Any other is set when the cases are made.
        """
        program = self.programs[plans[0].name]
        others = tuple(other for other in dict.fromkeys(self.programs.values()) if other != program)
        target = replace(common, program=program, other_programs=others)
        for plan in plans:
            try:
                for kind, reader in zip(listing_kinds(plan.section), key_readers_for(plan.section), strict=True):
                    target = reader.supplied(replace(target, kind=kind), plan.section, plan.place)
            except BadInput as error:
                raise plan.place.fault(str(error)) from None
        return target

    def _limits(self, plan: GroupPlan) -> Limits:
        """The group's limits: the assignment's, with its own laid over them key by key."""
        given: dict[str, float] = {}
        for section, steps in ((self.file.limits, ()), (plan.section.limits, ("cases", plan.name))):
            if section and section.memory and section.memory < _LEAST_MEMORY:
                problem = (
                    f"no program starts in {byte_size(section.memory)}. Allow at least {byte_size(_LEAST_MEMORY)}."
                )
                raise self.document.place(*steps, "limits", "memory").fault(problem)
            if section and section.cpu:
                # The wall limit stands behind the CPU limit, and must not undercut one that has been raised.
                given["wall"] = max(given.get("wall", Limits.wall), 2 * section.cpu)
            given |= section.model_dump(exclude_none=True) if section else {}
        return replace(Limits(), **given)  # type: ignore[arg-type]


def _starts_slowly(model: Path) -> bool:
    return not traits(SUFFIXES[model.suffix]).starts_quickly
