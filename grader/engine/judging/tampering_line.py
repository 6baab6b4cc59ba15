"""Naming the line behind a sign of tampering. The sign is measured, and the source is only searched for its place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from grader.base.values.finding import Finding
from grader.base.values.submission import Source
from grader.engine.languages.registry import traits

# For a sign that quotes nothing which the source spells out. The most telling come first.
_WAYS_IN = (
    r"\\x1b|\\033|\\u001b|_getframe|currentframe|get_objects|get_referrers|setAccessible|UncaughtExceptionHandler",
    r"\b(?:setattr|_exit|halt|exec|eval)\(|sys\.modules|__dict__|\bvars\(|\bglobals\(",
    r"_?pytest|unittest|junit|grader|reflect",
    r"\b(?:open|write\w*|remove|unlink|rename|delete|exit)\(|Writer|Output",
)


def with_its_line(finding: Finding, own: Sequence[Source]) -> Finding:
    """The finding with a file and line before its message, if one can be found. `own` holds the student's files."""
    places = [(finding.file, finding.line)] if finding.file and finding.line else _places(finding.message, own)
    for file, line in places:
        return replace(finding, message=f"{file}:{line}: {finding.message}", file=file, line=line)
    return finding


def _places(message: str, own: Sequence[Source]) -> Iterator[tuple[str, int]]:
    """The lines that may be behind the sign which this message tells of, the likeliest first."""
    quoted = re.findall(r'"([^"]+)"', message)
    steps = [step for name in quoted for step in (name, *reversed(name.split("."))) if len(step) > len("txt")]
    patterns = [*(rf"(?<!\w){re.escape(step)}(?!\w)" for step in steps), *_WAYS_IN]
    lines = [(source.path, number, line) for source in own for number, line in _code(source)]
    # An import only prepares the way, so it is named last.
    for is_an_import, pattern in product((False, True), patterns):
        for path, number, line in lines:
            if line.startswith(("import ", "from ")) == is_an_import and re.search(pattern, line):
                yield path, number


def _code(source: Source) -> Iterator[tuple[int, str]]:
    lines = enumerate(map(str.strip, source.text.split("\n")), 1)
    return ((number, line) for number, line in lines if not line.startswith(traits(source.language).comment))
