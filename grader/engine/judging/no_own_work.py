"""Refusing a hand-in in which there is nothing of the student's own to judge."""

from grader.base.values.finding import UNTOUCHED, Finding
from grader.engine.judging.choice_notes import listed
from grader.engine.judging.entry_choice import NoProgram
from grader.engine.judging.job import Job
from grader.engine.languages.protocol import BuildFailure, Program


def refuse_untouched_starter(job: Job) -> None:
    """Raises NoProgram if every file is as it was handed out, whatever the cases would give it."""
    supplies = job.suite.supplies
    starter = {_as_saved(source.text) for source in supplies.starter.sources}
    starter |= {_as_saved(rule.starter) for rule in job.suite.rules if rule.starter}
    provided = {_as_saved(source.text) for source in (*supplies.provided.sources, *job.suite.target.files)}
    own = [source for source in job.sources if _as_saved(source.text) not in {"", *provided}]
    # The task may be to fill in one of the starter's data files.
    given_data = {file.path.rpartition("/")[2]: file.content.split() for file in supplies.starter.data}
    data = ((given_data.get(file.path.rpartition("/")[2]), file.content.split()) for file in job.data)
    has_edited_data = any(given not in (None, now) for given, now in data)
    if own and not has_edited_data and all(_as_saved(source.text) in starter for source in own):
        files = listed([source.path for source in own])
        raise NoProgram(
            Finding(UNTOUCHED, f"The hand-in is the starter as it was given: nothing is changed in {files}.")
        )


def require_own_code(job: Job, program: Program) -> None:
    """Raises NoProgram if the instructor's files were built into a program all by themselves."""
    given = job.assembly.provided | job.assembly.lent
    if program.sources and given.issuperset(program.sources):
        if program.left_out:
            raise BuildFailure(program.left_out)
        files = listed([source.path for source in job.assembly.own(job.assembly.sources)])
        raise NoProgram(
            Finding("no-program", f"No program was found: {program.entry.source.path} uses none of {files}.")
        )


def _as_saved(text: str) -> str:
    """The text without what an editor may change in saving. Indentation stays, as mending it may be the task."""
    return "\n".join(line.expandtabs(4).rstrip() for line in text.split("\n") if line.strip())
