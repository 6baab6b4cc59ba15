"""Reading the rubric and the deadline: the parts of a score that no program's run decides."""

import zoneinfo
from difflib import get_close_matches

from grader.authoring.assignment.schema import AssignmentFile
from grader.base.keys.document import Document, quote
from grader.base.values.deadlines import read_deadline
from grader.base.values.lateness import LatePolicy
from grader.base.values.rubric import RubricItem, title_key


def read_rubric(document: Document, file: AssignmentFile) -> tuple[RubricItem, ...]:
    items: dict[str, RubricItem] = {}
    for index, item in enumerate(file.rubric):
        title, place = " ".join(item.title.split()), document.place("rubric", index)
        if not title:
            raise place.fault("this item has an empty title. Marks are given by title, so it needs one.")
        if title_key(title) in items:
            raise place.fault(f"the rubric already has an item {quote(title)}. Give this one another title.")
        if not item.points:
            raise place.fault(f"{quote(title)} is worth nothing. Give it points, or delete it.")
        items[title_key(title)] = RubricItem(title, item.points)
    return tuple(items.values())


def read_late_policy(document: Document, file: AssignmentFile) -> LatePolicy | None:
    late = file.late
    if late is None:
        return None
    try:
        due = read_deadline(late.due)
    except ValueError as error:
        raise document.place("late", "due").fault(str(error)) from None
    for key in ("per_day", "at_most"):
        # A share of "1" is all of it, but here someone may well mean one point.
        typed = document.data["late"].get(key, "%")
        if "%" not in typed:
            advice = "Write a percentage of the full score, such as 10%."
            raise document.place("late", key).fault(f"{quote(typed)} could be points or a share. {advice}")
    _check_zone(document, late.zone)
    return LatePolicy(due=due, zone=late.zone, per_day=float(late.per_day), at_most=float(late.at_most))


def _check_zone(document: Document, zone: str) -> None:
    """Refuses all but UTC and full names such as Europe/Paris.

    EST would stay on winter time all year, and "localtime" depends on the machine.
    """
    if "/" in zone or zone == "UTC":
        try:
            zoneinfo.ZoneInfo(zone)
            return
        except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
            pass
    known = sorted(name for name in zoneinfo.available_timezones() if "/" in name)
    spellings = {spelling.lower(): name for name in known for spelling in (name, name.rpartition("/")[2])}
    close = get_close_matches(zone.lower(), spellings, n=1, cutoff=0.85)
    hint = f'Did you mean "{spellings[close[0]]}"?' if close else "Write one such as America/New_York, or UTC."
    raise document.place("late", "zone").fault(f"{quote(zone)} is not a time zone's full name. {hint}")
