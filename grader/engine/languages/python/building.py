"""Choosing the Python for a program, and making sure that its entry point compiles there.

The grader's own Python is the rule. A program that it could not run gets the newest one installed.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache

from grader.base.errors import GraderFault
from grader.base.values.finding import Finding
from grader.base.values.limits import MB, Limits
from grader.base.values.submission import Source
from grader.base.values.supplies import Library
from grader.engine.languages.protocol import BuildFailure, VersionGap
from grader.engine.languages.python import features, interpreters, launching, packages
from grader.engine.languages.python.features import Feature
from grader.engine.languages.python.interpreters import OWN, Interpreter, spelt
from grader.engine.languages.python.syntax import declarations, is_newer
from grader.engine.sandbox.isolation import Isolation
from grader.engine.sandbox.resident import ResidentService
from grader.engine.sandbox.service import NoReply

_LIMITS = Limits(cpu=30, wall=60, memory=1024 * MB)
_MOST_FEATURES = 100


def build(
    used: Sequence[Source], isolation: Isolation, libraries: Sequence[Library] = ()
) -> tuple[Interpreter, tuple[str, ...]]:
    """Chooses the Python for a program and compiles its entry point there, which is the first of `used`.

    Returns that Python, with a note if it is the newer one. Raises BuildFailure.
    """
    python, need = _choose_python(used)
    if python != OWN:
        # One that cannot start in this sandbox, or has no wheel of a library, is as good as not installed.
        with suppress(GraderFault):
            packages.environment(libraries, python)
            _compile(used[0], python, isolation)
            return python, (f"{need}, so it was run on Python {python.version} in place of {spelt(OWN.release)}.",)
    _compile(used[0], OWN, isolation)
    return OWN, ()


def gaps(used: Sequence[Source]) -> tuple[VersionGap, ...]:
    """What the program uses that its Python lacks. Each will fail only if a run comes to it."""
    found = []
    for feature in _features(tuple(used)):
        lacking = [python for python in (_choose_python(used)[0], OWN) if feature.absent_from(python.release)]
        if lacking:
            found.append(VersionGap(feature.file, feature.line, _explained(feature, lacking[0]), feature.signs))
    return tuple(found)


@lru_cache(maxsize=1)
def _features(used: tuple[Source, ...]) -> list[Feature]:
    unparsed = [source for source in used if declarations(source.text).broken or is_newer(source.text)]
    found = [*(one for source in unparsed for one in features.in_syntax(source)), *features.in_code(used)]
    return found[:_MOST_FEATURES]


def _choose_python(used: Sequence[Source]) -> tuple[Interpreter, str]:
    """The Python that suits the program, with the reason if it is not the grader's own."""
    absent = [one for one in _features(tuple(used)) if not one.removed and one.absent_from(OWN.release)]
    unparsed = [source for source in used if is_newer(source.text)]
    newer = interpreters.newer() if absent or unparsed else None
    if newer:
        reasons = [str(one) for one in absent if not one.absent_from(newer.release)]
        reasons += [f"{source.path} uses newer syntax" for source in unparsed]
        if reasons:
            return newer, reasons[0]
    return OWN, ""


def _explained(feature: Feature, python: Interpreter) -> str:
    return f"{feature}. It was judged on Python {spelt(python.release)}."


def _compile(source: Source, python: Interpreter, isolation: Isolation) -> None:
    """Compiles one file in a sandbox. Raises BuildFailure, which names the version of Python if that is the cause."""
    try:
        line, message = (field.decode() for field in _compiler(python).ask(isolation, source.path, source.text))
    except NoReply as no_reply:
        line, message = "0", f"Compiling it passed the {no_reply.limit} limit."
    if not message:
        return
    finding = Finding("compile-error", message, file=source.path, line=int(line) or None)
    for feature in features.in_syntax(source):
        if feature.line == finding.line and feature.absent_from(python.release):
            raise BuildFailure(replace(finding, message=f"{_explained(feature, python)}\n{message}"))
    raise BuildFailure(finding)


@cache
def _compiler(python: Interpreter) -> ResidentService:
    return ResidentService(
        "the Python compiler",
        files=launching.launchers(python),
        runtime=python.paths,
        limits=_LIMITS,
        command=lambda box: launching.command(python, box, "build"),
    )
