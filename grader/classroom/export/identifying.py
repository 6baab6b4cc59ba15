"""Which student on the sheet handed something in. Nobody is matched by elimination or by likeness."""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches

from grader.base.text import shorten
from grader.base.values.grade import Grade
from grader.base.values.person import Person
from grader.base.values.results import Results
from grader.base.values.submission import Origin
from grader.classroom.export.sheet import Sheet, Student
from grader.classroom.people.directory import Directory
from grader.classroom.platforms import brightspace
from grader.classroom.platforms.upload import NAMED_BY_HAND
from grader.classroom.sheets.name_forms import bare, spellings, words
from grader.engine.hand_in.file_names import shared_start

_NUMBER = re.compile(r"\d{5,}")
_FEWEST_THAT_SHARE = 3

Students = set[Student]


class SheetIndex(Directory[Student]):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__({student: student.person for student in sheet.students})
        self.platform = sheet.form.platform
        self.has_names = any(student.person.name for student in sheet.students)


def folder_aliases(results: Results) -> dict[str, list[str]]:
    """What a folder's name may stand for: itself, or else itself without the assignment's part of it."""
    folders = [grade for grade in results.grades if grade.origin.platform in NAMED_BY_HAND]
    names = [grade.student for grade in folders if grade.origin.attempts]
    start = end = ""
    if len(names) >= _FEWEST_THAT_SHARE:
        start, end = shared_start(names, "-_ "), shared_start([name[::-1] for name in names], "-_ ")[::-1]
    title = re.compile(rf"^{re.escape(results.assignment)}[-_ ]+|[-_ ]+{re.escape(results.assignment)}$", re.I)
    aliases: dict[str, list[str]] = defaultdict(list)
    for name in (grade.student for grade in folders):
        aliases[name] = [name, title.sub("", name), name.removeprefix(start).removesuffix(end)]
    return aliases


def candidates(origin: Origin, aliases: list[str], index: SheetIndex) -> Students:
    """The students on the sheet whom a hand-in may be from. It is matched only if that is just one."""
    if _is_anonymous(origin):
        return set()
    if origin.id and _goes_by_id(origin, index.platform):
        students = index.with_own_id(origin.id)
        return {student for student in students if not _is_a_group(origin, student)}
    return next(filter(None, (_described(origin, alias, index) for alias in aliases or [""])), set())


def _goes_by_id(origin: Origin, platform: str) -> bool:
    """Whether the hand-in's id is one that the sheet has. Brightspace's is not, nor is one taken from a roster."""
    is_from_the_sheets_platform = origin.platform == platform and platform != "brightspace"
    return is_from_the_sheets_platform and bool(origin.id and origin.attempts)


def _is_anonymous(origin: Origin) -> bool:
    return origin.platform == "canvas" and not origin.name and bool(origin.attempts)


def _is_a_group(origin: Origin, student: Student) -> bool:
    """Moodle gives a group's hand-in the group's number, and calls an anonymous student just "Participant"."""
    name = origin.name or ""
    return origin.platform == "moodle" and not (_may_be(name, student) or bare(student.keys[0]).startswith(bare(name)))


def _described(origin: Origin, alias: str, index: SheetIndex) -> Students:
    """All whom the hand-in's ids and name point to. Where they point to different people, that is all of those."""
    # The numbers in these downloads are the platform's own, and mean nothing on any other sheet.
    private = origin.platform in ("canvas", "moodle", "brightspace") and origin.attempts
    ids = _NUMBER.findall(alias)
    if origin.id and not private:
        ids.insert(0, origin.id)
    name = origin.name
    if origin.platform == "brightspace" and origin.attempts and not index.with_name(name):
        label, name = brightspace.split_name(name)
        if label and (brightspace.is_student_number(label) or index.with_handle(label)):
            ids.append(label)
    by_handle = index.with_handle(alias, origin.email)
    rest = _NUMBER.sub(" ", alias)
    by_handle |= {student for student in index.with_handle(*ids) if _may_be(name or rest, student)}
    by_name = index.with_name(name, rest)
    if by_handle:
        return (by_handle & by_name) or (by_handle | by_name)
    return {student for student in by_name if not _has_another_id(student.person, ids)}


def _may_be(name: str, student: Student) -> bool:
    """Whether a name has a part of the student's name or login in it, or there is nothing to compare."""
    own, person = bare(name), student.person
    parts = words(" ".join((person.name or "", *person.usernames, (person.email or "").partition("@")[0])))
    return not (own and person.name) or any(part in own for part in parts if len(part) > 1 or not part.isascii())


def _has_another_id(person: Person, ids: list[str]) -> bool:
    """A namesake is told by a student number of the same length."""
    return any(len(own) == len(other) for own in ids for other in person.ids if other != person.platform_id)


def either(students: Students) -> str:
    return shorten(" or ".join(sorted(map(str, students))), 300)


def why_not(grade: Grade, index: SheetIndex, unclaimed: Sequence[Student]) -> str:
    """Why a hand-in has no candidates, with the nearest name among the `unclaimed` as a hint."""
    if _is_anonymous(grade.origin):
        return "the download is anonymous; download it again once the names are shown"
    if _goes_by_id(grade.origin, index.platform) and not index.with_own_id(grade.origin.id or ""):
        return f"the id {grade.origin.id} is not on the sheet"
    if grade.origin.name and not index.has_names:
        return "the sheet has no names to match by; download it again with the first and last names"
    keys = {key: one for one in unclaimed for key in (*spellings(one.person.name), *map(bare, one.person.usernames))}
    close = get_close_matches(bare(grade.origin.name or grade.student), keys, n=1, cutoff=0.75)
    return "not on the sheet" + (f"; the nearest is {keys[close[0]]}" if close else "")
