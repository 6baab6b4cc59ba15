"""The review list: first the scores that are really in doubt, and then, by mistake, those with a plain cause.

Every student whose status is `review` is in exactly one place, since accepting a score closes all its doubts at once.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from grader.base.text import first_few, points_text, shell_words
from grader.base.values.causes import EFFECTS
from grader.base.values.evidence import Doubt
from grader.base.values.grade import FREE_RULE, Grade, Problem
from grader.base.values.results import SUSPECT_CASE, Results, fingerprint
from grader.classroom.people.absence import A_LOOSE_FILE
from grader.classroom.people.class_names import WHOLE_GROUP
from grader.classroom.reports.sentences import phrase, sentence
from grader.engine.feedback.override_wording import without_cost

ACCEPTED = "The score stands"
_NEAR_MISS_ACCEPTED = "The near miss is accepted"
_OFFER_TAKEN = {
    "no-work": "The program does none of the task",
    "style-without-work": "The attempt earns its points for style",
    "tampering": "The program's dealings with the tests were looked at",
    **dict.fromkeys(EFFECTS, "The program leaves out a part of the task"),
}
_ZERO_STANDS = "The score stands, for the fault shown"
# Those likeliest to hide an unfair score come first. A code that is not listed goes before them all.
_BY_URGENCY = (
    *("override-conflict", "override-stale", "override-overtaken", "not-regraded", "sandbox-refused", "tampering"),
    *("no-work", "output-in-doubt", "hand-in", *EFFECTS),
    *("entry-in-doubt", "partly-judged", "unsteady", "rules-unchecked", "broken-rule", "examples-only", "no-tier"),
    "style-without-work",
)


@dataclass(frozen=True)
class ReviewEntry:
    """One student, with all their open doubts, the most urgent first."""

    grade: Grade
    doubts: tuple[Doubt, ...]

    @property
    def reasons(self) -> tuple[str, ...]:
        """The doubts' messages. That of "no-tier" is left out beside "examples-only", which says the same and more."""
        repeats = "no-tier" if any(doubt.code == "examples-only" for doubt in self.doubts) else None
        return tuple(doubt.message for doubt in self.doubts if doubt.code != repeats)

    @property
    def offer(self) -> float | None:
        """The score that the student has if the doubts go the other way, where one is known."""
        return max((doubt.offer for doubt in self.doubts if doubt.offer is not None), default=None)

    @property
    def offer_reason(self) -> str:
        """What the student is told when the offer is taken."""
        code = next((doubt.code for doubt in self.doubts if doubt.offer == self.offer), "")
        return _OFFER_TAKEN.get(code, _NEAR_MISS_ACCEPTED)

    def override_words(self, score: float | None = None) -> str:
        """What follows `grader override DIR` to keep the score, or to set this one."""
        if score is None:
            change, reason = "reviewed", ACCEPTED
        else:
            change, reason = points_text(score), self.offer_reason
        name = self.grade.student + (WHOLE_GROUP if self.grade.origin.members and score is not None else "")
        if name.startswith("-"):
            return shell_words("--reason", reason, "--", name, change)
        return shell_words(name, change, "--reason", reason)


@dataclass(frozen=True)
class SharedCause:
    """Students who are on the list for one plain cause, and can be accepted together.

    `key` names them to `grader override --accept`, and stays the same from one run to the next. `sentence` is such as
    "3 students have a program that does not compile", and `reason` is one that a student could be given.
    """

    key: str
    sentence: str
    reason: str
    entries: tuple[ReviewEntry, ...]

    def override_words(self) -> str:
        """What follows `grader override DIR` to accept them all."""
        return shell_words("--accept", self.key, "--reason", self.reason)


@dataclass(frozen=True)
class ReviewList:
    """The students to review: the `doubts` one by one, and the `groups` that can each be settled at once."""

    doubts: tuple[ReviewEntry, ...]
    groups: tuple[SharedCause, ...]

    @property
    def entries(self) -> tuple[ReviewEntry, ...]:
        """Everyone, in the order in which to look at them."""
        return (*self.doubts, *(entry for group in self.groups for entry in group.entries))


class _Cause(NamedTuple):
    """A plain reason for being on the list. `they_do` follows "3 students", and `reason` is for the student.

    Causes are listed by `rank`: a suspect case, the other zeros, the rules, what no check judges, loose files.
    """

    rank: int
    key: str
    they_do: str
    reason: str


