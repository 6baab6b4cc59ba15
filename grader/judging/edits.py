"""The single edits of a whole program."""

from grader.domain.edit import Edit
from grader.judging.choosing import Choice
from grader.judging.job import Job
from grader.languages.editing import Slip
from grader.languages.mutators import mutator


def edits_of(job: Job, choice: Choice, *, rare: bool) -> list[Edit]:
    """Of the files that are its author's own, the commonest kinds of mistake first. An audit makes no `rare` one."""
    tools = mutator(choice.entry.source.language)
    if tools is None:
        return []
    found = [pair for source in choice.used if source in job.sources for pair in tools.edits(source)]
    found.sort(key=lambda pair: pair[0])
    return [edit for slip, edit in found if rare or slip < Slip.RARE]
