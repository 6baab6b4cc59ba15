"""Causes of a failure that show in the source or lie with the sandbox, rather than in the output."""

import re
from pathlib import PurePosixPath

from grader.domain.case import Input
from grader.domain.finding import Finding
from grader.domain.transcript import Transcript
from grader.judging.refusals import refusal
from grader.languages.protocol import Outline
from grader.languages.versions import version_cause

_NOT_FOUND = re.compile(r"not ?found|no ?such ?file|not exist|(?:not|n't|unable to) (?:be )?(?:find|open|read|load)")
_ABSOLUTE = re.compile(r"[A-Za-z]:[\\/]|\.{0,2}/|~")
_JAVA_WINDOWS = ("javax.swing", "javafx", "java.awt.Frame")
_PYTHON_WINDOWS = ("tkinter", "turtle", "pygame", "PyQt5", "PyQt6", "PySide6")
_NO_SCREEN = re.compile(
    r"HeadlessException|(?:AWT|Internal|UnsatisfiedLink|NoClassDefFound|Tcl)Error|libtk|Fontconfig"
    r"|No module named '_?(?:tkinter|turtle|pygame|PyQt|PySide)"
)
_LONGEST_PATH = 300

SANDBOX_REFUSED = "sandbox-refused"


def diagnose(outline: Outline, input: Input, transcript: Transcript, isolation: str = "none") -> Finding | None:
    """`isolation` is the kind of sandbox that the program ran in."""
    crash = transcript.crash
    said = f"{crash.kind} {crash.message}" if crash else ""
    said = f"{said} {transcript.output[-2000:]} {transcript.errors[-2000:]}".replace("\\\\", "\\")
    return (
        version_cause(outline, transcript)
        or _window(outline, said)
        or _fixed_path(outline, input, said)
        or _sandbox(outline, said, isolation)
    )


def _sandbox(outline: Outline, said: str, isolation: str) -> Finding | None:
    if isolation == "none":
        return None
    refused = refusal(outline, said, isolation)
    if not refused:
        return None
    message = f"The sandbox ({isolation}) may be the cause, not the program: it does not allow {refused}."
    return Finding(SANDBOX_REFUSED, message)


def _window(outline: Outline, said: str) -> Finding | None:
    for use in outline.uses if _NO_SCREEN.search(said) else ():
        names = (use.name, *use.guesses)
        if use.kind in ("import", "type") and any(name.startswith(_JAVA_WINDOWS + _PYTHON_WINDOWS) for name in names):
            message = f"{use.file}:{use.line} uses {use.name}, which is for windows. The program must use the console."
            return Finding("window-program", message, file=use.file, line=use.line)
    return None


def _fixed_path(outline: Outline, input: Input, said: str) -> Finding | None:
    """A path that is only a default for a missing argument is no fault, and is never blamed."""
    if not (given := next((arg for arg in input.args if arg in input.files), None)):
        return None
    suffix, missed = PurePosixPath(given).suffix, _NOT_FOUND.search(said.lower()) is not None
    ignores_arguments = not any(use.kind == "arguments" for use in outline.uses)
    for use in outline.uses:
        path = use.name
        if use.kind != "string" or path in ("", given, suffix) or len(path) > _LONGEST_PATH:
            continue
        if " " in path and not _ABSOLUTE.match(path):
            continue
        a_file = suffix and path.endswith(suffix) and (ignores_arguments or (missed and path in said))
        folder = path.rstrip("/\\")
        named = any(folder + slash + given in said for slash in "/\\") or (folder != path and given not in said)
        if a_file or (folder.strip(".") and missed and named):
            message = (
                f'{use.file}:{use.line} has the path "{path}" written into it. '
                f"Open the file that the command line names, here {given}."
            )
            return Finding("hard-coded-path", message, file=use.file, line=use.line)
    return None
