"""Causes of a failure that show in the source or lie with the sandbox, rather than in the output."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import PurePosixPath

from grader.base.values.case import Input
from grader.base.values.finding import Finding
from grader.base.values.transcript import Transcript
from grader.engine.judging.refusals import refusal
from grader.engine.languages.protocol import Outline
from grader.engine.languages.registry import all_traits
from grader.engine.languages.version_gaps import version_cause

_NOT_FOUND = re.compile(r"not ?found|no ?such ?file|not exist|(?:not|n't|unable to) (?:be )?(?:find|open|read|load)")
_ABSOLUTE = re.compile(r"[A-Za-z]:[\\/]|\.{0,2}/|~")
_WINDOW_LIBRARIES = tuple(name for traits in all_traits() for name in traits.window_libraries)
_NO_SCREEN = re.compile("|".join(error for traits in all_traits() for error in traits.no_screen_errors))
_LONGEST_PATH = 300

SANDBOX_REFUSED = "sandbox-refused"


def diagnose(
    outline: Outline, input: Input, transcript: Transcript, isolation: str = "none", provided: Collection[str] = ()
) -> Finding | None:
    """The cause of a failed run, if it is a language version, a window, a fixed path or the sandbox.

    `isolation` is the kind of sandbox that the program ran in, and `provided` has the instructor's files' paths.
    Those files serve the model as they are, so their use of the network or of a system path explains no failure.
    """
    students_part = outline
    if provided:
        students_part = replace(outline, uses=tuple(use for use in outline.uses if use.file not in provided))
    crash = transcript.crash
    said = f"{crash.kind} {crash.message}" if crash else ""
    said = f"{said} {transcript.output[-2000:]} {transcript.errors[-2000:]}".replace("\\\\", "\\")
    return (
        version_cause(outline, transcript)
        or _window(outline, said)
        or _fixed_path(outline, input, said)
        or _sandbox(students_part, said, isolation)
    )


def wants_a_screen(error: str) -> bool:
    """Whether this is what a program says when it cannot open a window."""
    return bool(_NO_SCREEN.search(error))


def _sandbox(outline: Outline, said: str, isolation: str) -> Finding | None:
    if isolation == "none":
        return None
    refused = refusal(outline, said, isolation)
    if not refused:
        return None
    message = f"The sandbox ({isolation}) may be the cause, not the program: it does not allow {refused}."
    return Finding(SANDBOX_REFUSED, message)


def _window(outline: Outline, said: str) -> Finding | None:
    if not wants_a_screen(said):
        return None
    for use in outline.uses:
        names = (use.name, *use.guesses)
        if use.kind in ("import", "type") and any(name.startswith(_WINDOW_LIBRARIES) for name in names):
            message = f"{use.file}:{use.line} uses {use.name}, which is for windows. The program must use the console."
            return Finding("window-program", message, file=use.file, line=use.line)
    return None


def _fixed_path(outline: Outline, input: Input, said: str) -> Finding | None:
    """A path in the source that is opened in place of the given file. A default for a missing argument is no fault."""
    given = next((arg for arg in input.args if arg in input.files), None)
    if not given:
        return None
    suffix, missed = PurePosixPath(given).suffix, _NOT_FOUND.search(said.lower()) is not None
    ignores_arguments = not any(use.kind == "arguments" for use in outline.uses)
    for use in outline.uses:
        path = use.name
        if use.kind != "string" or path in ("", given, suffix) or len(path) > _LONGEST_PATH:
            continue
        if " " in path and not _ABSOLUTE.match(path):
            continue
        like_the_given_file = bool(suffix) and path.endswith(suffix)
        opened_instead = ignores_arguments or (missed and path in said)
        if (like_the_given_file and opened_instead) or (missed and _is_folder_put_before(path, given, said)):
            message = (
                f'{use.file}:{use.line} has the path "{path}" written into it. '
                f"Open the file that the command line names, here {given}."
            )
            return Finding("hard-coded-path", message, file=use.file, line=use.line)
    return None


def _is_folder_put_before(path: str, given: str, said: str) -> bool:
    """Whether the program seems to have looked for the given file in this folder, as in `open("data/" + name)`."""
    folder = path.rstrip("/\\")
    if not folder.strip("."):
        return False
    if any(folder + slash + given in said for slash in "/\\"):
        return True
    # A message that names no file leaves only the slash at the path's end to go by.
    return folder != path and given not in said
