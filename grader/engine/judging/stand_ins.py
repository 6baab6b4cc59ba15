"""Judging a file that is not named for the program. It *stands in*, and may be the answer to another question.

A hand-in of one program, for an assignment of one, is meant for it under whatever name. But where the assignment has
several programs, or the right name is there and was passed over, or the name is that of the next exercise, only full
marks prove that the right file was judged.
"""

import re
from collections.abc import Iterator, Sequence

from grader.base.values.evidence import Doubt
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.judging.candidates import class_of
from grader.engine.judging.job import Job
from grader.engine.judging.part_files import owners
from grader.engine.languages.protocol import EntryPoint, language
from grader.engine.languages.source_paths import original_stem, squash


def may_be_judged(entry: EntryPoint, target: Target) -> bool:
    """Whether the entry point may be judged for this part. One that is named for another part never may."""
    named = owners(entry.source.path, target)
    if target.program in named or class_of(entry) == squash(target.program):
        return True
    return not named and class_of(entry) not in map(squash, target.other_programs)


def why_a_stand_in(job: Job, entry: EntryPoint, used: Sequence[Source]) -> str | None:
    """The message of a doubt if the entry point is a stand-in. None if it is plainly the one that is meant."""
    target, path = job.suite.target, entry.source.path
    is_given = not job.assembly.own([entry.source])
    is_asked_for = any(squash(name) == class_of(entry) for _, name in target.owed)
    if is_given or is_asked_for or _declares_the_program(entry, target):
        return None
    if any(target.program in owners(source.path, target) for source in used):
        return None
    passed_over = any(target.program in owners(source.path, target) for source in job.sources)
    if target.other_programs or passed_over or _differ_in_number(original_stem(path), target.program):
        return f"{path} was judged in the place of {target.program}, and may be meant for something else."
    return None


def unread_namesakes(job: Job) -> Iterator[Doubt]:
    """Yields a doubt if a file that cannot be graded is named for a program that was not found.

    This applies only where the assignment has several programs.
    """
    target = job.suite.target
    in_other_languages = [source.path for source in job.sources if source.language not in target.languages]
    for path in (*in_other_languages, *job.others) if target.other_programs else ():
        if target.program in owners(path.rpartition(".")[0] or path, target):
            yield Doubt("hand-in", f"{path} is named for {target.program}, but is no source file that can be graded.")
            return


def _declares_the_program(entry: EntryPoint, target: Target) -> bool:
    """Whether the entry point is the class that the assignment asks for.

    A file with another part's name must hold that part too. Otherwise it is a copy whose class was not renamed.
    """
    declared = set(map(squash, language(entry.source.language).declared(entry.source)))
    holds_its_own = all(squash(program) in declared for program in owners(entry.source.path, target))
    return class_of(entry) == squash(target.program) and holds_its_own


def _differ_in_number(name: str, program: str) -> bool:
    """Whether two names are alike but for their numbers, as task1 and task2 are."""
    shapes = {re.sub(r"\d+", "#", squash(one)) for one in (name, program)}
    return len(shapes) == 1 and "#" in shapes.pop()
