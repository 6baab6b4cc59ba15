"""Telling when a run failed because the program was written for another version of its language."""

from grader.base.values.finding import Finding
from grader.base.values.transcript import Transcript
from grader.engine.languages.protocol import Outline

_TAIL = 2_000


def version_cause(outline: Outline, transcript: Transcript) -> Finding | None:
    """The finding for the first gap whose error the run shows, as a crash or in what the program printed."""
    crash = transcript.crash
    said = f"{crash.kind}: {crash.message}" if crash else ""
    said = "\n".join([said, transcript.output[-_TAIL:], transcript.errors[-_TAIL:]])
    for gap in outline.gaps:
        if any(sign in said for sign in gap.signs):
            return Finding("language-version", gap.message, file=gap.file, line=gap.line)
    return None
