"""Reading a date and time as a person or a platform spells it.

Both "Nov 20, 2026 11:59 PM" and "vendredi 20 novembre 2026, 23:59" are read. What could be misread is refused.
"""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time

from grader.base.text import plain

_HALF = r"\s*(?:(?P<half>[ap])\.?\s?m\b\.?|uhr|h\b)?"
# Brightspace's file names cannot hold a colon, and have 1149 AM.
_CLOCK_LAST = re.compile(
    rf"(?P<date>.*?)(?<![\d:])(?P<hour>\d\d?)(?:(?: ?[:_.h] ?)?(?P<minute>\d\d)(?::(?P<second>\d\d))?)?{_HALF}"
)
_CLOCK_FIRST = re.compile(rf"(?P<hour>\d\d?)(?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d))?)?{_HALF}[ ,]+(?P<date>.*\d)")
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
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_FILLERS = ("on", "the", "of", "st", "nd", "rd", "th")
_SHORTEST_NAME = 3
_LONGEST = 100
# Chinese, Japanese and Korean put "morning" or "afternoon" before a 12-hour clock.
_HALF_OF_THE_DAY = re.compile("[午晚晨]|오[전후]")


def read_time(text: str) -> str | None:
    """The date and time in ISO form, or None for a text that `parse_time` refuses."""
    with suppress(ValueError):
        return parse_time(text).isoformat()
    return None


def parse_time(text: str) -> datetime:
    """The date and time, with no zone. Raises ValueError with the cause for an unclear one, such as 03/04/2026."""
    text = re.sub(r"(?:12(?::00)? ?)?\bnoon\b", "12:00", " ".join(plain(text).casefold().split()))
    if len(text) > _LONGEST or _HALF_OF_THE_DAY.search(text):
        raise ValueError("its form is not known")
    if "midnight" in text:
        raise ValueError("midnight could be the start of that day or its end")
    for pattern in (_CLOCK_LAST, _CLOCK_FIRST):
        found = pattern.fullmatch(text)
        if found and (found["minute"] or found["half"]) and re.search(r"\d{4}", found["date"]):
            words = _words(found["date"])
            # After the clock, an unknown word may be a zone. Before it, it is a weekday in some language.
            if pattern is _CLOCK_LAST or all(_is_known(word) for word in words):
                return datetime.combine(_date(found["date"], words), _clock(found))
    raise ValueError("it needs a day, a month, a year of four digits and a time of day, with no zone")


def _clock(found: re.Match[str]) -> time:
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    if found["half"] and hour <= 12:
        hour = hour % 12 + 12 * (found["half"] == "p")
    return time(hour, minute, second)


def _date(text: str, words: list[str]) -> date:
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    months = {month for word in words for month in _places(word, _MONTHS)}
    if len(months) == 1 and len(numbers) == 2:
        year, month, day = max(numbers), months.pop() + 1, min(numbers)
    elif len(numbers) != 3:
        raise ValueError("its month is not known, or it has a zone")
    elif numbers[0] > 31:
        year, month, day = numbers
    else:
        day, month, year = numbers
        is_day_first = day > 12 or day == month or re.search(r"\d\. ?\d+\. ?\d{4}", text)
        if month > 12:
            day, month = month, day
        elif not is_day_first:
            raise ValueError("the day or the month could come first")
    if not 2000 <= year < 2200 or day > 31 or month > 12:
        raise ValueError("there is no such day")
    found = date(year, month, day)
    weekdays = {weekday for word in words for weekday in _places(word, _WEEKDAYS)}
    if weekdays and found.weekday() not in weekdays:
        raise ValueError(f"that day is a {_WEEKDAYS[found.weekday()].title()}")
    return found


def _words(text: str) -> list[str]:
    without_accents = (letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return re.findall(r"[^\W\d_]+", "".join(without_accents))


def _is_known(word: str) -> bool:
    return word in _FILLERS or bool(_places(word, _MONTHS + _WEEKDAYS))


def _places(word: str, names: tuple[str, ...]) -> list[int]:
    """The indices of the names that have a spelling which begins with the word.

    The whole word must fit, and not just its first letters, since the weekday "mardi" begins as a month does.
    """
    if len(word) < _SHORTEST_NAME:
        return []
    return [place for place, spellings in enumerate(names) if f" {word}" in f" {spellings}"]
