"""Finding the gradebook's rows for each grade. A grade whose student is in doubt gets no row.

Each grade *claims* the rows of its author, of its group's members, and of those whom --match *pins* to it. Each row
then goes to its strongest claim. Say that a student is in a group, and also has a score that was set by hand: both
grades claim their row, and their own wins, while the other members get the group's.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from enum import IntEnum

from grader.base.errors import InputError, suggest
from grader.base.text import first_few, shorten
from grader.base.values.grade import Grade
from grader.base.values.person import Person
from grader.base.values.results import Results
from grader.classroom.export.sheet import Sheet, Student
from grader.classroom.people.absence import Absences, Authorship
from grader.classroom.people.class_names import member_rows
from grader.classroom.people.group_file import StatedGroup
from grader.classroom.people.groups import GroupSigns, Team, Teams, find_team, group_names
from grader.classroom.people.matcher import Matcher
from grader.classroom.platforms.registry import platform
from grader.classroom.results.overrides.decisions import name_key
from grader.classroom.sheets.name_forms import bare, spellings

_MOST_HINTS = 30

Students = set[Student]


class _Claim(IntEnum):
    """How strong a grade's claim to a row is. The lowest wins, and if two are equally low, neither does.

    A grade is PINNED to a row by --match, or is that student's OWN, or is that of a group of which they are a MEMBER,
    or is their 0 for being ABSENT.
    """

    PINNED = 0
    OWN = 1
    MEMBER = 2
    ABSENT = 3


@dataclass(frozen=True)
class Matches:
    """Which students of the sheet get which grade.

    By the name of a grade, `found` has the students who get its score, and `lost` says why it, or some member of its
    group, has no row. `apart` gives, for a member's grade that was set by hand, the hand-in of their group.

    `unclaimed` are the students who get no score. `doubts` says, of a student with no hand-in, why they may have one.
    """

    found: dict[str, list[Student]]
    lost: dict[str, str]
    unclaimed: tuple[Student, ...]
    doubts: dict[Student, str]
    apart: dict[str, str]


def match(
    results: Results, sheet: Sheet, pins: Sequence[tuple[str, str]] = (), groups: Sequence[StatedGroup] = ()
) -> Matches:
    """Matches the grades to the students of the sheet.

    Each of the `pins` is the name of a hand-in, and the id, login, email or name of one of its authors on the sheet.
    """
    return _Claims(results, sheet, pins, groups).matches()


class _Claims:
    """Gathers the claims of every grade, and settles them in `matches`."""

    def __init__(self, results: Results, sheet: Sheet, pins: Sequence[tuple[str, str]], groups: Sequence[StatedGroup]):
        self._grades, self._matcher = results.grades, Matcher({student: student.person for student in sheet.students})
        self._hand_ins = [grade for grade in results.grades if grade.origin.is_a_hand_in]
        self._unassigned = results.unassigned
        self._pinned = _pinned(results, self._matcher, pins)
        self._teams = Teams(self._matcher, groups)
        self._members = {name: member for name, (_, member) in member_rows(results.origins).items()}
        folders = [grade.student for grade in self._hand_ins if platform(grade.origin.platform).named_by_hand]
        aliases = defaultdict(list, self._matcher.aliases(folders, (results.assignment,)))
        self._names = {grade.student: group_names(grade.origin, aliases[grade.student]) for grade in results.grades}
        self._own = {grade.student: self._own_rows(grade, aliases[grade.student]) for grade in results.grades}
        self._team_of = self._find_teams(groups_stated=bool(groups))

    def _own_rows(self, grade: Grade, aliases: list[str]) -> Students:
        """The students of the sheet whom the grade's own name or id fits."""
        origin = grade.origin
        if origin.share_of and grade.student in self._members:
            return self._matcher.like(self._members[grade.student].person)
        if self._teams.has_a_groups_number(origin, self._names[grade.student]):
            return set()
        is_named_by_hand = platform(origin.platform).named_by_hand
        return self._matcher.authors(origin, aliases or [grade.student] * is_named_by_hand)

    def _author(self, grade: Grade) -> Student | None:
        rows = self._own[grade.student]
        return next(iter(rows)) if len(rows) == 1 else None

    def _find_teams(self, *, groups_stated: bool) -> dict[str, Team[Student]]:
        """The group of each hand-in that has one.

        The sheet and --groups come first, since they are newer than the members that were stored with the grades.
        """
        hand_ins = dict(enumerate(self._hand_ins))
        signs = {at: GroupSigns(self._names[grade.student], self._author(grade)) for at, grade in hand_ins.items()}
        teams = {hand_ins[at].student: team for at, team in self._teams.assign(signs).items()}
        if groups_stated:
            return teams
        for grade in self._hand_ins:
            if grade.origin.members and grade.student not in teams:
                group = StatedGroup(grade.origin.group or "", tuple(member.person for member in grade.origin.members))
                teams[grade.student] = find_team(group, self._matcher)
        return teams

    def _claims(self, grade: Grade) -> dict[Student, _Claim]:
        author, pinned = self._author(grade), self._pinned.get(grade.student, [])
        team = self._team_of.get(grade.student)
        claims = dict.fromkeys(team.rows if team else (), _Claim.MEMBER)
        if author and author not in claims:
            # A pin corrects the match of one student's hand-in, and adds to that of a group's.
            keeps_author = team or not pinned or _looks_like_a_groups(grade, author.person)
            if keeps_author:
                claims[author] = _own_claim(grade)
        return claims | dict.fromkeys(pinned, _Claim.PINNED)

    def matches(self) -> Matches:
        claims = {grade.student: self._claims(grade) for grade in self._grades}
        found, lost, apart = self._settle(claims)
        with_work = {student for grade in self._hand_ins for student in found.get(grade.student, ())}
        without_work = [student for student in self._matcher.people if student not in with_work]
        strangers = [grade for grade in self._grades if not claims[grade.student]]
        hints = without_work if len(strangers) <= _MOST_HINTS else []
        lost |= {grade.student: self._why_unmatched(grade, hints) for grade in strangers}
        for name, team in self._team_of.items():
            if len(team.strangers) > len(self._pinned.get(name, ())):
                lost[name] = f"of its group, no one row is for {'; '.join(map(str, team.strangers))}"
        taken = {student for students in found.values() for student in students}
        unclaimed = tuple(student for student in self._matcher.people if student not in taken)
        return Matches(found, lost, unclaimed, self._doubts(without_work, found), apart)

    def _settle(
        self, claims: dict[str, dict[Student, _Claim]]
    ) -> tuple[dict[str, list[Student]], dict[str, str], dict[str, str]]:
        """Gives each row to its strongest claim. Returns the `found`, `lost` and `apart` that follow from that."""
        by_row: dict[Student, dict[str, _Claim]] = defaultdict(dict)
        for name, own in claims.items():
            for student, claim in own.items():
                by_row[student][name] = claim
        hand_ins = {grade.student for grade in self._hand_ins}
        found: dict[str, list[Student]] = defaultdict(list)
        lost, apart = {}, {}
        for student, rivals in by_row.items():
            winner = _winner(rivals)
            if winner:
                found[winner].append(student)
            for name, claim in rivals.items():
                if name == winner or (winner and claim is _Claim.ABSENT):
                    continue
                is_a_member_set_apart = winner not in hand_ins and name in self._team_of
                if winner and is_a_member_set_apart:
                    apart[winner] = name
                else:
                    lost[name] = f"{student} is also matched by {', '.join(one for one in rivals if one != name)}"
        return dict(found), lost, apart

    def _doubts(self, without_work: list[Student], found: dict[str, list[Student]]) -> dict[Student, str]:
        """Why each student with no hand-in may have written one all the same. Those who surely did not are left out."""
        roster_groups = {one: grade.origin.group for grade in self._grades for one in found.get(grade.student, ())}
        people = {
            student: replace(person, group=self._group_of(student, roster_groups.get(student) or person.group))
            for student, person in self._matcher.people.items()
        }
        hand_ins = []
        for grade in self._hand_ins:
            team, pinned = self._team_of.get(grade.student), self._pinned.get(grade.student, [])
            authors = [*found.get(grade.student, ()), *(team.rows if team else ())]
            own = self._own[grade.student]
            authorship = Authorship(
                grade.student,
                replace(grade.origin, members=()) if self._teams.stated else grade.origin,
                grade.sources,
                authors=[people[student] for student in authors],
                candidates=[people[student] for student in own if len(own) > 1 and not authors],
                # Matching a group's hand-in to a single student does not say who its other members are.
                settled=bool(team) or len(authors) > 1,
                strangers=team.strangers if team and len(pinned) < len(team.strangers) else (),
            )
            hand_ins.append(authorship)
        absences = Absences([people[student] for student in without_work], hand_ins, self._unassigned)
        loose = absences.loose_files and f"a loose file may be theirs ({first_few(absences.loose_files, 3)})"
        doubts = {student: absences.doubt(people[student]) or loose for student in without_work}
        return {student: doubt for student, doubt in doubts.items() if doubt}

    def _group_of(self, student: Student, on_a_sheet: str | None) -> str | None:
        return self._teams.name_for(student) if self._teams.stated else on_a_sheet

    def _why_unmatched(self, grade: Grade, hints: Sequence[Student]) -> str:
        """Why a grade claims no row. `hints` are the students among whom a similar name may be suggested."""
        if self._own[grade.student]:
            return f"could be {_either(self._own[grade.student])}"
        team = self._teams.named(self._names[grade.student])
        if team:
            return f'the group "{team.name}" has another hand-in too'
        if grade.origin.attempts and _looks_like_a_groups(grade, None):
            return "it looks like a group's; name each member, or give --groups"
        return self._why_nobody(grade, hints)

    def _why_nobody(self, grade: Grade, hints: Sequence[Student]) -> str:
        origin = grade.origin
        if origin.attempts and platform(origin.platform).is_anonymous(origin):
            return "the download is anonymous; download it again once the names are shown"
        if self._matcher.goes_by_id(origin) and not self._matcher.called(origin.id or ""):
            return f"the id {origin.id} is not on the sheet"
        if origin.name and not any(person.name for person in self._matcher.people.values()):
            return "the sheet has no names to match by; download it again with the first and last names"
        keys = {key: one for one in hints for key in (*spellings(one.person.name), *map(bare, one.person.usernames))}
        close = get_close_matches(bare(origin.name or grade.student), keys, n=1, cutoff=0.75)
        return "not on the sheet" + (f"; the nearest is {keys[close[0]]}" if close else "")


