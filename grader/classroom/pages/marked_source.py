"""A student's source files, with each finding and each comment on its line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.base.text import shorten, unix_lines
from grader.base.values.cells import Cells
from grader.base.values.finding import Finding
from grader.base.values.grade import Grade
from grader.base.values.rubric import Comment
from grader.base.values.submission import Source
from grader.classroom.pages.colouring import ColouredLine, coloured_lines
from grader.classroom.pages.dialogue import ScreenText, reveal

MOST_LINES = 2_000
_WIDEST_LINE = 500
_CONTEXT = 5


@dataclass(frozen=True)
class SourceLine:
    """One line of a listing. `label` stands in the margin, and `skipped` counts the lines left out just before it."""

    number: int
    label: str
    spans: tuple[ScreenText, ...]
    messages: tuple[str, ...]
    skipped: int
    comments: tuple[Comment, ...] = ()


@dataclass(frozen=True)
class Listing:
    """One source file. `messages` are about the whole file, and `skipped` counts the lines left out at its end."""

    anchor: str
    path: str
    length: int
    lines: tuple[SourceLine, ...]
    messages: tuple[str, ...]
    findings: int
    skipped: int


def listings(
    grade: Grade, room: int = MOST_LINES, *, coloured: bool = False
) -> tuple[list[Listing], dict[tuple[str | None, int | None], str]]:
    """The files, the program's own first, and the anchor of each file and line that a finding or a comment names."""
    sources = sorted(grade.sources, key=lambda source: source.path not in [part.entry for part in grade.parts])
    placed: list[list[Finding]] = [[] for _ in sources]
    for problem in (*grade.problems, *grade.advisories):
        for finding in problem.findings:
            index = _find(finding.file, sources) if finding.file else None
            if index is not None:
                placed[index].append(finding)
    files = []
    anchors: dict[tuple[str | None, int | None], str] = {}
    for index, (source, findings) in enumerate(zip(sources, placed, strict=True)):
        comments = [comment for comment in grade.comments if comment.file == source.path and not comment.stale]
        listing = _listing(
            f"file-{index + 1}", source, findings, comments, room, coloured_lines(source) if coloured else ()
        )
        room = max(0, room - len(listing.lines))
        files.append(listing)
        anchors |= {(comment.file, comment.line): f"{listing.anchor}-{comment.line}" for comment in comments}
        for finding in findings:
            on_a_line = 1 <= (finding.line or 0) <= listing.length
            anchors[finding.file, finding.line] = f"{listing.anchor}-{finding.line}" if on_a_line else listing.anchor
    return files, anchors


def _find(name: str, sources: Sequence[Source]) -> int | None:
    """The index of the source with this name, or None if none or several fit. A stack trace gives no folders."""
    exact = [i for i, source in enumerate(sources) if source.path == name]
    fitting = exact or [i for i, source in enumerate(sources) if source.path.endswith(f"/{name}")]
    return fitting[0] if len(fitting) == 1 else None


def _listing(
    anchor: str,
    source: Source,
    findings: Sequence[Finding],
    comments: Sequence[Comment],
    room: int,
    colours: Sequence[ColouredLine],
) -> Listing:
    """Lays out one file. Past `room` lines, only those around a finding or a comment are kept."""
    texts, cells = unix_lines(source.text).removesuffix("\n").split("\n"), Cells(source)
    messages: dict[int, dict[str, None]] = {}
    for finding in findings:
        number = finding.line if finding.line and 1 <= finding.line <= len(texts) else 0
        messages.setdefault(number, {})[finding.message] = None
    noted = {*messages, *(comment.line for comment in comments)}
    near = {number + step for number in noted if number for step in range(-_CONTEXT, _CONTEXT + 1)}
    kept = sorted(number for number in {*range(1, min(room, len(texts)) + 1), *near} if 1 <= number <= len(texts))

    def lines() -> Iterator[SourceLine]:
        for before, number in zip([0, *kept], kept, strict=False):
            text = texts[number - 1]
            is_coloured = number <= len(colours) and len(text) <= _WIDEST_LINE
            spans = tuple(_spans(colours[number - 1] if is_coloured else [("text", shorten(text, _WIDEST_LINE))]))
            own = tuple(comment for comment in comments if comment.line == number)
            yield SourceLine(
                number, cells.in_the_margin(number), spans, tuple(messages.get(number, ())), number - before - 1, own
            )

    count, skipped = sum(map(len, messages.values())), len(texts) - max(kept, default=0)
    return Listing(anchor, source.path, len(texts), tuple(lines()), tuple(messages.get(0, ())), count, skipped)


def _spans(line: ColouredLine) -> Iterator[ScreenText]:
    for kind, text in line:
        for span in reveal(text, tabs=False):
            yield ScreenText(kind, span.text) if span.kind == "text" else span
