"""The desk's addresses, and who may reach them. Every page is made from the results: no file is ever served."""

import secrets

from flask import Flask, Response, abort, jsonify, request
from werkzeug.exceptions import HTTPException

from grader.base.errors import GraderFault, InputError
from grader.base.text import printable
from grader.classroom.desk.actions import ACTIONS, Fields, grade_at
from grader.classroom.desk.session import Session, Stale
from grader.classroom.pages.desk_pages import Desk, class_screen, student_screen

MOST_BYTES = 1 << 20
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def site(session: Session, token: str, port: int) -> Flask:
    """The desk as a Flask application.

    The token is the first part of every path. A cookie would not do, since it also goes to this machine's other ports.
    """
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    def desk() -> Desk:
        return Desk(session.author, session.worklist(), session.news, session.can_undo, session.drafts.read())

    @app.before_request
    def admit() -> None:
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        if host not in hosts:
            abort(403, "The desk answers only at the address that `grader review` printed.")
        only_reads = origin is None and request.method in ("GET", "HEAD")
        if not only_reads and origin != f"http://{host}":
            abort(403, "The desk takes requests only from its own pages.")
        given = request.path.removeprefix("/").partition("/")[0]
        if not secrets.compare_digest(given.encode(errors="replace"), token.encode()):
            abort(403, "This address lacks the token. Open the one that `grader review` printed last.")

    @app.get(f"/{token}/")
    def show_class() -> str:
        return class_screen(session.access.results(), desk())

    @app.get(f"/{token}/student-<key>")
    def show_student(key: str) -> str:
        results = session.access.results()
        try:
            grade = grade_at(session, f"student-{key}")
        except InputError as error:
            abort(404, str(error))
        session.note_shown(grade)
        return student_screen(results, grade, desk())

    @app.post(f"/{token}/do/<action>")
    def act(action: str) -> Response:
        if action not in ACTIONS:
            abort(404)
        try:
            fields = Fields(request.get_json())
        except RecursionError:
            abort(400, "The request is nested too deeply to be one of the desk's.")
        return jsonify(go=ACTIONS[action](session, fields))

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    for kind in (HTTPException, InputError, GraderFault, OSError):
        app.register_error_handler(kind, _refusal)
    return app


def _refusal(error: Exception) -> Response:
    """An error as a plain-text response, which the page shows as it is."""
    message, status = str(error), 500
    if isinstance(error, HTTPException):
        message, status = error.description or error.name, error.code or 500
    elif isinstance(error, InputError):
        status = 409 if isinstance(error, Stale) else 400
    return Response(printable(message), status, mimetype="text/plain")