def review_list(results: Results) -> ReviewList:
    suspects = {warning.case for warning in results.warnings if warning.code == SUSPECT_CASE and warning.case}
    doubts: list[ReviewEntry] = []
    members: dict[_Cause, list[ReviewEntry]] = {}
    for grade in results.grades:
        if not grade.review:
            continue
        entry = entry_of(grade)
        cause = _plain_cause(grade, suspects)
        if cause:
            members.setdefault(cause, []).append(entry)
        else:
            doubts.append(entry)
    doubts.sort(key=lambda entry: _urgency(entry.doubts[0]))
    causes = sorted(members, key=lambda cause: (cause.rank, -len(members[cause]), cause.key))
    return ReviewList(tuple(doubts), tuple(_shared(cause, members[cause]) for cause in causes))


def entry_of(grade: Grade) -> ReviewEntry:
    return ReviewEntry(grade, tuple(sorted(grade.review, key=_urgency)))


def _shared(cause: _Cause, entries: list[ReviewEntry]) -> SharedCause:
    return SharedCause(cause.key, sentence(len(entries), cause.they_do), cause.reason, tuple(entries))


def _urgency(doubt: Doubt) -> int:
    return _BY_URGENCY.index(doubt.code) if doubt.code in _BY_URGENCY else -1


def _plain_cause(grade: Grade, suspects: Collection[str]) -> _Cause | None:
    """The one cause of all the student's doubts, or None if any of them needs a judgement of its own."""
    codes = {doubt.code for doubt in grade.review}
    if not grade.origin.attempts and all(doubt.message.startswith(A_LOOSE_FILE) for doubt in grade.review):
        files = first_few((doubt.message.removeprefix(A_LOOSE_FILE) for doubt in grade.review), 3)
        return _Cause(
            4, "loose-files", f"have no hand-in, unless it is a loose file ({files})", "Nothing was handed in"
        )
    rules = [problem.rule for problem in grade.problems if problem.rule]
    faults = [problem for problem in grade.problems if not problem.rule]
    if "broken-rule" in codes and not all(rule.endswith(FREE_RULE) for rule in rules):
        return None
    codes.discard("broken-rule")
    if not codes and rules:
        return _free_rules(rules)
    if len(codes) == 1 and codes <= EFFECTS.keys() and not rules:
        (code,) = codes
        return _Cause(3, code, EFFECTS[code].they_do_not, "That is no part of the task")
    # With one group of cases nearly every wrong program passes the examples, so that alone makes no doubt of a zero.
    is_plain_zero = codes - {"examples-only"} == {"no-tier"}
    if is_plain_zero and faults:
        return _suspect_zero(grade, suspects) or _zero(faults[0], passes_examples="examples-only" in codes)
    return None


def _suspect_zero(grade: Grade, suspects: Collection[str]) -> _Cause | None:
    """The cause of a zero whose first failure is on a case that may itself be wrong. None for any other."""
    case = grade.misses.first[0].case if grade.misses and grade.misses.first else ""
    if case not in suspects:
        return None
    return _Cause(0, _key("case", case), f"fail case {case}, which is suspect (see the warning)", _ZERO_STANDS)


def _zero(fault: Problem, *, passes_examples: bool) -> _Cause:
    code = fault.findings[0].code
    if passes_examples:
        return _Cause(1, _key("past-examples", code), f"{phrase(code)}, though on no listed example", _ZERO_STANDS)
    return _Cause(1, _key("zero", code), phrase(code), _ZERO_STANDS)


def _free_rules(rules: list[str]) -> _Cause:
    says = " ".join(without_cost(rule) for rule in rules)
    broken = "a rule that costs" if len(rules) == 1 else "rules that cost"
    return _Cause(2, f"rule-{_short_hash(says)}", f'break {broken} nothing: "{says}"', "No points off for the rule")


def _key(kind: str, name: str) -> str:
    """A group's key, safe to type in any shell. A checker's own code may hold anything, so an odd name is hashed."""
    if not re.fullmatch(r"[A-Za-z0-9_/-]{1,40}", name):
        name = _short_hash(name)
    return f"{kind}-{name}"


def _short_hash(text: str) -> str:
    return fingerprint(text)[:6]
