"""A student, as a roster or a gradebook knows them."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Person:
    """`ids` are as typed. `platform_id` is the one that the downloads of `platform` carry, where the sheet is its.

    `group`, `submitted`, `submitted_at` and their own `due` are what the sheet says of their work,
    and no part of who they are.
    """

    name: str | None = None
    email: str | None = None
    usernames: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    platform: str | None = None
    platform_id: str | None = None
    group: str | None = field(default=None, compare=False)
    submitted: bool = field(default=False, compare=False)
    submitted_at: str | None = field(default=None, compare=False)
    due: str | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return self.name or next(iter((*self.usernames, *self.ids)), None) or self.email or ""


@dataclass(frozen=True)
class Member:
    """One of the group that a hand-in is from. `student` is their name in the results, should they need a row."""

    student: str
    person: Person
