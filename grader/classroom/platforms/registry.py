"""The list of the platforms, and finding one by the name that an Origin holds."""

from collections.abc import Sequence

from grader.base.values.person import Person
from grader.classroom.platforms.blackboard import Blackboard
from grader.classroom.platforms.brightspace import Brightspace
from grader.classroom.platforms.canvas import Canvas
from grader.classroom.platforms.gradescope import Gradescope
from grader.classroom.platforms.moodle import Moodle
from grader.classroom.platforms.platform import Platform
from grader.classroom.sheets.person_columns import PersonColumns

PLAIN_FOLDER = Platform()
# Gradescope lists its hand-ins, and comes first. Canvas's naming is the loosest, so it comes last.
PLATFORMS: tuple[Platform, ...] = (Gradescope(), Brightspace(), Blackboard(), Moodle(), Canvas())
_BY_NAME = {one.name: one for one in PLATFORMS}


def platform(name: str | None) -> Platform:
    return _BY_NAME.get(name or "", PLAIN_FOLDER)


def person_on_any_sheet(columns: PersonColumns, row: Sequence[str]) -> Person | None:
    """The person in a row of a roster or a list of groups, with what any platform can add from its own columns."""
    person = columns.person(row)
    for one in PLATFORMS:
        person = person and one.person_on_sheet(person, columns, row)
    return person
