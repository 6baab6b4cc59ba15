"""What judging found out about one part of a submission. Start with `Evidence`, at the end.

Evidence holds no points, so it stays valid when the instructor changes them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.base.values.case import Input
from grader.base.values.dialect import PLAIN, Dialect
from grader.base.values.finding import Finding
from grader.base.values.misses import Misses
from grader.base.values.mutation import MutantResult, SearchResult
from grader.base.values.suite import Suite
from grader.base.values.transcript import Transcript


@dataclass(frozen=True)
class Tally:
    """A `count` of a group's cases that had the same outcome: they `failed` just these checks, or none.

    The `doubtful` checks would pass on another reading, for these `causes`. A program that does no work passes the
    `free` checks on these cases. Each case has this `weight`, of which it has earned the share `credit` though it
    failed.
    """

    failed: tuple[str, ...]
    doubtful: tuple[str, ...]
    example: bool
    count: int
    causes: tuple[str, ...] = ()
    free: tuple[str, ...] = ()
    weight: int = 1
    credit: float = 0


@dataclass(frozen=True)
class Failure:
    """A failing case, with its run in a fresh process and the findings of each check that it failed."""

    case: str
    label: str
    input: Input
    findings: dict[str, tuple[Finding, ...]]
    transcript: Transcript


@dataclass(frozen=True)
class Deductions:
    """How many findings cost points, as a linter's do. `unread` is the share of the work that could not be examined."""

    count: int
    unread: float = 0


@dataclass(frozen=True)
class GroupEvidence:
    """How a program fared on one group of `total` cases.

    `failures` holds the smallest failure of each check, smallest first. `noun`, `hidden` and `secret` are the group's.
    """

    name: str
    noun: str
    total: int
    tallies: tuple[Tally, ...]
    failures: tuple[Failure, ...]
    hidden: bool = False
    examples_unjudged: int = 0
    secret: bool = False
    misgivings: tuple[Finding, ...] = ()
    """Reasons why the group's passes may not be deserved, though no check says so."""
    weight: int | None = None
    """The weight of all its cases, judged or not. None means that each weighs 1."""
    dialect: Dialect = PLAIN
    findings: tuple[Finding, ...] = ()
    """What is wrong, in a group that has no runs to show."""
    deductions: Deductions | None = None
    stopped_early: int = 0
    """How many cases ran long and were stopped before the time limit. They are in no tally."""
    passed_means: str | None = None
    """Words for its passes, where "cases passed" would mislead: "wrong programs caught"."""


@dataclass(frozen=True)
class Breach:
    """A source rule that the program breaks. `rule` is its index among the assignment's rules."""

    rule: int
    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class Doubt:
    """A reason for a person to look. `offer` is the score that the program has if the doubt goes the other way.

    The message of a `secret` one may tell of a secret case, so no student reads it.
    """

    code: str
    message: str
    offer: float | None = None
    secret: bool = False


@dataclass(frozen=True)
class Evidence:
    """What came of one part of an assignment. It lists all of the part's `groups`, whether or not they were run.

    `obstacle` is why the student's program could not be run, and `error` why the grader could not judge it.
    Where its words may quote a secret group, it `is_secret`.

    `settled` is false when another run might find otherwise. Evidence is `cut_short` when some cases that could
    change no score were stopped before the time limit, and an exhaustive run would tell more about them.
    """

    program: str = ""
    language: str | None = None
    entry: str | None = None
    toolchain: str | None = None
    groups: tuple[GroupEvidence, ...] = ()
    cases_run: int = 0
    breaches: tuple[Breach, ...] = ()
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    obstacle: Finding | None = None
    error: str | None = None
    is_secret: bool = False
    settled: bool = True
    cut_short: bool = False
    uses: Mapping[str, bool] = field(default_factory=dict)
    """For those of the student's files that this part has a view on, by their paths: whether it uses them."""
    stand_in: str | None = None
    """Why the file that was judged may not be this part's. That is a doubt, unless it earns full marks."""
    needs_work_on: tuple[str, ...] | None = None
    """Set where even an empty program would pass. Its points then need work on one of these programs, or on any."""
    misses: Misses | None = None
    mutant: MutantResult | None = None
    """Set, with nothing else, by a job that asked for a mutant to be tried."""
    search: SearchResult | None = None
    """Set, with nothing else, by a job that asked for a repair."""

    @staticmethod
    def unjudged(suite: Suite) -> "Evidence":
        """The evidence for a part of which no case has run."""
        groups = []
        for group in suite.groups:
            examples = sum(case.example for case in group.cases)
            groups.append(GroupEvidence(group.name, group.noun, len(group.cases), (), (), examples_unjudged=examples))
        return Evidence(suite.target.title or suite.target.program, groups=tuple(groups))

    @property
    def group_names(self) -> set[str]:
        return {group.name for group in self.groups}
