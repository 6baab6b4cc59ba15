"""The actions that a page of the desk can post. Each takes the posted fields, and returns the next page's address."""

from collections.abc import Callable
from typing import Any

from grader.base.errors import InputError
from grader.base.text import plural
from grader.base.values.cells import line_in_words
from grader.base.values.grade import Grade
from grader.classroom.desk.change_wording import new_marks, new_score
from grader.classroom.desk.session import Session
from grader.classroom.reports.worklist import Share, address
from grader.classroom.results.marks.requests import AddComment, ChangeComment, SetMark, Wording, find_item, parse_points
from grader.classroom.results.overrides.decisions import parse_score
from grader.classroom.results.transactions import NeedsExtraCredit

CLASS_PAGE = "./"


class Fields:
    """The JSON object that a page posted. A field that is missing or of the wrong type is an InputError."""

    def __init__(self, sent: object) -> None:
        self._sent = sent if isinstance(sent, dict) else {}

    def text(self, name: str) -> str:
        return str(self._typed(name, str))

    def items(self, name: str) -> list["Fields"]:
        return [Fields(item) for item in self._typed(name, list)]

    def is_set(self, name: str) -> bool:
        return self._sent.get(name) is True

    def texts(self, name: str) -> dict[str, str]:
        inner = Fields(self._typed(name, dict))
        return {key: inner.text(key) for key in self._sent[name]}

    @property
    def seen(self) -> dict[str, str]:
        """The version of each grade that the page showed, by the student's address."""
        return self.texts("seen")

    def _typed(self, name: str, kind: type) -> Any:
        if not isinstance(self._sent.get(name), kind):
            raise InputError(f'The request has no proper "{name}". Reload the page.')
        return self._sent[name]


def grade_at(session: Session, place: str) -> Grade:
    """The grade of the student whose page has this address."""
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
    try:
        session.decide(grade, fields.seen, change, fields.text("reason"), extra_credit=fields.is_set("extra"))
    except NeedsExtraCredit as error:
        raise InputError(f'{error} If that is meant, tick "Extra credit".') from None
    return _next_page(session, grade)


def _withdraw(session: Session, fields: Fields) -> str:
    grade = grade_at(session, fields.text("student"))
    reason = fields.text("reason").strip() or "Back to the automatic score"
    session.decide(grade, fields.seen, None, reason, extra_credit=False)
    # A member's own row goes with their override.
    return address(grade.origin.share_of or grade.student)


def _accept_group(session: Session, fields: Fields) -> str:
    session.accept_group(fields.text("group"), fields.seen, fields.text("reason"))
    if not fields.text("student"):
        return CLASS_PAGE
    return _next_page(session, grade_at(session, fields.text("student")))


def _mark(session: Session, fields: Fields) -> str:
    """Records the marks of a student's rubric. An empty field withdraws the item's mark, if it has one."""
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
    session.mark(fields.seen, new_marks, *requests)
    return address(grade.student) if fields.is_set("stay") else _next_page(session, grade)


def _comment(session: Session, fields: Fields) -> str:
    """Adds a comment on a source line.

    The page names the file by its index among the sources, since it cannot show every path as it is.
    """
    grade = grade_at(session, fields.text("student"))
    paths = {str(place): source.path for place, source in enumerate(grade.sources)}
    line = fields.text("line").strip()
    if not (line.isdecimal() and len(line) < 10):
        raise InputError("Give the number of the line that the comment is on.")
    request = AddComment(grade.student, paths.get(fields.text("file"), ""), int(line), _wording(grade, fields))
    where = line_in_words(request.file, request.line, grade.sources)
    session.mark(fields.seen, lambda *grades: f"{new_score(*grades)}, with a comment on {where}", request)
    return address(grade.student)


def _wording(grade: Grade, fields: Fields) -> Wording:
    """The comment's text and its deduction. Points are always taken off, so their sign does not matter."""
    off = fields.text("off").strip().lstrip("-\u2212")
    if not off:
        return Wording(fields.text("text"))
    item = find_item(fields.text("item"), grade.rubric)
    return Wording(fields.text("text"), item.title, parse_points(off, item))


def _edit_comment(session: Session, fields: Fields) -> str:
    """Changes a comment. With the field `everywhere`, it is changed for everyone who has the same comment."""
    grade = grade_at(session, fields.text("student"))
    first = ChangeComment(grade.student, fields.text("id"), _wording(grade, fields))
    wordings = {one.wording for one in grade.comments if one.id == first.id and fields.is_set("everywhere")}
    others = [
        ChangeComment(other.student, comment.id, first.wording)
        for other in session.access.results().grades
        for comment in other.comments
        if comment.wording in wordings and comment.id != first.id and not other.origin.share_of
    ]
    places = plural(1 + len(others), "place")
    session.mark(fields.seen, lambda *grades: f"{new_score(*grades)}; a comment is changed in {places}", first, *others)
    return address(grade.student)


def _remove_comment(session: Session, fields: Fields) -> str:
    grade = grade_at(session, fields.text("student"))
    request = ChangeComment(grade.student, fields.text("id"))
    session.mark(fields.seen, lambda *grades: f"{new_score(*grades)}, without a comment", request)
    return address(grade.student)


def _keep_draft(session: Session, fields: Fields) -> str:
    grade = grade_at(session, fields.text("student"))
    session.drafts.keep(grade.student, fields.texts("typed"))
    return address(grade.student)


def _undo(session: Session, fields: Fields) -> str:
    student = session.undo().entries[0].student
    return address(student) if student in session.access.results().origins else CLASS_PAGE


def _choose(session: Session, fields: Fields) -> str:
    """Sets the students to work through, from addresses with spaces between. Naming nobody restores the usual list."""
    session.chosen = tuple(dict.fromkeys(fields.text("students").split()))
    return CLASS_PAGE


def _take_share(session: Session, fields: Fields) -> str:
    session.share = Share.parse(f"{fields.text('number')}/{fields.text('count')}")
    session.chosen = ()
    return CLASS_PAGE


def _next_page(session: Session, grade: Grade) -> str:
    """The address of the next student to look at, or that of the class page if nobody is left."""
    following = session.worklist().after_deciding(grade.student)
    return address(following.student) if following else CLASS_PAGE


ACTIONS: dict[str, Callable[[Session, Fields], str]] = {
    "decide": _decide,
    "withdraw": _withdraw,
    "accept-group": _accept_group,
    "mark": _mark,
    "comment": _comment,
    "edit-comment": _edit_comment,
    "remove-comment": _remove_comment,
    "draft": _keep_draft,
    "choose": _choose,
    "undo": _undo,
    "share": _take_share,
}
