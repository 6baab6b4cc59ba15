"""Matching hand-ins to the roster and its groups, and adding those who handed in nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.base.text import first_few
from grader.base.values.finding import Finding
from grader.base.values.person import Member, Person
from grader.base.values.submission import Origin, Submission
from grader.classroom.people.absence import SAYS_SUBMITTED, Absences, Authorship, readme_of
from grader.classroom.people.directory import Directory
from grader.classroom.people.group_file import StatedGroup
from grader.classroom.people.groups import GroupSigns, Teams, group_names
from grader.classroom.people.pairing import Pairing
from grader.classroom.platforms.upload import NAMED_BY_HAND, label

_NOTHING = Finding("no-submission", "Nothing was handed in: the student is on the roster, but not in the submissions.")
_NOTHING_FOUND = Finding("no-submission", "No hand-in has been matched to this student yet.")


@dataclass(frozen=True)
class Enrolled:
    """`submissions` end with the absent students. `present` has the names that the others would have had if absent."""

    submissions: list[Submission]
    warnings: tuple[str, ...] = ()
    present: frozenset[str] = frozenset()


class Enrolment:
    """Making one pairs the hand-ins with the roster's rows and its groups, and `finish` gives what follows from that.

    A hand-in is known by its index, `at`, and a person on the roster by theirs, `row`.
    """

    def __init__(
        self,
        submissions: list[Submission],
        roster: tuple[Person, ...],
        groups: Sequence[StatedGroup],
        platform: str,
        programs: tuple[str, ...],
    ) -> None:
        self._submissions, self._platform, self._groups_stated = submissions, platform, bool(groups)
        self._teams = Teams(Directory(dict(enumerate(roster))), groups)
        self._roster = [replace(one, group=self._teams.name_for(row) or one.group) for row, one in enumerate(roster)]
        self._pairing = pairing = Pairing(submissions, roster, programs)
        self._names = [group_names(one.origin, sorted(pairing.aliases[at])) for at, one in enumerate(submissions)]
        # The number in the name of a Moodle group's folder is the group's, and some participant may have it too.
        from_moodle = [at for at, one in enumerate(submissions) if one.origin.platform == "moodle"]
        self._moodle_groups = {at for at in from_moodle if self._teams.named(self._names[at])}
        pairing.run(set_aside=self._moodle_groups)
        clues = {at: GroupSigns(names, pairing.pairs.get(at)) for at, names in enumerate(self._names)}
        self._team_of = self._teams.assign(clues)

    def finish(self, unassigned: Sequence[tuple[str, str]]) -> Enrolled:
        if all(one.origin.platform == "canvas" and not one.origin.name for one in self._submissions):
            warning = "The roster was not used: the download is anonymous, so nobody in it can be matched."
            return Enrolled(self._submissions, (warning,))
        result = [self._identified(at) for at in range(len(self._submissions))]
        in_groups = {row for team in self._team_of.values() for row in team.rows}
        absent = [self._roster[row] for row in self._pairing.free_rows() if row not in in_groups]
        warnings = [
            f"{result[at].student} was taken for {self._roster[self._pairing.pairs[at]].name} on the roster,"
            " by part of the name."
            for at in sorted(self._pairing.loose)
        ]
        for tied, rows in self._pairing.ties:
            name = self._roster[rows[0]].name or self._row_name(self._roster[rows[0]])
            students = " and ".join(result[at].student for at in tied)
            remark = f"The roster cannot be matched to {students}: more than one student goes by the name {name}."
            warnings.append(f"{remark} Give the roster the ids that the submissions carry.")
            if len(rows) > len(tied):
                # That somebody of this name handed in nothing is certain, though not who.
                absent += [Person(name)] * (len(rows) - len(tied))
                for at in tied:
                    result[at] = replace(result[at], doubts=(*result[at].doubts, remark))
        unmatched = sorted({*self._pairing.free_submissions(), *self._moodle_groups} - self._team_of.keys())
        if unmatched:
            warnings.append(
                f"Graded, but not found on the roster: {first_few([result[at].student for at in unmatched])}."
            )
        strangers = [str(person) for team in self._teams.stated for person in team.strangers]
        if strangers:
            warnings.append(f"In a group, but matched to no one student on the roster: {first_few(strangers)}.")
        absent.sort(key=repr)
        absences = Absences(absent, [self._authorship(at, one) for at, one in enumerate(result)], unassigned)
        result += [_absent(person, self._platform, absences.doubt(person)) for person in absent]
        present = frozenset(self._row_name(self._roster[row]) for row in {*in_groups, *self._pairing.pairs.values()})
        return Enrolled(result, tuple(warnings), present)

    def _identified(self, at: int) -> Submission:
        """The submission, with the name, id, email and group that the roster has for its student."""
        submission = self._submissions[at]
        origin = replace(submission.origin, readme=readme_of(submission.data))
        if at in self._pairing.pairs:
            person = self._roster[self._pairing.pairs[at]]
            name = origin.name or person.name
            if origin.platform == "canvas":
                # Canvas squeezes a name into one lower-case word, so the roster's is the better one.
                name = person.name or origin.name
            identifier = origin.id or next(iter(person.ids), None)
            origin = replace(origin, name=name, id=identifier, email=origin.email or person.email, group=person.group)
            origin = _timed(origin, [person])
        elif origin.platform == "moodle" and any(one.platform == "moodle" and one.group for one in self._roster):
            # No participant has this name and number, so both are a group's.
            origin = replace(origin, group=origin.name)
        if at not in self._team_of:
            return replace(submission, origin=replace(origin, members=() if self._groups_stated else None))
        team = self._team_of[at]
        people = [*(self._roster[row] for row in team.rows), *team.strangers]
        members = tuple(Member(self._row_name(person), person) for person in people)
        if self._teams.named(self._names[at]) is team and origin.platform != "brightspace":
            origin = replace(origin, name=team.name, email=None)
        note = f"This is the work of a group: {'; '.join(map(str, people))}."
        origin = _timed(replace(origin, group=team.name, members=members), people)
        return replace(submission, origin=origin, notes=(note, *submission.notes))

    def _authorship(self, at: int, submission: Submission) -> Authorship:
        unknown = Authorship(submission.student, submission.origin, submission.sources)
        if at in self._team_of:
            team = self._team_of[at]
            return replace(unknown, authors=self._people(team.rows), settled=True, strangers=team.strangers)
        if at in self._pairing.pairs:
            return replace(unknown, authors=self._people([self._pairing.pairs[at]]))
        tied_rows = [row for tied, rows in self._pairing.ties if at in tied for row in rows]
        return replace(unknown, candidates=self._people(tied_rows))

    def _people(self, rows: Sequence[int]) -> list[Person]:
        return [self._roster[row] for row in rows]

    def _row_name(self, person: Person) -> str:
        return _absent(person, self._platform).student


def _timed(origin: Origin, authors: Sequence[Person]) -> Origin:
    """Moodle's download has no times, but its worksheet has. A group's work is as late as its last change."""
    times = [person.submitted_at for person in authors if person.submitted_at]
    return replace(origin, submitted=origin.submitted or max(times, default=None))


def _absent(person: Person, platform: str, doubt: str | None = None) -> Submission:
    """Named as the platform would name the student, so that a late hand-in takes the same row."""
    last, comma, first = (person.name or "").partition(",")
    name = f"{first.strip()} {last}".strip() if comma else person.name
    username = next(iter(person.usernames), None)
    identifier = person.platform_id or next(iter(person.ids), None)
    if platform == "canvas" and person.platform == "canvas":
        student = label(re.sub(r"\W", "", (person.name or "").lower()), identifier)
    elif platform in ("blackboard", *NAMED_BY_HAND):
        student = label(username or name or person.email or identifier, None)
        identifier = (username or identifier) if platform == "blackboard" else identifier
    else:
        student = label(name, identifier or person.email or username)
    origin = Origin(platform, person.name, identifier, person.email, attempts=0, group=person.group)
    if not doubt:
        return Submission(student, origin=origin, refusal=_NOTHING)
    way_out = "Name the groups with --groups, or the authors with --match when you export."
    if doubt == SAYS_SUBMITTED:
        way_out = "Download the hand-ins again, or name theirs with --match when you export."
    remark = f"No 0 is exported yet: {doubt}. {way_out}"
    return Submission(student, origin=origin, refusal=_NOTHING_FOUND, doubts=(remark,))
