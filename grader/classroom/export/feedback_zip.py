"""A zip with one feedback file for each student, laid out for the platform that the hand-ins came from."""

import zipfile
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.base.text import plural
from grader.base.values.grade import Grade
from grader.base.values.person import Member
from grader.base.values.results import Results
from grader.base.values.submission import Origin
from grader.classroom.export.outcome import Export, Listed, WhyListed, held_back
from grader.classroom.pages.pages import student_page
from grader.classroom.people.class_names import member_rows
from grader.classroom.platforms.feedback_files import SIGNATURE, Feedback, Undeliverable, zipped
from grader.classroom.platforms.registry import platform
from grader.classroom.results.folder import feedback_names
from grader.classroom.results.overrides.members import member_origin
from grader.engine.feedback.text import feedback


def feedback_zip(results: Results, *, include_review: bool = False) -> Export:
    source, origins = platform(results.platform), results.origins
    members = {member.student for origin in origins.values() for member in origin.members or ()}
    names = feedback_names([*origins, *sorted(members - origins.keys())])
    files, listed = [], []
    apart, open_groups = _served_apart(origins), _groups_without_members(origins)
    for grade in results.grades:
        hold = held_back(grade, include_review=include_review)
        if not grade.origin.attempts and grade.review:
            listed.append(Listed(WhyListed.UNFOUND, grade.student, grade.review[0].message))
        elif open_groups and not (grade.origin.attempts or grade.override):
            listed.append(Listed(WhyListed.UNFOUND, grade.student, f"{min(open_groups)} looks like a group's"))
        elif grade.student in open_groups and platform(grade.origin.platform).numbers_its_groups:
            # The group's number would be taken for a student's, who would get to read its feedback.
            cause = "it looks like a group's; grade with the grading worksheet as --roster, to find its members"
            listed.append(Listed(WhyListed.REFUSED, grade.student, cause))
        elif hold:
            listed.append(hold)
        else:
            for copy in _copies(grade, apart):
                own = replace(results, replays={copy.student: results.replays[grade.student]})
                try:
                    files.append(source.feedback_file(copy.origin, _feedback(own, copy, names[copy.student])))
                except Undeliverable as cause:
                    listed.append(Listed(WhyListed.REFUSED, copy.student, str(cause)))
    summary = f"{plural(len(files), 'feedback file')} {source.feedback_is_for}"
    return Export(zipped(files), len(files), summary, tuple(listed))


def _feedback(results: Results, grade: Grade, path: str) -> Feedback:
    return Feedback(
        plain_name=Path(path).with_suffix(".html").name,
        entry=grade.entry or "",
        text=lambda: feedback(results, grade).encode(),
        page=lambda: student_page(results, grade).encode(errors="backslashreplace"),
    )


def _groups_without_members(origins: Mapping[str, Origin]) -> set[str]:
    """The hand-ins that seem to be from groups whose members are not known."""
    hand_ins = {name: origin for name, origin in origins.items() if origin.is_a_hand_in and not origin.members}
    absent_ids = {origin.id for origin in origins.values() if not origin.attempts}
    found = {name for name, one in hand_ins.items() if platform(one.platform).lacks_its_members(name, one, absent_ids)}
    # Where groups have numbers of their own, all the hand-ins of an assignment are groups' or none is.
    if 2 * len(found) >= len(hand_ins):
        unknown = {name: one for name, one in hand_ins.items() if not (one.email or one.person)}
        found |= {name for name, one in unknown.items() if platform(one.platform).numbers_its_groups}
    return found


def _served_apart(origins: Mapping[str, Origin]) -> set[tuple[str, str]]:
    """The pairs of a group's hand-in and a member who gets no copy of its feedback.

    Such a member has a row of their own in the results, or is in another group too.
    """
    times = Counter(member.student for origin in origins.values() for member in origin.members or ())
    with_rows = {(hand_in, member.student) for row, (hand_in, member) in member_rows(origins).items() if row in origins}
    every = ((name, member.student) for name, origin in origins.items() for member in origin.members or ())
    return with_rows | {
        (name, member) for name, member in every if name != member and (times[member] > 1 or member in origins)
    }


def _copies(grade: Grade, apart: set[tuple[str, str]]) -> list[Grade]:
    """The grade once for each member of its group, or just once if the platform itself passes the file on to them."""
    origin, members = grade.origin, grade.origin.members or ()
    if not members or platform(origin.platform).knows_the_group(origin, [member.person for member in members]):
        return [grade]
    return [
        replace(grade, student=member.student, origin=_origin_of_a_copy(grade, member))
        for member in members
        if (grade.student, member.student) not in apart
    ]


def _origin_of_a_copy(grade: Grade, member: Member) -> Origin:
    """The origin under which a member's copy is addressed. Whoever sent the hand-in gets the copy as its return."""
    own = member_origin(grade, member)
    sent_it = member.person == grade.origin.person or (own.id and own.id == grade.origin.id)
    return replace(own, id=own.id or grade.origin.id, share_of=None) if sent_it else own


def is_feedback_zip(path: Path) -> bool:
    """Whether a zip is an earlier export. Its comment tells, since its names are those of the platform's download."""
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return archive.comment == SIGNATURE
    return False
