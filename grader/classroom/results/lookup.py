"""From the name that someone typed to a student."""

from collections.abc import Mapping

from grader.base.errors import InputError, suggest
from grader.base.text import one_line, shorten
from grader.base.values.person import Member
from grader.base.values.submission import Origin
from grader.classroom.results.overrides.decisions import name_key

_MOST_NAMED = 8


def find_student(typed: str, origins: Mapping[str, Origin], where: object, *, members_apart: bool = False) -> str:
    """By the name in the table, in any case, or else by the platform's id, full name or address. Never by a guess.

    A member of a group stands for the group's hand-in, unless they have a row or are wanted `members_apart`.
    """
    if typed in origins:
        return typed
    key = _folded(typed)
    members = {
        member.student if members_apart or member.student in origins else student
        for student, origin in origins.items()
        for member in origin.members or ()
        if key in map(_folded, _aliases(member))
    }
    by_origin = [
        student
        for student, origin in origins.items()
        if key in (_folded(alias) for alias in (origin.id, origin.name, origin.email) if alias)
    ]
    # The id on a group's hand-in may be that of one member.
    others = [student for student in by_origin if not (members and origins[student].members)]
    found = [student for student in origins if _folded(student) == key] or sorted({*members, *others})
    if len(found) == 1:
        return found[0]
    near = found or [student for student in origins if key and key in _folded(student)]
    if near:
        hint = "Did you mean " + " or ".join(f'"{student}"' for student in near[:_MOST_NAMED]) + "?"
    else:
        hint = shorten(suggest(typed, origins), 300)
    raise InputError(one_line(f'{where} holds {"more than one" if found else "no"} student "{typed}". {hint}'))


def find_hand_in(typed: str, origins: Mapping[str, Origin], where: object) -> str:
    """As `find_student`, but a member stands for the group's hand-in even if they have a row of their own."""
    student = find_student(typed, origins, where)
    group = origins[student].share_of
    return group if group and group in origins else student


def _aliases(member: Member) -> list[str]:
    person = member.person
    last, _, first = (person.name or "").partition(",")
    names = (member.student, person.name, f"{first} {last}".strip(), person.email, *person.usernames, *person.ids)
    return [name for name in names if name]


def _folded(name: str) -> str:
    return name_key(name).casefold()
