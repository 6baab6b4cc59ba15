"""What a person gives: points for the items of a rubric, and comments on lines of source."""

from collections.abc import Iterable
from dataclasses import dataclass

from grader.base.text import plain, typed_signs


@dataclass(frozen=True, kw_only=True)
class Mark:
    """The points that a person gave for one item of the rubric.

    `points` are what it earns. Where comments take some off, `given` are those that the marker gave.

    `stale` says why it must be given again, such as that the submission has changed. Until then it still counts.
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
    """Something that a person marks, worth `points`. It has a `mark` only in a grade, once somebody has given one."""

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
    """A marker's comment on one line of a student's source. `code` is that line as the marker saw it.

    It may take points `off` an `item` of the rubric, until the submission changes and makes it `stale`.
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
    """The form in which items' titles are compared, so that marks survive a change of case or spacing."""
    return " ".join(typed_signs(plain(title)).casefold().split())
