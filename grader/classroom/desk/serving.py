"""Running the desk on loopback until it is interrupted."""

import logging
import secrets
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from waitress.server import create_server

from grader.base.errors import GraderFault, InputError
from grader.classroom.desk.session import Session
from grader.classroom.desk.site import MOST_BYTES, site
from grader.classroom.reports.worklist import Share
from grader.classroom.results.overrides.authors import signing_name
from grader.classroom.results.store import require_results
from grader.classroom.results.transactions import PATIENCE

_LOOPBACK = "127.0.0.1"
_PAUSE = 5
"""Seconds without a decision, after which the reports on the disk are made again."""


def serve(
    folder: Path,
    *,
    port: int,
    author: str | None,
    share: Share,
    announce: Callable[[str], object],
    warn: Callable[[str], object],
) -> None:
    """Serves the desk until Ctrl-C, and then brings the reports on the disk up to date.

    `announce` gets the address once the desk listens there. Port 0 is any free one.
    """
    require_results(folder)
    changed = threading.Event()
    session = Session(folder, signing_name(author, folder), share, on_change=changed.set)
    session.access.results()
    with _listen(port) as listener:
        token, port = secrets.token_hex(16), listener.getsockname()[1]
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        app = site(session, token, port)
        server = create_server(app, sockets=[listener], max_request_body_size=MOST_BYTES)
        # An earlier desk may have been killed before its reports had caught up.
        changed.set()
        threading.Thread(target=_keep_reports_fresh, args=(session, changed, warn), daemon=True).start()
        with suppress(KeyboardInterrupt):
            announce(f"http://{_LOOPBACK}:{port}/{token}/")
            server.run()
    session.access.catch_up(patience=PATIENCE)


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise InputError(f"Cannot listen on port {port}: {cause}. Leave out --port to take a free one.") from None


def _keep_reports_fresh(session: Session, changed: threading.Event, warn: Callable[[str], object]) -> None:
    """Writes the reports again whenever the decisions pause, so that no single decision has to wait for them."""
    while changed.wait():
        changed.clear()
        while changed.wait(_PAUSE):
            changed.clear()
        try:
            session.access.catch_up(patience=PATIENCE)
        except (InputError, GraderFault, OSError) as error:
            warn(f"The decisions are recorded, but the reports on the disk are not yet up to date. {error}")
