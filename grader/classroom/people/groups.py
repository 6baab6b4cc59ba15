"""Which group each hand-in is from.

A group's hand-in comes once. Moodle names it for the group, and so does Canvas, beside the id of one member. Where the
platform knows of no groups, one member hands in under their own name.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from grader.base.errors import InputError
from grader.base.values.person import Person
from grader.base.values.submission import Origin
from grader.classroom.people.group_file import StatedGroup, group_key, person_called
from grader.classroom.people.matcher import Matcher, Row
from grader.classroom.platforms.registry import platform
from grader.classroom.sheets.name_forms import bare

# From the strictest to the loosest: only the first tells "C++" from "C#".
_NAME_KEYS: tuple[Callable[[str], str], ...] = (str.strip, group_key, bare)


@dataclass(frozen=True)
class Team(Generic[Row]):
    """A group, with its members found on a sheet. `strangers` are those who fit no row, or several."""

    name: str
    rows: tuple[Row, ...]
    strangers: tuple[Person, ...] = ()


@dataclass(frozen=True)
class GroupSigns(Generic[Row]):
    """What may show a hand-in's group: the `names` that it goes by, and the row of whoever sent it, if known."""

    names: tuple[str, ...]
    author: Row | None


class Teams(Generic[Row]):
    """The class's groups: those that the instructor `stated` with --groups, and those in a column of the sheet.

    Such a column may well hold tutorial groups, so one of those is taken only for a hand-in that is named for it.
    """

    def __init__(self, matcher: Matcher[Row], stated: Sequence[StatedGroup] = ()) -> None:
        self.stated = [find_team(group, matcher) for group in stated]
        self._of_row: dict[Row, Team[Row]] = {}
        for team in self.stated:
            for row in team.rows:
                other = self._of_row.setdefault(row, team)
                if other is not team:
                    raise InputError(
                        f'--groups: {matcher.people[row]} is in both "{other.name}" and "{team.name}".'
                        " Keep just the groups of this assignment."
                    )
        rows: dict[str, list[Row]] = defaultdict(list)
        for row, person in matcher.people.items():
            if person.group:
                rows[person.group].append(row)
        listed = [Team(name, tuple(members)) for name, members in rows.items()]
        self._by_name = [_index_by(teams, key) for teams in (self.stated, listed) for key in _NAME_KEYS]

    def name_for(self, row: Row) -> str | None:
        """The name of the stated group that this row is in."""
        team = self._of_row.get(row)
        return team.name if team else None

    def named(self, names: Sequence[str]) -> Team[Row] | None:
        """The one group that has any of these names. Stated groups are tried first, and so are exact spellings."""
        for key, teams in self._by_name:
            for name in names:
                found = teams.get(key(name), [])
                if len(found) == 1:
                    return found[0]
        return None

    def has_a_groups_number(self, origin: Origin, names: Sequence[str]) -> bool:
        """Whether the id on the hand-in is that of a group, and so says nothing of the student who has it too."""
        if not (origin.attempts and platform(origin.platform).numbers_its_groups):
            return False
        return bool(origin.group and origin.name == origin.group) or self.named(names) is not None

    def assign(self, hand_ins: Mapping[int, GroupSigns[Row]]) -> dict[int, Team[Row]]:
        """Finds the group of each hand-in that has one.

        A group with two hand-ins gets neither, since nothing says which of them the other members stand behind.
        """
        found = {at: self._team(signs) for at, signs in hand_ins.items()}
        times = Counter(found.values())
        return {at: team for at, team in found.items() if team and times[team] == 1}

    def _team(self, signs: GroupSigns[Row]) -> Team[Row] | None:
        named = self.named(signs.names)
        if signs.author is None:
            return named
        if named:
            # If its sender is not in it, these are the groups of some other assignment.
            return named if signs.author in named.rows else None
        return self._of_row.get(signs.author)


def _index_by(
    teams: list[Team[Row]], key: Callable[[str], str]
) -> tuple[Callable[[str], str], dict[str, list[Team[Row]]]]:
    index = defaultdict(list)
    for team in teams:
        if key(team.name):
            index[key(team.name)].append(team)
    return key, index


def find_team(group: StatedGroup, matcher: Matcher[Row]) -> Team[Row]:
    """Looks up each member of a stated group on the matcher's sheet."""
    members = group.members
    # A short number is the group's, whoever has it for an id.
    may_name_a_member = group.may_be_a_member and not re.fullmatch(r"\d{1,3}", group.name)
    if may_name_a_member and matcher.like(person_called(group.name)):
        members = (person_called(group.name), *members)
    found = {person: matcher.like(person) for person in members}
    rows = dict.fromkeys(row for fitting in found.values() if len(fitting) == 1 for row in fitting)
    return Team(group.name, tuple(rows), tuple(person for person, fitting in found.items() if len(fitting) != 1))


def group_names(origin: Origin, aliases: Iterable[str]) -> tuple[str, ...]:
    """The names in the download that may be a group's. `aliases` are the readings of a plain folder's name."""
    return tuple(filter(None, (*platform(origin.platform).group_names(origin), *aliases)))
