"""Telling a student which program was found in their hand-in, or why none was."""

from collections.abc import Iterator, Sequence

from grader.base.text import first_few
from grader.base.values.finding import Finding
from grader.base.values.submission import Source
from grader.engine.judging.job import Job
from grader.engine.judging.part_files import is_for_another_part
from grader.engine.kinds.registry import recipe_for
from grader.engine.languages.protocol import EntryPoint
from grader.engine.languages.registry import NAMES, traits
from grader.engine.languages.source_paths import squash, stem

_MOST_LISTED = 8


def departures(job: Job, entry: EntryPoint, used: Sequence[Source]) -> Iterator[str]:
    """A note for each way in which the program that is run differs from what the assignment asks for."""
    yield from job.assembly.notes(used)
    if job.assembly.own([entry.source]):
        yield from _of_the_entry(job, entry)


def use_of_files(job: Job, used: Sequence[Source]) -> dict[str, bool]:
    """For each of the student's files, by its path, whether the program uses it.

    It is empty for an exercise of a sheet, which is not shown all of the hand-in.
    """
    if job.suite.target.other_programs:
        return {}
    used_paths = {job.assembly.renamed.get(source, source.path) for source in used}
    own = [source for source in job.assembly.own(job.assembly.sources) if source not in job.assembly.renamed]
    return {source.path: source.path in used_paths for source in own}


def _of_the_entry(job: Job, entry: EntryPoint) -> Iterator[str]:
    wanted, path = job.suite.target.program, entry.source.path
    is_class = traits(entry.source.language).starts_in_a_class
    package, name = "", entry.name
    if is_class:
        package, _, name = entry.name.rpartition(".")
    is_another_of_its_classes = any(name == owed for _, owed in job.suite.target.owed)
    if name and squash(name) != squash(wanted) and not is_another_of_its_classes:
        names_a_class = recipe_for(job.suite.target, entry.source.language).entry_is_a_class
        what = f"{name.replace('$', '.')} in {path}" if names_a_class else path
        yield f"The assignment asks for {wanted}; {what} was run in its place."
    outer_class = name.partition("$")[0]
    if is_class and stem(path) != outer_class:
        yield f"{path} is not named after the class that was run, {outer_class}; it was built even so."
    if package:
        yield f"{path} was built in its package, {package}."


def why_no_program(job: Job) -> Finding:
    """The finding for a hand-in that has no entry point, with the likeliest reason."""
    target = job.suite.target
    usable = [source for source in job.sources if source.language in target.languages]
    if target.other_programs:
        usable = [source for source in usable if not is_for_another_part(source, target)]
        names = [*(source.path for source in job.sources), *job.others]
        if names and not usable:
            problem = f"No program was found for {target.program}. No source file has that name among: {listed(names)}."
            return Finding("no-program", problem)
    if not usable:
        return _no_source_file(job)
    files = listed([source.path for source in usable])
    if not any(job.assembly.written_in(source.language) for source in usable):
        return Finding("no-program", f"No program was found: the assignment itself provides {files}.")
    if not any(source.text.strip() for source in usable):
        return Finding("no-program", f"No program was found: there is no text in {files}.")
    return Finding("no-program", f"No program was found: nothing in {files} has {_sought(job, usable)}.")


def listed(names: Sequence[str]) -> str:
    return first_few(names, _MOST_LISTED)


def _no_source_file(job: Job) -> Finding:
    languages = " or ".join(name.title() for name in job.suite.target.languages)
    names = [*(source.path for source in job.sources), *job.others]
    found = f"it holds only {listed(names)}" if names else "it is empty"
    return Finding("no-program", f"The submission has no {languages} source file: {found}.")


def _sought(job: Job, sources: Sequence[Source]) -> str:
    target, present = job.suite.target, {source.language for source in sources}
    return recipe_for(target, next(name for name in NAMES if name in present)).sought(target)
