"""What a person gives: points for the items of a rubric, and comments on lines of source."""

from collections.abc import Iterable
from dataclasses import dataclass

from grader.base.text import plain, typed_signs


@dataclass(frozen=True, kw_only=True)
class Mark:
    """`stale` says why it must be given again, such as that the submission has changed. Until then it still counts.

    `points` are what it earns. Where comments take some off, `given` are those that the marker gave.
    """

    points: float
    author: str
    date: str
    comment: str = ""
    stale: str | None = None
    given: float | None = None

    @property
    def before_comments(self) -> float:
        return self.points if self.given is None else self.given


@dataclass(frozen=True)
class RubricItem:
    """It is worth `points`. In a scheme it has no `mark`, and in a grade it has one once somebody has given it."""

    title: str
    points: float
    mark: Mark | None = None

    @property
    def earned(self) -> float:
        return self.mark.points if self.mark else 0

    @property
    def is_settled(self) -> bool:
        return self.mark is not None and not self.mark.stale


@dataclass(frozen=True, kw_only=True)
class Comment:
    """`code` is the line as its author saw it. The comment is `stale` when the submission has changed since.

    Until then it may take points `off` an `item` of the rubric.
    """

    id: str
    file: str
    line: int
    code: str
    text: str
    author: str
    date: str
    stale: bool = False
    item: str | None = None
    off: float | None = None

    @property
    def wording(self) -> tuple[str, str | None, float | None]:
        """What all the uses of one comment have in common."""
        return self.text, self.item, self.off

    @property
    def said(self) -> str:
        """The text, with what it costs."""
        return f"{self.text} ({self.item}: -{self.off:g})" if self.off and not self.stale else self.text


def rubric_points(items: tuple[RubricItem, ...]) -> float:
    """What the items are worth together."""
    return round(sum(item.points for item in items), 6)


def points_off(item: RubricItem, comments: Iterable[Comment]) -> float:
    """What the comments take off the item."""
    return sum(one.off or 0 for one in comments if not one.stale and title_key(one.item or "") == title_key(item.title))


def title_key(title: str) -> str:
    """An item keeps its marks through a change of case or spacing in its title."""
    return " ".join(typed_signs(plain(title)).casefold().split())
