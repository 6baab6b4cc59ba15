"""Overrides for one member of a group.

A group's hand-in has one grade. A member who is named in an override gets a row of their own, whose automatic score is
the group's final one. The row is made afresh each time, so it follows the group's, and goes when the override goes.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from grader.base.values.grade import Grade
from grader.base.values.person import Member
from grader.base.values.submission import Origin
from grader.classroom.results.overrides.applying import apply, apply_all, by_student, check_range
from grader.classroom.results.overrides.decisions import Decision
from grader.engine.feedback.override_wording import override_note


def member_names(origins: Iterable[Origin]) -> set[str]:
    return {member.student for origin in origins for member in origin.members or ()}


def apply_with_members(grades: Sequence[Grade], decisions: Sequence[Decision]) -> tuple[Grade, ...]:
    """As `apply_all`. A member's row from an earlier run, in which they passed for absent, gives way too."""
    hand_ins = {grade.student for grade in grades if grade.origin.is_a_hand_in}
    members = member_names(grade.origin for grade in grades) - hand_ins
    if not (members or any(grade.origin.share_of for grade in grades)):
        return apply_all(grades, decisions)
    earlier = {grade.student: grade for grade in grades}
    own = by_student(decisions, {*earlier, *members})
    rows = {}
    for grade in grades:
        has_left_its_group = grade.origin.share_of and grade.student not in members
        keeps_its_row = grade.student in own or not has_left_its_group
        if keeps_its_row and grade.student not in members:
            rows[grade.student] = _applied(grade, own.get(grade.student, ()))
    for group in list(rows.values()):
        for member in group.origin.members or ():
            if member.student in members and member.student in own:
                row = share(group, member, earlier.get(member.student))
                rows[member.student] = _applied(row, own[member.student])
    return tuple(rows[name] for name in sorted(rows, key=lambda name: (name.casefold(), name)))


def _applied(grade: Grade, decisions: Sequence[Decision]) -> Grade:
    check_range(decisions, grade.max_score, grade.automatic_max)
    return apply(grade, decisions)


def share(group: Grade, member: Member, earlier: Grade | None = None) -> Grade:
    """The group's grade as one member's. Their `earlier` row remembers what the author of its override saw."""
    for_the_group = [f"For the whole group: {override_note(group)}"] if group.override else []
    return replace(
        group,
        student=member.student,
        origin=member_origin(group, member),
        automatic_score=group.score,
        override=earlier.override if earlier else None,
        reviewed=(),
        notes=(*for_the_group, *group.notes),
    )


def member_origin(group: Grade, member: Member) -> Origin:
    """It has an id only if that is the one that the hand-in's platform knows the member by."""
    person = member.person
    identifier = person.platform_id if person.platform == group.origin.platform else None
    own = replace(group.origin, name=person.name, id=identifier, email=person.email)
    return replace(own, members=None, share_of=group.student)
