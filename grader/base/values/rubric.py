"""What a person gives: points for the items of a rubric, and comments on lines of source."""

from dataclasses import dataclass

from grader.base.text import plain, typed_signs


@dataclass(frozen=True, kw_only=True)
class Mark:
    """`stale` says why it must be given again, such as that the submission has changed. Until then it still counts."""

    points: float
    author: str
    date: str
    comment: str = ""
    stale: str | None = None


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
    """`code` is the line as its author saw it. The comment is `stale` when the submission has changed since."""

    id: str
    file: str
    line: int
    code: str
    text: str
    author: str
    date: str
    stale: bool = False


def rubric_points(items: tuple[RubricItem, ...]) -> float:
    """What the items are worth together."""
    return round(sum(item.points for item in items), 6)


def title_key(title: str) -> str:
    """An item keeps its marks through a change of case or spacing in its title."""
    return " ".join(typed_signs(plain(title)).casefold().split())
