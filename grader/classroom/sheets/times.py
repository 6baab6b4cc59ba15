"""A time as a platform spells it in the instructor's language: "vendredi 20 novembre 2026, 23:59"."""

import re
from datetime import datetime

from grader.classroom.sheets.name_forms import words

_CLOCK = re.compile(r"(?<!\d)(\d{1,2})\s?[:_.h]?\s?(\d\d)(?::(\d\d))?\s*(?:([ap])\.?\s?m\.?|uhr|h)?$", re.I)
# English, French, Spanish, Portuguese, Italian, Dutch and German, without accents.
_MONTHS = (
    "january janvier enero janeiro gennaio januari janner",
    "february fevrier febrero fevereiro febbraio februari",
    "march mars marzo marco maart mrt mrz",
    "april avril abril aprile",
    "may mayo maio maggio mei",
    "june juin junio junho giugno",
    "july juillet julio julho luglio",
    "augustus aout agosto",
    "september septembre septiembre setiembre setembro settembre",
    "october octobre octubre outubro ottobre oktober",
    "november novembre noviembre novembro",
    "december decembre diciembre dezembro dicembre dezember",
)
_SHORTEST_MONTH = 3
# Chinese, Japanese and Korean put "morning" or "afternoon" before a 12-hour clock.
_HALF_OF_THE_DAY = re.compile("[午晚晨]|오[전후]")


def read_time(text: str) -> str | None:
    """In ISO form. None for what could be misread, such as 03/04/2026, or a month in another language."""
    clock = _CLOCK.search(text)
    if not clock or _HALF_OF_THE_DAY.search(text):
        return None
    date = text[: clock.start()]
    numbers = [int(number) for number in re.findall(r"\d+", date)]
    months = {month for word in words(re.sub(r"\d", " ", date)) for month in _months_that_begin_with(word)}
    if len(months) == 1 and len(numbers) == 2:
        year, month, day = max(numbers), months.pop(), min(numbers)
    elif len(numbers) == 3:
        year, month, day = numbers
    else:
        return None
    hour, minute, second = (int(part or 0) for part in clock.groups()[:3])
    if clock[4]:
        hour = hour % 12 + 12 * (clock[4].lower() == "p")
    try:
        return datetime(year, month, day, hour, minute, second).isoformat() if 2000 <= year < 2200 else None
    except (ValueError, OverflowError):
        return None


def _months_that_begin_with(word: str) -> list[int]:
    """The whole word must fit, since a weekday such as "mardi" begins as a month does."""
    if len(word) < _SHORTEST_MONTH:
        return []
    return [month for month, names in enumerate(_MONTHS, 1) if f" {word}" in f" {names}"]
