"""A decision about a score, whether from the journal or from overrides.yaml, and which decisions count."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations

from grader.base.keys.document import Place, quote
from grader.base.text import one_line, plain
from grader.base.values.change import KEEP, Change
from grader.base.values.grade import Seen
from grader.classroom.results.journal.entries import Entry, in_force, replacements

# 1,000 could be one or a thousand.
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9]{1,2}$)")


@dataclass(frozen=True, kw_only=True)
class Decision:
    """One change to a student's score.

    `saw` is the grade that its author had before them, and `follows` has the ids of the decisions that they let stand.
    Only a decision that was typed into overrides.yaml has a `place`.
    """

    id: str
    student: str
    change: Change
    reason: str
    author: str
    date: str = ""
    extra_credit: bool = False
    saw: Seen | None = None
    follows: tuple[str, ...] = ()
    place: Place | None = field(default=None, compare=False)

    def repeats(self, other: "Decision") -> bool:
        """Whether it makes the same change for the same reason."""
        return self.change == other.change and _gist(self.reason) == _gist(other.reason)


def _gist(reason: str) -> list[str]:
    return re.findall(r"\w+", reason.casefold())


def standing_decisions(typed: Sequence[Decision], entries: Sequence[Entry]) -> list[Decision]:
    """The decisions in force, oldest first. A typed one counts as the newest until a journal entry follows it."""
    withdrawn = replacements(entries)
    recorded = [decision for own in in_force(entries).values() for decision in _recorded(own)]
    known = {earlier for decision in recorded for earlier in decision.follows}
    kept = [decision for decision in typed if decision.id not in withdrawn]
    return [*(one for one in kept if one.id in known), *recorded, *(one for one in kept if one.id not in known)]


def _recorded(entries: Sequence[Entry]) -> Iterator[Decision]:
    for entry in entries:
        if entry.override:
            yield Decision(
                id=entry.id,
                student=entry.student,
                change=Change.parse(entry.override.change),
                reason=entry.reason or "",
                author=entry.author,
                date=entry.date,
                extra_credit=entry.override.extra_credit,
                saw=entry.override.saw,
                follows=entry.override.follows,
            )


def counted(decisions: Sequence[Decision]) -> list[Decision]:
    """The decisions that make one student's score: the highest that sets it, and then each distinct adjustment."""
    sets = sorted((one for one in decisions if one.change.sets), key=lambda one: one.change.points)
    adjustments = [decision for decision in decisions if not (decision.change.sets or decision.change == KEEP)]
    return sets[-1:] + [one for at, one in enumerate(adjustments) if not any(map(one.repeats, adjustments[at + 1 :]))]


def rivals(decisions: Sequence[Decision]) -> tuple[Decision, Decision] | None:
    """Two of one student's changes that nobody has seen side by side, as when a merge brings them together."""
    changes = [decision for decision in decisions if decision.change != KEEP]
    for first, second in combinations(changes, 2):
        is_seen = any({first.id, second.id} <= {one.id, *one.follows} for one in decisions)
        if not (is_seen or _agree(first, second)):
            return first, second
    return None


def _agree(first: Decision, second: Decision) -> bool:
    """Whether two decisions can both stand, although neither author is known to have seen the other's."""
    if second.change.sets:
        return first.change == second.change
    # Whoever types an adjustment means it for the score as it stands. But they may have meant a repeated one to count.
    return first.repeats(second) != bool(second.place)


def parse_score(text: str) -> Change:
    """Reads a score as someone typed it, such as 85, +5 or "reviewed". Raises ValueError."""
    text = plain(text).strip().replace("\u2013", "-")
    with suppress(ValueError):
        return Change.parse(_DECIMAL_COMMA.sub(".", text))
    forms = f'Give points to set (85), to add (+5) or to take off (-5), or "{KEEP}".'
    raise ValueError(f"{quote(text)} is not a score. {forms}")


def tidy(text: str | None) -> str:
    """A reason or an author as a decision holds it: on one line, with single spaces."""
    return one_line(" ".join((text or "").split()))


def name_key(student: str) -> str:
    """A student's name for comparing, since editors and file systems differ in how they compose accents and spaces."""
    return plain(student).strip()
