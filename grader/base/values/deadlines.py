"""Reading a deadline, and counting the days after it.

Days are those of the calendar in the policy's zone, so each ends at the deadline's time of day, also when the clocks
change. With work due on Saturday at 23:59 and the clocks put back on Sunday, the first day late is 25 hours long: it
ends on Sunday at 23:59, and not at 22:59.
"""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from grader.base.text import one_line, shorten
from grader.base.values.lateness import Extension, Lateness, LatePolicy
from grader.base.values.submission import Origin
from grader.base.values.times import parse_time

_TO_THE_MINUTE = len("2026-11-20 23:59")


def read_deadline(text: str) -> str:
    """Turns a typed date and time into the stored form, "2026-11-20 23:59". Raises ValueError with advice."""
    try:
        moment = parse_time(text)
    except ValueError as error:
        typed = shorten(one_line(text), 60)
        raise ValueError(f'"{typed}" is not a date and time: {error}. Write one such as "2026-11-20 23:59".') from None
    return moment.isoformat(" ", "seconds" if re.search(r"\d:\d\d:\d\d", text) else "minutes")


def days_after(deadline: str, days: int) -> str:
    later = datetime.fromisoformat(deadline) + timedelta(days=days)
    return later.isoformat(" ")[: len(deadline)]


def lateness(policy: LatePolicy, origin: Origin, extension: Extension | None, full_score: float) -> Lateness:
    """How late a hand-in is, and what that costs.

    The origin's times are in ISO form, and one without an offset is in the policy's zone. Any other text counts as an
    unknown time, for which nothing is deducted.
    """
    zone = ZoneInfo(policy.zone)
    moment, on_the_platform = _moment(origin.submitted, zone), _moment(origin.due, zone)
    # The latest holds, so that an extension never shortens the time, should the whole class be given longer.
    due = max(policy.due, extension.until if extension else "", _spelled(on_the_platform) if on_the_platform else "")
    if moment is None or (origin.due and not on_the_platform):
        return Lateness(due=due, extension=extension)
    days = _days_begun(due, moment)
    penalty = round(min(days * policy.per_day, policy.at_most) * full_score, 6)
    return Lateness(due=due, handed_in=_spelled(moment), days=days, penalty=penalty, extension=extension)


def _spelled(moment: datetime) -> str:
    return moment.replace(tzinfo=None).isoformat(" ", "seconds").removesuffix(":00")


def _moment(submitted: str | None, zone: ZoneInfo) -> datetime | None:
    try:
        moment = datetime.fromisoformat(submitted or "").replace(microsecond=0)
        return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
    except (ValueError, OverflowError):
        return None


def _days_begun(due: str, moment: datetime) -> int:
    """How many days have begun between the deadline and the moment. A deadline of 23:59 lasts until 23:59:59."""
    last_second = datetime.fromisoformat(due)
    if len(due) == _TO_THE_MINUTE:
        last_second = last_second.replace(second=59)
    days = max(0, (moment.date() - last_second.date()).days - 1)
    while moment.timestamp() > _instant(last_second + timedelta(days=days), moment):
        days += 1
    return days


def _instant(clock: datetime, beside: datetime) -> float:
    """The timestamp of a clock time in the zone of `beside`. Where the clocks repeat or skip it, the later of two."""
    return max(clock.replace(tzinfo=beside.tzinfo, fold=fold).timestamp() for fold in (0, 1))
