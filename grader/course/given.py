"""The code that every student was given, and that is therefore no sign of copying."""

from pathlib import Path

from grader.assignment.loading import Assignment
from grader.domain.submission import Source
from grader.intake.hand_ins import read_submission

STARTER_FOLDER = "starter"


def given_sources(assignment: Assignment) -> tuple[Source, ...]:
    """Every kind of file that an assignment hands out is gathered here."""
    of_rules = [Source("starter", rule.language, rule.starter) for rule in assignment.source_rules if rule.starter]
    return (*sources_in(assignment.path.parent / STARTER_FOLDER), *dict.fromkeys(of_rules))


def sources_in(folder: Path) -> tuple[Source, ...]:
    return read_submission(folder).sources if folder.is_dir() else ()
