"""What a built-in check is asked, and how it answers."""

from collections.abc import Container
from dataclasses import dataclass

from grader.base.values.case import Case, Wanted
from grader.base.values.dialect import Dialect
from grader.base.values.finding import Finding
from grader.base.values.suite import Comparison
from grader.base.values.transcript import Transcript
from grader.engine.comparing.searching import Searcher

Findings = tuple[Finding, ...]
_NOTHING = Wanted()


@dataclass(frozen=True)
class Question:
    """One run, and all that is needed to compare it with what its case wants."""

    check: str
    case: Case
    transcript: Transcript
    how: Comparison
    dialect: Dialect
    result_shapes: Container[str]
    searcher: Searcher

    @property
    def wanted(self) -> Wanted:
        return self.case.wanted or _NOTHING


def if_any(finding: Finding | None) -> Findings:
    return (finding,) if finding else ()
