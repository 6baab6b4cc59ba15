"""Brightspace: `userId-folderId - Name - Dec 5, 2024 1149 AM`, as a folder or followed by ` - file`."""

import re
from datetime import datetime

from grader.domain.submission import Origin
from grader.intake.platforms.upload import Upload, label
from grader.intake.tree import Folder, Node

_NAME = re.compile(
    r"(?P<first>\d+)-(?P<second>\d+) - (?P<name>.+?) ?- "
    r"(?P<when>(?:(?! - ).){0,20}\b20\d\d\b(?:(?! - ).){3,24})(?: - (?P<file>.+))?"
)
_CLOCK = re.compile(r"(?<!\d)(\d{1,2})\s?[_.h]?\s?(\d\d)\s*(?:([ap])\.?\s?m\.?)?$", re.I)
# English, French, Spanish, Portuguese, Dutch and German, by the shortest start that tells the month.
_MONTHS = (
    *("jan|ene", "f[eé][bv]", "m[aä]r|mrt|maa", "a[pvb]r", "ma[yi]|mei", "jun|juin"),
    *("jul|juil", "aug|ao[uû]|ago", "se[pt]", "o[cku]t", "nov", "d[eéi][cz]"),
)
_UNORDERED = "The times of the attempts could not be read, so the one that was graded may not be the latest."


def uploads(nodes: list[Node]) -> list[Upload]:
    matches = [(node, found) for node in nodes if (found := _NAME.fullmatch(node.name))]
    matches = [(node, found) for node, found in matches if found["file"] or isinstance(node, Folder)]
    # One of the two numbers is the assignment's, and is the same for everybody.
    firsts, seconds, names = ({found[part] for _, found in matches} for part in ("first", "second", "name"))
    only_second_varies = len(firsts) == 1 and len(seconds) > 1 and len(names) > 1
    user = "second" if only_second_varies else "first"
    result = []
    for node, found in matches:
        when = _time(found["when"])
        origin = Origin("brightspace", found["name"], found[user], submitted=when or found["when"])
        student = label(found["name"], found[user])
        doubt = None if when else _UNORDERED
        result.append(Upload(student, origin, node, found["file"], attempt=when or found["when"], doubt=doubt))
    return result


def split_name(name: str | None) -> tuple[str | None, str | None]:
    """Some sites put the student's number before the name, and a group's hand-in has the group's name there."""
    label, _, own = (name or "").rpartition(" - ")
    if label and is_student_number(own):
        label, own = own, label
    return label or None, own or None


def is_student_number(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z]{0,3}\d{4,}[A-Za-z]?", text) is not None


def _time(text: str) -> str | None:
    clock = _CLOCK.search(text)
    if not clock:
        return None
    date = text[: clock.start()].lower()
    numbers = [int(number) for number in re.findall(r"\d+", date)]
    months = [number for number, start in enumerate(_MONTHS, 1) if re.search(rf"\b(?:{start})", date)]
    if len(months) == 1 and len(numbers) == 2:
        year, month, day = max(numbers), months[0], min(numbers)
    elif len(numbers) == 3 and numbers[0] > 31:
        year, month, day = numbers
    else:
        return None
    hour = int(clock[1]) % 12 + 12 * (clock[3].lower() == "p") if clock[3] else int(clock[1])
    try:
        return datetime(year, month, day, hour, int(clock[2])).isoformat()
    except (ValueError, OverflowError):
        return None
