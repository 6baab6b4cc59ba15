"""Telling the instructor that their late policy could not be applied to everyone."""

from grader.base.text import first_few, plural
from grader.base.values.results import ClassWarning, Results
from grader.classroom.platforms.registry import platform
from grader.engine.feedback.rubric_and_lateness import is_untimed


def untimed_warnings(results: Results) -> tuple[ClassWarning, ...]:
    untimed = [grade for grade in results.grades if is_untimed(grade) and grade.origin.is_a_hand_in]
    if not untimed:
        return ()
    names = first_few(grade.student for grade in untimed)
    message = f"No time is known for {plural(len(untimed), 'hand-in')}, so nothing is deducted for lateness: {names}."
    unread = [grade.origin.due or grade.origin.submitted for grade in untimed if grade.origin.submitted]
    advice = platform(results.platform).where_times_are
    if unread:
        advice = f'"{unread[0]}" cannot be read for certain. Use a fresh download, with the platform in English.'
    return (ClassWarning("no-time", f"{message} {advice}".rstrip()),)
