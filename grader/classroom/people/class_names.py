"""Finding the row of the results that a typed name stands for.

A group's hand-in and its members are different things, even where the hand-in has one member's name. The hand-in has a
row. A member has one only while an override sets them apart, but always has a name for it.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property

from grader.base.errors import InputError, suggest
from grader.base.text import one_line, plain, shorten
from grader.base.values.person import Member, Person
from grader.base.values.submission import Origin
from grader.classroom.people.matcher import Matcher

WHOLE_GROUP = " (group)"
"""After any name of a group's hand-in or of a member, this stands for the hand-in."""

_MOST_NAMED = 8


def member_rows(origins: Mapping[str, Origin]) -> dict[str, tuple[str, Member]]:
    """Every member of a group, with the name of the group's hand-in, by the name that their own row would have."""
    hand_ins = {name for name, origin in origins.items() if origin.is_a_hand_in}
    return {
        f"{member.student} (member)" if member.student in hand_ins else member.student: (name, member)
        for name, origin in origins.items()
        for member in origin.members or ()
    }


class ClassNames:
    """Finds a student by their name in the table, in any case, or else by whatever the matcher knows them by."""

    def __init__(self, origins: Mapping[str, Origin], where: object) -> None:
        self._origins, self._where = origins, where
        self._members = member_rows(origins)

    def row(self, typed: str) -> str:
        """The row to show for a typed name. A member stands for their group's hand-in, unless they have a row."""
        return self._one(typed, {name if name in self._origins else self._hand_in(name) for name in self._fit(typed)})

    def hand_in(self, typed: str) -> str:
        """The one hand-in that a typed name stands for. A member stands for their group's."""
        return self._one(typed, self.hand_ins(typed))

    def hand_ins(self, typed: str) -> set[str]:
        """All the hand-ins that a typed name could stand for."""
        return set(map(self._hand_in, self._fit(typed)))

    def alone(self, typed: str) -> str:
        """The row to override for a typed name. A member stands for themselves, and not for their group.

        A name that is both a member's and their group's is refused.
        """
        name = self._one(typed, self._fit(typed))
        for member in self._in_the_table(typed) and self._called(self._people, typed):
            if member in self._members and self._members[member][0] == name:
                both = f'"{typed}" is both a group\'s hand-in and one of its members.'
                raise InputError(one_line(f'{both} Name "{name}{WHOLE_GROUP}" or "{member}".'))
        return name

    def _fit(self, typed: str) -> set[str]:
        """The names of all the rows and members that fit, by the surest kind of match that finds any."""
        if typed in self._origins or typed in self._members:
            return {typed}
        if typed.endswith(WHOLE_GROUP):
            return self.hand_ins(typed.removesuffix(WHOLE_GROUP))
        # The id on a group's hand-in may be that of one member, who then comes first.
        return self._in_the_table(typed) or self._called(self._people, typed) or self._called(self._groups, typed)

    def _hand_in(self, name: str) -> str:
        return self._members[name][0] if name in self._members else name

    def _one(self, typed: str, found: set[str]) -> str:
        """The only name that was found. If there are none or several, it raises an InputError with suggestions."""
        if len(found) == 1:
            return min(found)
        near = sorted(found) or [name for name in self._origins if typed.strip() and _folded(typed) in _folded(name)]
        if near:
            hint = "Did you mean " + " or ".join(f'"{name}"' for name in near[:_MOST_NAMED]) + "?"
        else:
            hint = shorten(suggest(typed, self._origins), 300)
        cause = f'{self._where} holds {"more than one" if found else "no"} student "{typed}".'
        raise InputError(one_line(f"{cause} {hint}"))

    def _in_the_table(self, typed: str) -> set[str]:
        return self._table.get(_folded(typed), set())

    @cached_property
    def _table(self) -> dict[str, set[str]]:
        table: dict[str, set[str]] = {}
        for name in (*self._origins, *self._members):
            table.setdefault(_folded(name), set()).add(name)
        return table

    @staticmethod
    def _called(matcher: Matcher[tuple[str, int]], typed: str) -> set[str]:
        return {name for name, _ in matcher.called(typed)}

    @cached_property
    def _people(self) -> Matcher[tuple[str, int]]:
        """A matcher of the individual students.

        Its keys are a row's name and a number, since a student may be in it twice: as the download has them, and as the
        roster does.
        """
        people = {(name, 0): member.person for name, (_, member) in self._members.items()}
        # A member whose row has another name also goes by that of the hand-in.
        people |= {(name, 1): Person(usernames=(member.student,)) for name, (_, member) in self._members.items()}
        for name, origin in self._origins.items():
            if not (origin.members or name in self._members):
                people |= {(name, at): person for at, person in enumerate(_persons(origin))}
        return Matcher(people)

    @cached_property
    def _groups(self) -> Matcher[tuple[str, int]]:
        """A matcher of the groups' hand-ins, by the name of the group or of whoever sent it."""
        groups = {name: origin for name, origin in self._origins.items() if origin.members}
        forms = {name: (*_persons(origin), Person(origin.group)) for name, origin in groups.items()}
        return Matcher({(name, at): person for name in forms for at, person in enumerate(forms[name])})


def _persons(origin: Origin) -> Iterator[Person]:
    yield Person(origin.name, origin.email, ids=(origin.id,) if origin.id else ())
    if origin.person:
        yield origin.person


def _folded(name: str) -> str:
    return plain(name).strip().casefold()
