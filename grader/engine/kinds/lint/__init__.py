"""The kind that gives points for style: a real linter reads the student's files, with the course's settings.

Start with `Lint.examine` below. own_lines.py picks the files and lines that count, and linter.py is what each linter
must do. keys.py reads the YAML, and leaves these in the target's `details`:

    a linter's name    the name of its file of settings, if it has one
    "programs"         the programs whose files are read
    "every program"    all the assignment's programs
    "work"             the program that the group names, if it names one
    "not theirs"       the stems of the course's own tests, of which a hand-in may hold copies
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.base.errors import GraderFault
from grader.base.text import first_few, one_line, shorten
from grader.base.values.evidence import Deductions, Doubt, Evidence, GroupEvidence, Tally
from grader.base.values.finding import NO_WORK, STYLE, Finding
from grader.base.values.submission import Source
from grader.engine.kinds.bench import Bench
from grader.engine.kinds.lint.linter import Remark
from grader.engine.kinds.lint.own_lines import as_linted, files_to_read, has_code, starters_lines
from grader.engine.kinds.lint.recipe import LintRecipe, linter_for
from grader.engine.kinds.protocol import Examiner
from grader.engine.languages.protocol import BuildFailure, EntryPoint, language
from grader.engine.languages.source_paths import stem

_MOST_TOLD = 200


class Lint(Examiner):
    does = "runs a linter"

    def recipe(self, language: str) -> LintRecipe:
        return LintRecipe(language)

    def examine(self, bench: Bench) -> Evidence:
        suite, (group,) = bench.suite, bench.suite.groups
        written = files_to_read(bench.handed_in, suite.target)
        files = [file for file in written if linter_for(suite.target, file.language) and as_linted(file)]
        if written and not files:
            message = f"The assignment has no linter that reads {first_few(file.path for file in written)}."
            unread = Evidence.unjudged(suite)
            return replace(unread, obstacle=Finding("not-linted", message), doubts=(Doubt("not-linted", message),))
        if not any(has_code(file, suite.supplies.starter.sources) for file in files):
            raise BuildFailure(Finding(NO_WORK, "There is no code of your own whose style could count."))
        findings, broken = list[Finding](), list[Source]()
        for name in dict.fromkeys(file.language for file in files):
            own = [file for file in files if file.language == name]
            remarks, unreadable = _read(own, bench)
            findings += _findings(remarks, own, suite.supplies.starter.sources)
            broken += unreadable
        unread_share = sum(len(file.text) for file in broken) / sum(len(file.text) for file in files)
        told = [*map(_not_compiled, broken), *findings[:_MOST_TOLD]]
        if findings[_MOST_TOLD:]:
            told.append(Finding("more-findings", f"There are {len(findings) - _MOST_TOLD:,} more."))
        tally = Tally(group.checks if told else (), (), example=False, count=1)
        found = GroupEvidence(group.name, "files", 1, (tally,), (), group.hidden, secret=group.secret)
        found = replace(found, findings=tuple(told), deductions=Deductions(len(findings), unread_share))
        return Evidence(groups=(found,), needs_work_on=suite.target.details["work"])


def _read(files: Sequence[Source], bench: Bench) -> tuple[list[Remark], list[Source]]:
    """Runs the linter. Returns its remarks, under the files' own paths, and the files that do not compile.

    Raises GraderFault if the linter cannot read a file that does compile.
    """
    target = bench.suite.target
    linter = linter_for(target, files[0].language)
    assert linter
    copies = {copy.path: (copy, file) for file in files if (copy := as_linted(file))}
    remarks = linter.run([copy for copy, _ in copies.values()], target, bench.isolation)
    remarks = [replace(remark, file=copies[remark.file][1].path) for remark in remarks if remark.file in copies]
    unreadable = {remark.file: remark for remark in remarks if remark.cannot_read}
    for file in files:
        if file.path in unreadable and _compiles(file, bench):
            why = shorten(one_line(unreadable[file.path].message), 200)
            raise GraderFault(f"{linter.name} cannot read {file.path}, which compiles: {why}. {linter.for_a_newer_one}")
    broken = [file for file in files if file.path in unreadable]
    return [remark for remark in remarks if remark.file not in unreadable], broken


def _compiles(file: Source, bench: Bench) -> bool:
    beside = (*bench.handed_in, *bench.suite.supplies.provided.sources)
    sources = [source for source in beside if source.language == file.language]
    try:
        language(file.language).build(EntryPoint(file, stem(file.path)), sources, bench.suite.target, bench.isolation)
    except BuildFailure:
        return False
    return True


def _findings(remarks: Sequence[Remark], files: Sequence[Source], starter: Sequence[Source]) -> Iterator[Finding]:
    """A finding for each remark, except those on lines that the starter gave."""
    given = {file.path: starters_lines(file, starter) for file in files}
    for remark in sorted(set(remarks), key=lambda one: (one.file, one.line, one.column, one.rule, one.message)):
        # What is said of a whole file stands on its first line.
        line = max(1, remark.line)
        if line not in given[remark.file]:
            message = f"{remark.file}:{line}: {shorten(' '.join(remark.message.split()), 300)} ({remark.rule})"
            yield Finding(STYLE + remark.rule, message, file=remark.file, line=line)


def _not_compiled(file: Source) -> Finding:
    message = f"{file.path} does not compile, so its style cannot be read. It loses its share of these points."
    return Finding("not-linted", message, file=file.path)


KIND = Lint()
