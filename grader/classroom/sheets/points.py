"""Numbers of points, as sheets spell them."""

import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

from grader.base.text import plain

_NUMBER = re.compile(
    r"(?P<whole>\d{1,9}|[1-9]\d{0,2}(?P<group>[,.' ])\d{3})(?:(?!(?P=group))(?P<mark>[.,])(?P<part>\d+))?"
)
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def _parts(cell: str) -> re.Match[str] | None:
    text = plain(cell).strip()
    return None if _EITHER_WAY.fullmatch(text) else _NUMBER.fullmatch(text)


def read_points(cell: str) -> Decimal | None:
    """Nothing for what is no number, or is either of two: 1,000 is one or a thousand."""
    found = _parts(cell)
    return Decimal(re.sub(r"\D", "", found["whole"]) + f".{found['part'] or 0}") if found else None


def decimal_mark(cells: Iterable[str]) -> str:
    """That of the first number that has one."""
    return next((found["mark"] for found in map(_parts, cells) if found and found["mark"]), ".")


def scaled(score: float, max_score: float, maximum: Decimal) -> Decimal:
    """To hundredths, which is all that gradebooks show. Rounding never lifts a score over the maximum."""
    points = (Decimal(str(score)) * maximum / Decimal(str(max_score))).quantize(Decimal("0.01"), ROUND_HALF_UP)
    return min(points, maximum) if score <= max_score else points


def spell(points: Decimal, mark: str = ".") -> str:
    return f"{points.normalize():f}".replace(".", mark)
