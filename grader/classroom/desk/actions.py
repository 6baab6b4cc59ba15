"""What a page may ask for. Each action takes the page's fields, and says which page to show next."""

from collections.abc import Callable
from typing import Any

from grader.base.errors import InputError
from grader.base.values.cells import line_in_words
from grader.base.values.grade import Grade
from grader.classroom.desk.session import Session
from grader.classroom.reports.worklist import Share, address
from grader.classroom.results.marks.requests import AddComment, RemoveComment, SetMark, find_item, parse_points
from grader.classroom.results.overrides.decisions import parse_score

CLASS_PAGE = "./"


class Fields:
    """The JSON object that a page sent."""

    def __init__(self, sent: object) -> None:
        self._sent = sent if isinstance(sent, dict) else {}

    def text(self, name: str) -> str:
        return str(self._typed(name, str))

    def items(self, name: str) -> list["Fields"]:
        return [Fields(item) for item in self._typed(name, list)]

    def is_set(self, name: str) -> bool:
        return self._sent.get(name) is True

    @property
    def seen(self) -> dict[str, str]:
        return dict(self._typed("seen", dict))

    def _typed(self, name: str, kind: type) -> Any:
        if not isinstance(self._sent.get(name), kind):
            raise InputError(f'The request has no proper "{name}". Reload the page.')
        return self._sent[name]


def grade_at(session: Session, place: str) -> Grade:
    for grade in session.access.results().grades:
        if address(grade.student) == place:
            return grade
    raise InputError("These results hold no such student. A regrade may have dropped them.")


def _decide(session: Session, fields: Fields) -> str:
    grade = grade_at(session, fields.text("student"))
    try:
        change = parse_score(fields.text("score"))
    except ValueError as error:
        raise InputError(str(error)) from None
    session.decide(grade.student, fields.seen, change, fields.text("reason"), extra_credit=fields.is_set("extra"))
    return _onward(session, grade)


def _withdraw(session: Session, fields: Fields) -> str:
    grade = grade_at(session, fields.text("student"))
    reason = fields.text("reason").strip() or "Back to the automatic score"
    session.decide(grade.student, fields.seen, None, reason, extra_credit=False)
    # A member's own row goes with their override.
    return address(grade.origin.share_of or grade.student)


def _accept_group(session: Session, fields: Fields) -> str:
    session.accept_group(fields.text("group"), fields.seen, fields.text("reason"))
    if not fields.text("student"):
        return CLASS_PAGE
    return _onward(session, grade_at(session, fields.text("student")))


def _mark(session: Session, fields: Fields) -> str:
    """An empty field withdraws the item's mark, if it has one."""
    grade = grade_at(session, fields.text("student"))
    requests = []
    for row in fields.items("marks"):
        item = find_item(row.text("item"), grade.rubric)
        if row.text("points").strip():
            points = parse_points(row.text("points"), item)
            requests.append(SetMark(grade.student, item.title, points, row.text("comment")))
        elif item.mark:
            requests.append(SetMark(grade.student, item.title, None))
        elif row.text("comment").strip():
            raise InputError(f'Give "{item.title}" its points. The comment is kept with them.')
    session.mark(fields.seen, "is marked", *requests)
    return address(grade.student) if fields.is_set("stay") else _onward(session, grade)


def _comment(session: Session, fields: Fields) -> str:
    """A file is named by its place among the sources, since a page cannot show every path as it is."""
    grade = grade_at(session, fields.text("student"))
    paths = {str(place): source.path for place, source in enumerate(grade.sources)}
    line = fields.text("line").strip()
    if not (line.isdecimal() and len(line) < 10):
        raise InputError("Give the number of the line that the comment is on.")
    request = AddComment(grade.student, paths.get(fields.text("file"), ""), int(line), fields.text("text"))
    session.mark(fields.seen, f"gets a comment on {line_in_words(request.file, request.line, grade.sources)}", request)
    return address(grade.student)


def _remove_comment(session: Session, fields: Fields) -> str:
    grade = grade_at(session, fields.text("student"))
    session.mark(fields.seen, "loses a comment", RemoveComment(grade.student, fields.text("id")))
    return address(grade.student)


def _undo(session: Session, fields: Fields) -> str:
    student = next(iter(session.undo().earlier))
    return address(student) if student in session.access.results().origins else CLASS_PAGE


def _take_share(session: Session, fields: Fields) -> str:
    session.share = Share.parse(f"{fields.text('number')}/{fields.text('count')}")
    return CLASS_PAGE


def _onward(session: Session, grade: Grade) -> str:
    """The next student who is waiting. That is the same one, if something of theirs is still open."""
    following = session.worklist().next_waiting(grade.student)
    return address(following.student) if following else CLASS_PAGE


ACTIONS: dict[str, Callable[[Session, Fields], str]] = {
    "decide": _decide,
    "withdraw": _withdraw,
    "accept-group": _accept_group,
    "mark": _mark,
    "comment": _comment,
    "remove-comment": _remove_comment,
    "undo": _undo,
    "share": _take_share,
}
