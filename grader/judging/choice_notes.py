"""Telling a student which program was found in their hand-in, or why none was."""

from collections.abc import Iterator, Sequence

from grader.domain.finding import Finding
from grader.domain.submission import Source
from grader.domain.text import first_few
from grader.judging.job import Job
from grader.languages.protocol import EntryPoint
from grader.languages.registry import all_traits, traits
from grader.languages.source_paths import squash, stem

_MOST_LISTED = 8


def departures(job: Job, entry: EntryPoint, used: Sequence[Source]) -> Iterator[str]:
    """A note for each way in which the program that is run differs from what the assignment asks for."""
    yield from job.assembly.notes(used)
    if job.assembly.own([entry.source]):
        yield from _of_the_entry(job, entry)
    used_paths = {job.assembly.renamed.get(source, source.path) for source in used}
    own = [source for source in job.assembly.own(job.assembly.sources) if source not in job.assembly.renamed]
    unused = [source.path for source in own if source.path not in used_paths]
    if unused:
        yield f"Left out, because the program does not use them: {listed(unused)}."


def _of_the_entry(job: Job, entry: EntryPoint) -> Iterator[str]:
    wanted, path = job.suite.target.program, entry.source.path
    is_class = traits(entry.source.language).starts_in_a_class
    package, name = "", entry.name
    if is_class:
        package, _, name = entry.name.rpartition(".")
    if name and squash(name) != squash(wanted):
        what = f"{name.replace('$', '.')} in {path}" if is_class or job.suite.target.methods else path
        yield f"The assignment asks for {wanted}; {what} was run in its place."
    outer_class = name.partition("$")[0]
    if is_class and stem(path) != outer_class:
        yield f"{path} is not named after the class that was run, {outer_class}; it was built even so."
    if package:
        yield f"{path} was built in its package, {package}."


def why_no_program(job: Job) -> Finding:
    usable = [source for source in job.sources if source.language in job.suite.target.languages]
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
    if job.suite.target.tests:
        return f"the name {job.suite.target.program}, or the methods that the tests call"
    if job.suite.target.methods:
        return f"a method {job.suite.target.methods[0]}"
    present = {source.language for source in sources}
    return next(one.runnable for one in all_traits() if one.name in present)
