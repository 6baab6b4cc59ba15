"""Saying where a student stands after a decision, as `override`, `mark` and `extend` all do."""

from grader.base.text import one_line
from grader.base.values.grade import Grade
from grader.engine.commands.console import say
from grader.engine.feedback.rubric_and_lateness import standing

REMOVE = "remove"
"""The word with which each of those commands takes a decision back."""


def say_standing(grade: Grade) -> None:
    say(one_line(f"{grade.student}: {standing(grade)}"))
    say_members(grade)


def say_members(grade: Grade) -> None:
    """Names the members of the group, if the decision was about a group's hand-in."""
    if grade.origin.members:
        members = "; ".join(str(member.person) for member in grade.origin.members)
        say(one_line(f"This is for the whole group: {members}."))
