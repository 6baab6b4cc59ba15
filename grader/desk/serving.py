"""Running the desk on loopback until it is interrupted."""

import logging
import secrets
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from waitress.server import create_server

from grader.desk.site import MOST_BYTES, site
from grader.desk.sitting import Sitting
from grader.domain.errors import GraderFault, InputError
from grader.reporting.worklist import Share
from grader.results.deciding import PATIENCE
from grader.results.overrides.authors import whoever_runs_this
from grader.results.overrides.decisions import tidy
from grader.results.store import require_results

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
    """`announce` gets the address once the desk listens there. Port 0 is any free one."""
    require_results(folder)
    changed = threading.Event()
    sitting = Sitting(folder, tidy(author) or whoever_runs_this(folder), share, on_change=changed.set)
    sitting.access.results()
    with _listen(port) as listener:
        token, port = secrets.token_hex(16), listener.getsockname()[1]
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        app = site(sitting, token, port)
        server = create_server(app, sockets=[listener], max_request_body_size=MOST_BYTES)
        # An earlier desk may have been killed before its reports had caught up.
        changed.set()
        threading.Thread(target=_keep_reports_fresh, args=(sitting, changed, warn), daemon=True).start()
        with suppress(KeyboardInterrupt):
            announce(f"http://{_LOOPBACK}:{port}/{token}/")
            server.run()
    sitting.access.catch_up(patience=PATIENCE)


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise InputError(f"Cannot listen on port {port}: {cause}. Leave out --port to take a free one.") from None


def _keep_reports_fresh(sitting: Sitting, changed: threading.Event, warn: Callable[[str], object]) -> None:
    while changed.wait():
        changed.clear()
        while changed.wait(_PAUSE):
            changed.clear()
        try:
            sitting.access.catch_up(patience=PATIENCE)
        except (InputError, GraderFault, OSError) as error:
            warn(f"The decisions are recorded, but the reports on the disk are not yet up to date. {error}")
