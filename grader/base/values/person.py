"""A student, as a roster or a gradebook knows them."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Person:
    """One row of a roster or a gradebook.

    `ids` are as typed. Where the sheet comes from a `platform`, `platform_id` is the id that its downloads carry.

    `group`, `submitted`, `submitted_at` and their own `due` are what the sheet says of their work. Those do not count
    when people are compared.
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
    """A member of the group that a hand-in is from. `student` is their name in the results, should they need a row."""

    student: str
    person: Person
