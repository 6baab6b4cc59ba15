"""Reading expected.yaml, which says what each sample submission must get."""

from dataclasses import dataclass
from pathlib import Path

from grader.base.errors import suggest
from grader.base.keys.document import quote, read_document
from grader.base.keys.field_types import Name, Points
from grader.base.keys.validation import FORMAT, Section, validate

_STATUSES = ("graded", "review")


@dataclass(frozen=True)
class Expectation:
    """The score that a sample must get, and perhaps its status and the code of one of its findings."""

    score: float
    finding: str | None = None
    status: str | None = None


class _Entry(Section):
    score: Points
    finding: Name | None = None
    status: Name | None = None


class _ExpectedFile(Section):
    format: Name = str(FORMAT)
    submissions: dict[Name, _Entry]


def read_expectations(path: Path) -> dict[str, Expectation]:
    document = read_document(path)
    entries = validate(document, _ExpectedFile).submissions
    for name, entry in entries.items():
        if entry.status is not None and entry.status not in _STATUSES:
            place = document.place("submissions", name, "status")
            raise place.fault(f"unknown status {quote(entry.status)}. {suggest(entry.status, _STATUSES)}")
    return {name: Expectation(entry.score, entry.finding, entry.status) for name, entry in entries.items()}
