"""The single edits of a whole program."""

from dataclasses import replace
from operator import itemgetter

from grader.base.values.edit import Edit
from grader.base.values.submission import Source
from grader.engine.judging.entry_choice import Choice
from grader.engine.judging.job import Job
from grader.engine.mutants.editing import EditKind
from grader.engine.mutants.mutators import mutator


def edits_of(job: Job, choice: Choice, *, rare: bool) -> list[Edit]:
    """The edits of the author's own files, the commonest kinds of mistake first. An audit makes no `rare` one."""
    tools = mutator(choice.entry.source.language)
    if tools is None:
        return []
    found = [(kind, edit) for source in own_sources(job, choice) for kind, edit in tools.edits(source)]
    found.sort(key=itemgetter(0))
    edits = (replace(edit, rare=kind >= EditKind.RARE) for kind, edit in found)
    return [edit for edit in edits if rare or not edit.rare]


def own_sources(job: Job, choice: Choice) -> list[Source]:
    """The files that the program uses and that its author wrote, as they were handed in."""
    # The assembly may have given a file another name, or cut a copy of provided code out of it.
    used = job.assembly.own(choice.used)
    paths, texts = {source.path for source in used}, {source.text for source in used}
    return [source for source in job.sources if source.path in paths or source.text in texts]