def _either(students: Students) -> str:
    return shorten(" or ".join(sorted(map(str, students))), 300)


def _looks_like_a_groups(grade: Grade, author: Person | None) -> bool:
    return platform(grade.origin.platform).looks_like_a_groups(grade.student, grade.origin, author)


def _own_claim(grade: Grade) -> _Claim:
    """The strength of a grade's claim to its own student's row.

    Points that were only added to an absent student's 0 do not outrank their group's grade: they say nothing of what
    the group's work is worth.
    """
    if grade.origin.attempts or is_set_by_hand(grade):
        return _Claim.OWN
    return _Claim.MEMBER if grade.score else _Claim.ABSENT


def is_set_by_hand(grade: Grade) -> bool:
    return bool(grade.override and grade.override.sets)


def _winner(rivals: dict[str, _Claim]) -> str | None:
    best = [name for name, claim in rivals.items() if claim == min(rivals.values())]
    return best[0] if len(best) == 1 else None


def _pinned(results: Results, matcher: Matcher[Student], pins: Sequence[tuple[str, str]]) -> dict[str, list[Student]]:
    """The students whom --match gives to each hand-in."""
    names = [grade.student for grade in results.grades]
    known = {name_key(name): name for name in names}
    pinned: dict[str, list[Student]] = defaultdict(list)
    taken: set[Student] = set()
    for typed, key in pins:
        name = typed if typed in names else known.get(name_key(typed))
        if name is None:
            raise InputError(f'--match: there is no hand-in "{typed}". {shorten(suggest(typed, names), 300)}')
        students = matcher.called(key)
        if len(students) != 1:
            cause = f"could be {_either(students)}" if students else "is not on the sheet"
            raise InputError(f'--match: "{key}" {cause}. Give the id, login or email of one student.')
        if students <= taken:
            raise InputError(f'--match: "{key}" is matched twice. Keep one of the two.')
        taken |= students
        pinned[name] += students
    return dict(pinned)
