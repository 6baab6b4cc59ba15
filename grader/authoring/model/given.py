"""The code and data that every student was given: the starter, the provided files and the libraries."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.authoring.assignment.parts import Part
from grader.authoring.model.sources import model_sources, read_model
from grader.base.errors import GraderFault
from grader.base.values.limits import MB
from grader.base.values.submission import DataFile, Source
from grader.base.values.suite import Target
from grader.base.values.supplies import STARTER_FOLDER, Files, Supplies
from grader.engine.hand_in.file_names import is_backup, is_built, is_clutter, is_document, source_name
from grader.engine.hand_in.submission import read_submission
from grader.engine.judging.assembly import assemble
from grader.engine.judging.candidates import rank
from grader.engine.kinds.registry import kind_named, recipe_for
from grader.engine.languages.protocol import language
from grader.engine.languages.registry import traits
from grader.engine.languages.source_paths import stem
from grader.engine.languages.vocabulary import SUFFIXES

_LARGEST_DATA_FILE = 8 * MB


def given_sources(part: Part) -> tuple[Source, ...]:
    """Every source file that the assignment hands out for this part. None of it is a sign of copying."""
    of_rules = [Source("starter", rule.language, rule.starter) for rule in part.source_rules if rule.starter]
    starter = sources_in(part.path.parent / STARTER_FOLDER)
    return (*starter, *dict.fromkeys(of_rules), *part.supplies.provided.sources)


def all_given_sources(parts: Iterable[Part]) -> tuple[Source, ...]:
    return tuple(dict.fromkeys(source for part in parts for source in given_sources(part)))


def starters(part: Part) -> Iterator[tuple[Source, ...]]:
    """The starter in each language that students may use: the starter folder's files, or else a rule's starter."""
    folder, target = sources_in(part.path.parent / STARTER_FOLDER), part.target
    for name in target.languages:
        in_the_folder = tuple(source for source in folder if source.language == name)
        of_rules = [rule.starter for rule in part.source_rules if rule.starter and rule.language == name]
        if in_the_folder:
            yield in_the_folder
        elif of_rules:
            yield (Source(target.program + traits(name).suffix, name, of_rules[0]),)


def owed_classes(part: Part) -> tuple[tuple[str, str], ...]:
    """The value of `Target.owed`: the classes and modules that the given files and the tests take from the model."""
    given = [file for file in (*given_sources(part), *part.target.files) if file.language]
    owed: list[tuple[str, str]] = []
    for source in model_sources(part) if given else ():
        users = [file for file in given if file.language == source.language and stem(file.path) != stem(source.path)]
        owed += ((stem(user.path), name) for user in users for name in language(user.language).taken_from(source, user))
    return tuple(sorted(set(owed)))


def sources_in(folder: Path) -> tuple[Source, ...]:
    return read_submission(folder).sources if folder.is_dir() else ()


def supplies_for(part: Part, target: Target) -> Supplies:
    """The part's supplies with the starter's files. It also installs the libraries, so that workers find them ready."""
    supplies, folder = part.supplies, part.path.parent / STARTER_FOLDER
    entries = (*supplies.entries, *_started_by_models(part, target))
    supplies = replace(supplies, entries=tuple(dict.fromkeys(entries)), installed=_installed(target))
    if not folder.is_dir():
        return supplies
    return replace(supplies, starter=Files(sources_in(folder), tuple(_data_in(folder))))


def _data_in(folder: Path) -> Iterator[DataFile]:
    """The starter's files that some program may read. `read_submission` keeps only those that the source names."""
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        is_not_data = source_name(path.name) or is_built(path.name) or is_document(path.name)
        if is_not_data or is_backup(path.name) or is_clutter(inside):
            continue
        if path.is_file() and path.stat().st_size <= _LARGEST_DATA_FILE:
            yield DataFile(inside.as_posix(), path.read_bytes())


def _started_by_models(part: Part, target: Target) -> list[str]:
    """The provided files in which a model program starts, though `program` names another."""
    supplies, entries = part.supplies, []
    for model in part.every_model:
        name = SUFFIXES[model.suffix]
        provided = [source for source in supplies.provided.sources if source.language == name]
        if not provided:
            continue
        assembly = assemble(read_model(model, provided).sources, supplies)
        candidates = rank(assembly.sources, replace(target, languages=(name,)), assembly.allows).candidates
        if candidates and not candidates[0].entry.lacks:
            start = candidates[0].entry.source
            entries += [file.path for file in provided if language(name).supplier.is_copy(start, file)]
    return entries


def _installed(target: Target) -> tuple[str, ...]:
    """Installs the libraries, and gives their versions.

    One that cannot be had is reported by each job that needs it, so programs in other languages are still graded.
    """
    versions = []
    in_need = {library.language for library in target.libraries} | {file.language for file in target.files}
    if not kind_named(target.kind).runs_cases:
        in_need = set(target.languages)
    for name in sorted(in_need & set(target.languages)):
        with suppress(GraderFault):
            versions += recipe_for(target, name).install(target)
    return tuple(versions)
