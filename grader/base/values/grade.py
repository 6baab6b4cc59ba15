"""One student's grade: the score, the tiers and problems behind it, and what people added. Start with `Grade`."""

from dataclasses import dataclass, field
from typing import Literal

from grader.base.text import plural, singular
from grader.base.values.case import Input
from grader.base.values.change import CHANGES_AS_TEXT, Change
from grader.base.values.codec import stored_as
from grader.base.values.dialect import PLAIN, Dialect
from grader.base.values.edit import Repair
from grader.base.values.evidence import Doubt
from grader.base.values.finding import NO_WORK, Finding
from grader.base.values.lateness import Lateness, LatePolicy
from grader.base.values.misses import Misses
from grader.base.values.rubric import Comment, RubricItem, rubric_points
from grader.base.values.submission import Origin, Source
from grader.base.values.transcript import Transcript

HIDDEN = "hidden-cases"
"""The code of the finding that a student gets in the place of those of a secret group."""
HINT = "hint"
"""The code of the advisory that points at a line."""

FREE_RULE = "The grader takes no points off for it; an instructor will look."
"""The sentence that ends a problem's `rule` where the rule has neither a penalty nor a cap."""


@dataclass(frozen=True)
class FailingCase:
    """The case that illustrates a problem, and how common the problem is: `wrong` on so many of the `judged` cases.

    `total` is the size of the group, which may not have been judged in full. A case that is not `visible` is left out
    of the students' bundle. Results from early versions record neither.

    It is the `smallest` case that fails its check, unless it shows a further kind of fault among the same wrong cases.
    """

    case: str
    label: str
    input: Input
    transcript: Transcript
    wrong: int
    judged: int
    noun: str
    total: int = 0
    visible: bool = False
    smallest: bool = True
    dialect: Dialect = PLAIN
    stopped_early: int = 0
    """How many more of the group's cases ran long, and were stopped without a verdict."""

    @property
    def share(self) -> str:
        """How many cases fail, such as "3 of 40 pairs", or "8 of the 8 pairs tried (out of 40)"."""
        the_one = f"the one {singular(self.noun)}" if self.judged == 1 else ""
        if self.judged == self.total:
            return the_one or f"{self.wrong:,} of {self.judged:,} {self.noun}"
        some = the_one or f"{self.wrong:,} of the {self.judged:,} {self.noun}"
        if self.stopped_early:
            return f"{some} judged (out of {self.total:,}; {self.stopped_early:,} more ran long and got no verdict)"
        return f"{some} tried (out of {self.total:,})" if self.total else f"{some} tried"


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong with a program, as the feedback tells it.

    `tier` holds the points of the lowest tier that it fails, and `tier_index` that tier's place. `rule` is what a
    broken rule says and costs. For a problem in a secret group, the student reads only `told_instead`.
    """

    findings: tuple[Finding, ...]
    tier: float | None = None
    example: FailingCase | None = None
    rule: str | None = None
    tier_index: int | None = None
    told_instead: str | None = None
    program: str | None = None
    """The program that has the problem, where the assignment has several."""

    @property
    def headline(self) -> str:
        """The first finding on one line."""
        lines = self.findings[0].message.split("\n")
        # Python's compiler names the place first and the fault last.
        if len(lines) > 1 and lines[0].lstrip().startswith("File "):
            return f"{lines[0].strip()}: {lines[-1]}"
        return lines[0]

    @property
    def in_brief(self) -> str:
        """The fault, and then how often it shows."""
        fault = self.headline if self.headline.endswith((".", "?", "!")) else f"{self.headline.rstrip(':')}."
        if not self.example:
            return fault
        return f"{fault} That is on case {self.example.case}; the program is wrong on {self.example.share}."


@dataclass(frozen=True)
class Passing:
    """How many cases of a group with partial credit passed, of those that were judged."""

    passed: int
    judged: int
    by_weight: float | None = None
    """The share of the weight that passed, where the cases differ in weight."""
    findings: int | None = None
    """The number of findings, in a group where each costs points."""

    means: str | None = None
    """What stands in the place of "cases passed"."""

    @property
    def share(self) -> float:
        return self.passed / max(1, self.judged) if self.by_weight is None else self.by_weight

    def __str__(self) -> str:
        if self.findings is not None:
            return plural(self.findings, "finding")
        cases = "case" if self.judged == 1 else "cases"
        passed = f"{self.passed:,} of {self.judged:,} {self.means or cases + ' passed'}"
        return passed if self.by_weight is None else f"{passed}, with {round(100 * self.by_weight, 1):g}% of the weight"


@dataclass(frozen=True)
class TierResult:
    """How a program fared in one tier. It `passed` by its own cases, and `counts` if its gates passed too."""

    points: float
    title: str
    passed: bool
    counts: bool
    judged: bool
    partly: Passing | None = None
    """Set where the tier gives partial credit and did not pass whole."""

    @property
    def earned(self) -> float:
        if self.partly:
            return round(self.points * self.partly.share, 6)
        return self.points if self.counts else 0


@dataclass(frozen=True)
class PartResult:
    """Which file was judged for one part of the assignment, and whether it `passed` all that the tiers ask of it.

    `earned` is out of `points`. Under gated tiers a part has no points of its own, and both are None.
    """

    program: str
    language: str | None
    entry: str | None
    toolchain: str | None = None
    groups: tuple[str, ...] = ()
    passed: bool = False
    points: float | None = None
    earned: float | None = None
    obstacle: str | None = None
    """The code of the finding that kept it from being run."""


@dataclass(frozen=True)
class Seen:
    """What the author of an override saw: the start of the hash, the automatic score and the review codes."""

    hash: str
    score: float | None = None
    review: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Override:
    """A student's overrides, taken together. `kept_in` names the files that they are in.

    `changes` are in their order, and there are none if the student was only reviewed. The override is `stale` when the
    submission has changed since.
    """

    reason: str
    author: str
    date: str = ""
    stale: bool = False
    changes: tuple[Change, ...] = field(default=(), metadata=stored_as("change", CHANGES_AS_TEXT))
    saw: Seen | None = None
    kept_in: tuple[str, ...] = ("overrides.yaml",)

    @property
    def sets(self) -> bool:
        """Whether the score is a person's own, and so does not follow the automatic one."""
        return any(change.sets for change in self.changes)


