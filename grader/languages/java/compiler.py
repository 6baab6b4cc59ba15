"""Compiling with javac, in memory."""

from collections.abc import Sequence
from functools import cache

from grader.languages.java import layout
from grader.languages.java.jdk import Jdk
from grader.languages.protocol import BuildFailure
from grader.model.errors import GraderFault
from grader.model.finding import Finding
from grader.model.limits import MB, Limits
from grader.model.submission import Source
from grader.sandbox.box import Box
from grader.sandbox.isolation import Isolation
from grader.sandbox.resident import Resident
from grader.sandbox.service import Silence

_LIMITS = Limits(cpu=30, wall=60, memory=512 * MB)


@cache
def _compiler(installed: Jdk) -> Resident:
    return Resident(
        "the Java compiler",
        lambda isolation: Box(isolation, {}, installed.paths, _LIMITS),
        lambda box: installed.command(box, "Compiler", (), ()),
    )


def compile_classes(sources: Sequence[Source], installed: Jdk, release: int, isolation: Isolation) -> dict[str, bytes]:
    files = (field for source in sources for field in (source.path, layout.file_class(source), source.text))
    option = "" if release == installed.feature else str(release)
    try:
        outcome, *fields = _compiler(installed).ask(isolation, option, *files)
    except Silence as silence:
        raise BuildFailure(Finding("compile-error", f"Compiling it passed the {silence.limit} limit.")) from None
    if outcome == b"built":
        return {name.decode(): code for name, code in zip(fields[::2], fields[1::2], strict=True)}
    file, line, message = (field.decode(errors="replace") for field in fields)
    if outcome == b"broken":
        raise GraderFault(f"the Java compiler failed: {message}")
    raise BuildFailure(Finding("compile-error", message, file=file or None, line=int(line) or None))
