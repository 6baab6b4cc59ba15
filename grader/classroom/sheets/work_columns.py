"""What a sheet says of each student's work: their group, and whether and when they handed in."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from grader.base.values.person import Person
from grader.classroom.sheets.name_forms import bare
from grader.classroom.sheets.rows import tidy_cell
from grader.classroom.sheets.times import read_time

GROUP_WORD = r"group|groupe|gruppe|gruppo|grupp|grupo|grupa|grup|groep|team|equipe|equipo|pair|skupina|группа|小组"
# Canvas's own file may have only a group's id.
_GROUP_HEADINGS = (
    re.compile(rf"(?:project|lab|submission|assignment)?(?:{GROUP_WORD})(?:n?name|number|no|nr)?"),
    re.compile(rf"(?:canvas)?(?:{GROUP_WORD})id"),
)
_STATUS = re.compile(r"(?:submission|abgabe)?status|statut|estado|estatus|stato")
_SUBMITTED = re.compile(r"submitted|draft|zurbewertung|entwurf|remis|enviado|entregado|submetido|consegnato")
_BRACKETED = re.compile(r"(.+?) ?\((.+)\)")


def bracketed(headings: Iterable[str]) -> dict[int, re.Match[str]]:
    """The headings such as "Last modified (grade)", by their place. Group 1 is before the brackets, and 2 within."""
    matches = enumerate(map(_BRACKETED.fullmatch, headings))
    return {at: found for at, found in matches if found}


class WorkColumns:
    """Finds, from a heading row, the columns for a student's group and whether they handed in.

    Moodle's worksheet has the status in the instructor's language. But it also has "Last modified (submission)" and
    then "Last modified (grade)", and in any language the first holds a date just for those who handed something in.
    """

    def __init__(self, headings: Sequence[str]) -> None:
        names = [bare(heading) for heading in headings]
        self.groups = [at for pattern in _GROUP_HEADINGS for at, name in enumerate(names) if pattern.fullmatch(name)]
        self._status = [at for at, name in enumerate(names) if _STATUS.fullmatch(name)]
        self._date: list[int] = []
        self._before_grade: list[int] = []
        dates = bracketed(map(tidy_cell, headings))
        for first, second in combinations(dates, 2):
            if bare(dates[first][1]) == bare(dates[second][1]):
                self._date = [first]
                grade = bare(dates[second][2])
                self._before_grade = [at - 1 for at, name in enumerate(names) if name == grade and at > 2]
                break

    def add_to(self, person: Person, row: Sequence[str]) -> Person:
        groups, dates = self.groups, []
        if person.platform == "moodle":
            # Under an unknown heading this may as well be the status, for which no hand-in will be named.
            groups = groups or [at for at in self._before_grade if at not in self._status]
            dates = self._date
        date = self._first(row, dates)
        when = (read_time(date) or date) if re.search(r"\d", date) else None
        says_so = bool(_SUBMITTED.match(bare(self._first(row, self._status))))
        return replace(
            person, group=self._first(row, groups) or None, submitted=bool(when or says_so), submitted_at=when
        )

    def _first(self, row: Sequence[str], columns: Sequence[int]) -> str:
        return next(filter(None, (tidy_cell(row[at]) for at in columns if at < len(row))), "")
