"""Overrides for one member of a group.

A group's hand-in has one grade. A member who is named in an override gets a row of their own, whose automatic score is
the group's final one. The row is made afresh each time, so it follows the group's, and goes when the override goes.
"""

from collections.abc import Sequence
from dataclasses import replace

from grader.base.values.grade import Grade
from grader.base.values.person import Member
from grader.base.values.submission import Origin
from grader.classroom.people.class_names import member_rows
from grader.classroom.results.overrides.applying import apply, by_student, check_range
from grader.classroom.results.overrides.decisions import Decision
from grader.engine.feedback.override_wording import override_note


def apply_with_members(grades: Sequence[Grade], decisions: Sequence[Decision]) -> tuple[Grade, ...]:
    """The grades with these decisions in place of any earlier overrides, and a row for each overridden member.

    A member's row from a run that took them for absent is dropped.
    """
    earlier = {grade.student: grade for grade in grades}
    members = member_rows({name: grade.origin for name, grade in earlier.items()})
    own = by_student(decisions, {*earlier, *members})
    rows = {}
    for name, grade in earlier.items():
        # One who has left their group keeps their row as long as it has an override.
        if name not in members and (name in own or not grade.origin.share_of):
            rows[name] = _applied(grade, own.get(name, ()))
    if not members:
        return tuple(rows.values())
    for name, (hand_in, member) in members.items():
        if name in own:
            rows[name] = _applied(member_grade(rows[hand_in], name, member, earlier.get(name)), own[name])
    return tuple(rows[name] for name in sorted(rows, key=lambda name: (name.casefold(), name)))


def _applied(grade: Grade, decisions: Sequence[Decision]) -> Grade:
    check_range(decisions, grade.max_score, grade.automatic_max)
    return apply(grade, decisions)


def member_grade(group: Grade, name: str, member: Member, earlier: Grade | None = None) -> Grade:
    """The group's grade as one member's. Their `earlier` row remembers what the author of its override saw."""
    for_the_group = [f"For the whole group: {override_note(group)}"] if group.override else []
    return replace(
        group,
        student=name,
        origin=member_origin(group, member),
        automatic_score=group.score,
        override=earlier.override if earlier else None,
        reviewed=(),
        notes=(*for_the_group, *group.notes),
    )


def member_origin(group: Grade, member: Member) -> Origin:
    """The origin of a member's own row. It has an id only if the hand-in's platform knows the member by one."""
    person = member.person
    identifier = person.platform_id if person.platform == group.origin.platform else None
    own = replace(group.origin, name=person.name, id=identifier, email=person.email, person=person)
    return replace(own, members=None, share_of=group.student)
