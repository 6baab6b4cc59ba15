"""Compiling with javac, in memory."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from grader.base.errors import GraderFault
from grader.base.text import plural
from grader.base.values.finding import Finding
from grader.base.values.limits import MB, Limits
from grader.base.values.submission import Source
from grader.engine.languages.java import entry_points
from grader.engine.languages.java.jdk import Jdk
from grader.engine.languages.protocol import BuildFailure
from grader.engine.sandbox.isolation import Isolation
from grader.engine.sandbox.resident import ResidentService
from grader.engine.sandbox.service import NoReply

_LIMITS = Limits(cpu=30, wall=60, memory=512 * MB)
_MOST_ERRORS_SHOWN = 5


@dataclass(frozen=True)
class JavacError:
    """One error of the compiler. `text` is all that javac prints for it."""

    file: str
    line: int
    text: str


class JavacFailure(BuildFailure):
    """A BuildFailure that holds javac's errors. Its message gives the `cause`, if any, before them."""

    def __init__(self, errors: Sequence[JavacError], cause: str = "") -> None:
        self.errors, self.cause, first = errors, cause, errors[0]
        lines = [cause, *(error.text for error in errors[:_MOST_ERRORS_SHOWN])]
        if first.file:
            lines.append(plural(len(errors), "error"))
        message = "\n".join(filter(None, lines))
        super().__init__(Finding("compile-error", message, file=first.file or None, line=first.line or None))

    @property
    def places(self) -> list[tuple[str | None, int | None]]:
        return [(error.file, error.line) for error in self.errors]


@cache
def _compiler(installed: Jdk, class_path: tuple[str, ...]) -> ResidentService:
    return ResidentService(
        "the Java compiler",
        files={},
        runtime=(*installed.paths, *class_path),
        limits=_LIMITS,
        command=lambda box: installed.command(box, "Compiler", (), class_path),
    )


def compile_classes(
    sources: Sequence[Source], installed: Jdk, release: int, isolation: Isolation, class_path: tuple[str, ...] = ()
) -> dict[str, bytes]:
    """Compiles the sources for a release, and returns each class's code by its binary name. Raises BuildFailure."""
    files = (field for source in sources for field in (source.path, entry_points.file_class(source), source.text))
    option = "" if release == installed.feature else str(release)
    try:
        outcome, *fields = _compiler(installed, class_path).ask(isolation, option, *files)
    except NoReply as no_reply:
        raise BuildFailure(Finding("compile-error", f"Compiling it passed the {no_reply.limit} limit.")) from None
    if outcome == b"built":
        return {name.decode(): code for name, code in zip(fields[::2], fields[1::2], strict=True)}
    words = [field.decode(errors="replace") for field in fields]
    errors = [JavacError(words[at], int(words[at + 1]), words[at + 2]) for at in range(0, len(words), 3)]
    if outcome == b"broken":
        raise GraderFault(f"the Java compiler failed: {errors[0].text}")
    raise JavacFailure(errors)
