"""Reading, scaling and writing the numbers of points in a gradebook."""

import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

from grader.base.text import plain

_NUMBER = re.compile(
    r"(?P<whole>\d{1,9}|[1-9]\d{0,2}(?P<group>[,.' ])\d{3})(?:(?!(?P=group))(?P<mark>[.,])(?P<part>\d+))?"
)
DECIMALS_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def _parts(cell: str) -> re.Match[str] | None:
    text = plain(cell).strip()
    return None if DECIMALS_OR_THOUSANDS.fullmatch(text) else _NUMBER.fullmatch(text)


def read_points(cell: str) -> Decimal | None:
    """The number in a cell. None if there is none, or if it is ambiguous: 1,000 is one or a thousand."""
    found = _parts(cell)
    return Decimal(re.sub(r"\D", "", found["whole"]) + f".{found['part'] or 0}") if found else None


def decimal_mark(cells: Iterable[str]) -> str:
    """The decimal mark of the first number that has one, or else a full stop."""
    return next((found["mark"] for found in map(_parts, cells) if found and found["mark"]), ".")


def scaled(score: float, max_score: float, maximum: Decimal) -> Decimal:
    """A score scaled to a column's maximum.

    It is rounded to hundredths, which is all that gradebooks show. Rounding never lifts it over the maximum.
    """
    points = (Decimal(str(score)) * maximum / Decimal(str(max_score))).quantize(Decimal("0.01"), ROUND_HALF_UP)
    return min(points, maximum) if score <= max_score else points


def spell(points: Decimal, mark: str = ".") -> str:
    return f"{points.normalize():f}".replace(".", mark)
