"""Matching hand-ins to the roster and its groups, and adding those who handed in nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grader.base.text import first_few
from grader.base.values.finding import Finding
from grader.base.values.person import Member, Person
from grader.base.values.submission import Origin, Submission
from grader.classroom.people.absence import (
    A_LOOSE_FILE,
    SAYS_SUBMITTED,
    Absences,
    Authorship,
    readme_of,
)
from grader.classroom.people.group_file import StatedGroup
from grader.classroom.people.groups import GroupSigns, Teams, group_names
from grader.classroom.people.matcher import Matcher
from grader.classroom.platforms.registry import platform

_NOTHING = Finding("no-submission", "Nothing was handed in: the student is on the roster, but not in the submissions.")
_NOTHING_FOUND = Finding("no-submission", "No hand-in has been matched to this student yet.")
_MOST_LOOSE_FILES = 30


@dataclass(frozen=True)
class Enrolled:
    """A class after matching with its roster.

    `submissions` end with an empty one for each absent student. `present` has the names that the other students would
    have had if they were absent.
    """

    submissions: list[Submission]
    warnings: tuple[str, ...] = ()
    present: frozenset[str] = frozenset()


class Enrolment:
    """Matches hand-ins to the roster's rows and groups as it is made. `finish` then gives the outcome.

    A hand-in is known by its index, `at`, and a person on the roster by theirs, `row`.
    """

    def __init__(
        self,
        submissions: list[Submission],
        roster: tuple[Person, ...],
        groups: Sequence[StatedGroup],
        source: str,
        programs: tuple[str, ...],
    ) -> None:
        self._submissions, self._source, self._groups_stated = submissions, source, bool(groups)
        self._matcher = matcher = Matcher(dict(enumerate(roster)))
        self._teams = Teams(matcher, groups)
        self._roster = [
            replace(one, group=self._teams.name_for(row)) if groups else one for row, one in enumerate(roster)
        ]
        folders = [one.student for one in submissions if platform(one.origin.platform).named_by_hand]
        self._aliases = defaultdict(list, matcher.aliases(folders, programs))
        self._names = [group_names(one.origin, self._aliases[one.student]) for one in submissions]
        self._fitting = [self._rows_for(at) for at in range(len(submissions))]
        self._loose = self._match_without_middle_names()
        self._author = {at: min(rows) for at, rows in enumerate(self._fitting) if len(rows) == 1}
        signs = {at: GroupSigns(names, self._author.get(at)) for at, names in enumerate(self._names)}
        self._team_of = self._teams.assign(signs)

    def _rows_for(self, at: int) -> set[int]:
        one = self._submissions[at]
        if self._teams.has_a_groups_number(one.origin, self._names[at]):
            return set()
        return self._matcher.authors(one.origin, self._aliases[one.student])

    def _match_without_middle_names(self) -> list[int]:
        """Matches the hand-ins that fit no row by dropping a middle name, to rows that no other hand-in fits.

        Returns the hand-ins that were matched in this way.
        """
        taken, loose = set().union(*self._fitting), []
        for at, one in enumerate(self._submissions):
            if not (self._fitting[at] or self._teams.named(self._names[at])):
                rows = self._matcher.nearly(one.origin, self._aliases[one.student])
                if rows.isdisjoint(taken):
                    self._fitting[at] = rows
                    loose += [at] * (len(rows) == 1)
        return loose

    def finish(self, unassigned: Sequence[tuple[str, str]]) -> Enrolled:
        """Adds the roster's details to each submission, and an empty submission for each absent student."""
        if all(platform(one.origin.platform).is_anonymous(one.origin) for one in self._submissions):
            warning = "The roster was not used: the download is anonymous, so nobody in it can be matched."
            return Enrolled(self._submissions, (warning,))
        result = [self._identified(at) for at in range(len(self._submissions))]
        present = {*self._author.values(), *(row for team in self._team_of.values() for row in team.rows)}
        ties = self._ties()
        tied = set().union(*ties)
        absent = [person for row, person in enumerate(self._roster) if row not in present and row not in tied]
        warnings = list(self._warnings())
        for rows, hand_ins in ties.items():
            students = " and ".join(result[at].student for at in hand_ins)
            people = self._people(sorted(rows))
            remark = f"The roster cannot be matched to {students}: more than one student fits, {_either(people)}."
            warnings.append(f"{remark} Give the roster the ids that the submissions carry.")
            if len(rows - present) > len(hand_ins):
                # That one of these handed in nothing is certain, though not who.
                absent += [Person(_either(people))] * (len(rows - present) - len(hand_ins))
                for at in hand_ins:
                    result[at] = replace(result[at], doubts=(*result[at].doubts, remark))
        absent.sort(key=repr)
        absences = Absences(absent, [self._authorship(at, one) for at, one in enumerate(result)], unassigned)
        result += [self._absent(person, absences) for person in absent]
        return Enrolled(result, tuple(warnings), frozenset(self._row_name(self._roster[row]) for row in present))

    def _ties(self) -> dict[frozenset[int], list[int]]:
        """The hand-ins that fit several rows, by those rows."""
        ties = defaultdict(list)
        for at, rows in enumerate(self._fitting):
            if len(rows) > 1 and at not in self._team_of:
                ties[frozenset(rows)].append(at)
        return ties

    def _warnings(self) -> Iterator[str]:
        students = [one.student for one in self._submissions]
        for at in self._loose:
            name = self._roster[self._author[at]].name
            yield f"{students[at]} was taken for {name} on the roster, by part of the name."
        hand_ins = defaultdict(list)
        for at, row in self._author.items():
            hand_ins[row].append(students[at])
        for row, names in hand_ins.items():
            if len(names) > 1:
                yield f"{' and '.join(names)} are both from {self._roster[row]}. An export needs --match to choose."
        unmatched = [name for at, name in enumerate(students) if not self._fitting[at] and at not in self._team_of]
        if unmatched:
            yield f"Graded, but not found on the roster: {first_few(unmatched)}."
        strangers = [str(person) for team in self._teams.stated for person in team.strangers]
        if strangers:
            yield f"In a group, but matched to no one student on the roster: {first_few(strangers)}."

    def _identified(self, at: int) -> Submission:
        """The submission, with the name, id, email and group that the roster has for its student."""
        submission = self._submissions[at]
        origin = replace(submission.origin, readme=readme_of(submission.data))
        source = platform(origin.platform)
        if at in self._author:
            person = self._roster[self._author[at]]
            origin = replace(
                _timed(origin, [person]),
                name=source.shown_name(origin, person),
                id=origin.id or next(iter(person.ids), None),
                email=origin.email or person.email,
                group=person.group,
                person=person,
            )
        elif source.numbers_its_groups and any(one.platform == source.name and one.group for one in self._roster):
            # No student has this name and number, so both are a group's.
            origin = replace(origin, group=origin.name)
        if at not in self._team_of:
            return replace(submission, origin=replace(origin, members=() if self._groups_stated else None))
        team = self._team_of[at]
        people = [*self._people(team.rows), *team.strangers]
        members = tuple(Member(self._row_name(person), person) for person in people)
        if self._teams.named(self._names[at][:1]) is team:
            origin = replace(origin, name=team.name, email=None)
        note = f"This is the work of a group: {'; '.join(map(str, people))}."
        origin = _timed(
            replace(origin, group=team.name, members=members, submitted=submission.origin.submitted), people
        )
        return replace(submission, origin=origin, notes=(note, *submission.notes))

    def _authorship(self, at: int, submission: Submission) -> Authorship:
        unknown = Authorship(submission.student, submission.origin, submission.sources)
        if at in self._team_of:
            team = self._team_of[at]
            authors = self._people(team.rows)
            return replace(unknown, authors=authors, settled=True, strangers=team.strangers)
        people = self._people(sorted(self._fitting[at]))
        return replace(unknown, authors=people) if at in self._author else replace(unknown, candidates=people)

    def _people(self, rows: Sequence[int]) -> list[Person]:
        return [self._roster[row] for row in rows]

    def _row_name(self, person: Person) -> str:
        return platform(self._source).row_for(person)[0]

    def _absent(self, person: Person, absences: Absences) -> Submission:
        """The empty submission of an absent student, with any doubts that they really handed in nothing."""
        student, identifier = platform(self._source).row_for(person)
        origin = Origin(
            self._source, person.name, identifier, person.email, attempts=0, group=person.group, person=person
        )
        # A doubt for each file, so that one which comes later opens the review again.
        doubts = [f"{A_LOOSE_FILE}{name}" for name in absences.loose_files[:_MOST_LOOSE_FILES]]
        doubt = absences.doubt(person)
        if doubt:
            way_out = "Name the groups with --groups, or the authors with --match when you export."
            if doubt == SAYS_SUBMITTED:
                way_out = "Download the hand-ins again, or name theirs with --match when you export."
            doubts.insert(0, f"No 0 is exported yet: {doubt}. {way_out}")
        return Submission(student, origin=origin, refusal=_NOTHING_FOUND if doubts else _NOTHING, doubts=tuple(doubts))


def _either(people: Sequence[Person]) -> str:
    return " or ".join(dict.fromkeys(map(str, people)))


def _timed(origin: Origin, authors: Sequence[Person]) -> Origin:
    """The origin with the time of the hand-in and the deadline that the roster has for its authors.

    A download may have no times where its sheet has. A group gets its last change, and its latest deadline.
    """
    times = [person.submitted_at for person in authors if person.submitted_at]
    due = max((person.due for person in authors if person.due), default=None)
    return replace(origin, submitted=origin.submitted or max(times, default=None), due=due)
