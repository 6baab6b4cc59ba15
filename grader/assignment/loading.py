"""From an assignment file to an assignment whose every name has been checked."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from grader.assignment.case_groups import GroupPlan, plan_group, spell_out_groups
from grader.assignment.document import Document, quote, read_document
from grader.assignment.files import beside, nearest, shown
from grader.assignment.games import check_players
from grader.assignment.kind_reading import readings_for
from grader.assignment.models import find_models, one_for_each_language
from grader.assignment.points import read_scheme
from grader.assignment.schema import AssignmentFile
from grader.assignment.scripts import ScriptFile, read_script
from grader.assignment.source_rules import read_source_rules
from grader.assignment.supplied_files import read_libraries, read_provided
from grader.assignment.validation import validate
from grader.domain.case import BadInput
from grader.domain.errors import suggest
from grader.domain.limits import MB, Limits
from grader.domain.scheme import Scheme
from grader.domain.script import Script
from grader.domain.suite import SourceRule, Target
from grader.domain.supplies import Supplies
from grader.domain.text import byte_size
from grader.languages.registry import traits
from grader.languages.vocabulary import CONSTRUCTS, SUFFIXES

_LEAST_MEMORY = 16 * MB
_OLDEST_JAVA = 8


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """`name` is the folder's. `model` gives what the cases do not state, and `models` must get full marks."""

    name: str
    title: str
    path: Path
    scheme: Scheme
    reference: Path | None
    model: Path | None
    models: tuple[Path, ...]
    target: Target
    limits: Limits
    groups: tuple[GroupPlan, ...]
    source_rules: tuple[SourceRule, ...]
    solver_file: ScriptFile | None
    generator_file: ScriptFile | None
    checker_file: ScriptFile | None
    hints: bool = False
    supplies: Supplies
    """Only the provided files. course/given.py adds the starter's."""

    def built_in(self, checks: Iterable[str]) -> set[str]:
        """Those that checker.py does not define."""
        return set(checks) - set(self.checker_file.functions if self.checker_file else ())

    @property
    def solver(self) -> Script | None:
        return self.solver_file.script if self.solver_file else None


def load(path: Path) -> Assignment:
    document = read_document(path)
    spell_out_groups(document)
    file = _with_secrets_apart(document, validate(document, AssignmentFile))
    target, reference = _with_files_of_groups(document, file, _target(document, file)), _reference(document, file)
    solver = read_script(reference / "solver.py") if reference else None
    if solver and ("solve" not in solver.functions or not solver.takes("solve", 1)):
        raise document.place("reference").fault(f'{shown(solver.path)} needs a function "def solve(input)".')
    generator, checker = read_script(path.parent / "generator.py"), read_script(path.parent / "checker.py")
    check_players(document, file, checker)
    name = Path(os.path.abspath(path)).parent.name
    limits = _limits(document, file)
    supplies = read_provided(document, file, target.program, limits)
    models = find_models(document, file, reference, target.program, supplies.provided.sources)
    if target.tests and not file.model:
        models = one_for_each_language(models, target.tests)
    allowed = tuple(model for model in models if SUFFIXES[model.suffix] in target.languages)
    # Of the models that the file names, the first gives the answers. Of those that were found, the quickest does.
    choices = models if file.model else sorted(allowed or models, key=_starts_slowly)
    return Assignment(
        name=name,
        title=" ".join((file.title or name).split()),
        path=path,
        reference=reference,
        model=next(iter(choices), None),
        models=allowed,
        target=target,
        limits=limits,
        groups=tuple(plan_group(document, file, group, generator) for group in file.cases),
        scheme=read_scheme(document, file, checker),
        source_rules=read_source_rules(document, file, target.languages),
        solver_file=solver,
        generator_file=generator,
        checker_file=checker,
        hints=file.hints,
        supplies=supplies,
    )


def _starts_slowly(model: Path) -> bool:
    return not traits(SUFFIXES[model.suffix]).starts_quickly


def _target(document: Document, file: AssignmentFile) -> Target:
    stem, suffix = os.path.splitext(file.program)
    program = stem if suffix in SUFFIXES else file.program
    if not re.fullmatch(r"[\w$-]+", program):
        advice = "Write the name of the class or file alone, with no package or folder."
        raise document.place("program").fault(f"{quote(program)} is not a program's name. {advice}")
    for index, language in enumerate(file.languages):
        if language.lower() not in CONSTRUCTS:
            place = document.place("languages", index)
            raise place.fault(f"unknown language {quote(language)}. {suggest(language, CONSTRUCTS)}")
    if not file.languages:
        raise document.place("languages").fault(f"no language is allowed. {suggest('', CONSTRUCTS)}")
    if file.java_release and file.java_release < _OLDEST_JAVA:
        raise document.place("java_release").fault(f"javac compiles for release {_OLDEST_JAVA} or later. Raise it.")
    languages = tuple(dict.fromkeys(map(str.lower, file.languages)))
    return Target(program, languages, java_release=file.java_release, libraries=read_libraries(document, file))


def _with_secrets_apart(document: Document, file: AssignmentFile) -> AssignmentFile:
    """A group that names a whole folder does not get the files in it that are a hidden group's."""
    groups = dict(file.cases)
    for name, group in file.cases.items():
        place = document.place("cases", name)
        for reading in readings_for(group):
            others = [one for one in file.cases.values() if one.hidden > group.hidden and reading in readings_for(one)]
            # A hidden group's own slip is told with its own line, when its files are read.
            with suppress(BadInput):
                groups[name] = reading.kept_apart(groups[name], others, place) if others else groups[name]
    return file.model_copy(update={"cases": groups})


def _with_files_of_groups(document: Document, file: AssignmentFile, target: Target) -> Target:
    for name, group in file.cases.items():
        place = document.place("cases", name)
        try:
            for reading in readings_for(group):
                target = reading.supplied(target, group, place)
        except BadInput as error:
            raise place.fault(str(error)) from None
    return target


def _reference(document: Document, file: AssignmentFile) -> Path | None:
    if file.reference is None:
        home = Path(os.path.abspath(document.path)).parent
        usual = home.parent.parent / "reference" / home.name
        return usual.resolve() if home.parent.name == "cases" and os.path.isdir(usual) else None
    folder = beside(document.path.parent, file.reference)
    if os.path.isfile(folder):
        raise document.place("reference").fault(f'{shown(folder)} is a file. Name a model program under "model".')
    if not os.path.isdir(folder):
        raise document.place("reference").fault(f"there is no folder {shown(folder)}. {nearest(folder)}")
    return folder.resolve()


def _limits(document: Document, file: AssignmentFile) -> Limits:
    given = file.limits.model_dump(exclude_none=True) if file.limits else {}
    limits = Limits(**given)
    if limits.memory < _LEAST_MEMORY:
        advice = f"Allow at least {byte_size(_LEAST_MEMORY)}."
        raise document.place("limits", "memory").fault(f"no program starts in {byte_size(limits.memory)}. {advice}")
    # The wall limit stands behind the CPU limit, and must not undercut one that has been raised.
    return limits if "wall" in given else replace(limits, wall=max(limits.wall, 2 * limits.cpu))