@dataclass(frozen=True)
class RunSettings:
    """The settings under which a grade was reached. `suite` and `scheme` are hashes of the cases and of the points."""

    seed: int
    cases: int
    isolation: str
    grader: str
    suite: str = ""
    scheme: str = ""


@dataclass(frozen=True, kw_only=True)
class Grade:
    """One student's score, with all that explains it.

    `score` and `status` are final. The `automatic_score` is what the program earned. The `score` adds the marks of the
    `rubric`, which `max_score` includes, and takes off the penalty of `lateness`. Only an output folder works that out
    from the `late_policy`.

    `problems` cost points, and `advisories` do not. `review` holds the open doubts, and `reviewed` those that an
    override closed. Where the grade is not `gated`, its tiers are groups that are each worth their own points.

    `digest` is the hash of the submission's sources. `language`, `entry` and `toolchain` are the first part's. `run` is
    set on a grade that was kept from a run with other settings than the latest.
    """

    student: str
    status: Literal["graded", "review", "error"]
    score: float | None
    max_score: float
    language: str | None
    entry: str | None
    toolchain: str | None
    digest: str
    origin: Origin
    cases_run: int
    tiers: tuple[TierResult, ...]
    problems: tuple[Problem, ...]
    advisories: tuple[Problem, ...]
    review: tuple[Doubt, ...]
    notes: tuple[str, ...]
    automatic_score: float | None = None
    override: Override | None = None
    reviewed: tuple[Doubt, ...] = ()
    sources: tuple[Source, ...] = ()
    run: RunSettings | None = None
    gated: bool = True
    parts: tuple[PartResult, ...] = ()
    repairs: tuple[Repair, ...] = ()
    """The edits that would win every point, at most one for each part. A student gets only the line, as a hint."""
    misses: Misses | None = None
    rubric: tuple[RubricItem, ...] = ()
    comments: tuple[Comment, ...] = ()
    late_policy: LatePolicy | None = None
    lateness: Lateness | None = None

    @property
    def is_a_sum(self) -> bool:
        """Whether marks or a late penalty go into the score. A member's row starts from the group's score."""
        return bool(self.rubric or self.lateness) and not self.origin.share_of

    @property
    def automatic_max(self) -> float:
        """The most that the automatic score can be. A score that an override sets is out of this too."""
        return round(self.max_score - rubric_points(self.rubric), 6) if self.is_a_sum else self.max_score

    def total(self, program_points: float | None) -> float | None:
        """The score that these points for the program make, with the marks and the late penalty."""
        if program_points is None or not self.is_a_sum:
            return program_points
        penalty = self.lateness.penalty if self.lateness else 0
        return round(max(0, program_points + sum(item.earned for item in self.rubric) - penalty), 6)

    @property
    def is_late(self) -> bool:
        """Whether the work was late: by the student's deadline where its time is known, else as the platform says."""
        if self.lateness and self.lateness.handed_in:
            return self.lateness.days > 0
        return self.origin.late

    @property
    def has_marking(self) -> bool:
        """Whether anyone has given it a mark, a comment or an extension."""
        is_extended = bool(self.lateness and self.lateness.extension)
        return is_extended or bool(self.comments) or any(item.mark for item in self.rubric)

    @property
    def to_mark(self) -> tuple[RubricItem, ...]:
        """The items that have no mark, or a stale one. The score is not complete until there are none."""
        is_set = bool(self.override and self.override.sets)
        if self.origin.share_of and is_set:
            return ()
        # Work that came by another way shows in a score that someone has set, or in a first mark.
        has_work = self.origin.attempts or (is_set and self.score) or any(item.earned for item in self.rubric)
        return tuple(item for item in self.rubric if not item.is_settled) if has_work else ()

    @property
    def hints(self) -> tuple[Problem, ...]:
        return tuple(problem for problem in self.advisories if problem.findings[0].code == HINT)

    @property
    def judged_files(self) -> tuple[PartResult, ...]:
        """One part for each program and the file that was judged for it."""
        with_a_file = (part for part in self.parts if part.entry or part.obstacle not in (None, NO_WORK))
        return tuple({(part.program, part.entry): part for part in with_a_file}.values())

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, [self.language, *(part.language for part in self.parts)])))

    @property
    def advice(self) -> tuple[Problem, ...]:
        """The advisories that tell of a fault, which are all but the hints."""
        return tuple(problem for problem in self.advisories if problem not in self.hints)

    @property
    def tier_reached(self) -> TierResult | None:
        return next((tier for tier in reversed(self.tiers) if tier.counts and self.gated), None)

    @property
    def adjusted(self) -> bool:
        """Whether an override has changed the score."""
        return self.override is not None and self.score != self.total(self.automatic_score)
