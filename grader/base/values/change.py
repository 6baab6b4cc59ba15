"""A change that a person makes to a score, and its form as text."""

import re
from dataclasses import dataclass
from typing import Literal

from grader.base.values.codec import Codec, expect

Action = Literal["set", "add", "take off", "keep"]

_SIGNS: dict[Action, str] = {"set": "", "add": "+", "take off": "-"}
_ACTIONS = {sign: action for action, sign in _SIGNS.items()}
_SPELLING = re.compile(r"([+-]?) ?([0-9]{1,9}(?:\.[0-9]{0,6})?|\.[0-9]{1,6})")
_REVIEWED = "reviewed"


@dataclass(frozen=True)
class Change:
    """One change to a score, which people write as 85, +5, -5 or "reviewed". `amount` is never negative."""

    action: Action
    amount: float = 0

    @classmethod
    def parse(cls, text: str) -> "Change":
        """Reads a change as people write it. Raises ValueError for any other text."""
        if text.lower() == _REVIEWED:
            return cls("keep")
        found = _SPELLING.fullmatch(text)
        if not found:
            raise ValueError(f"{text!r:.40} is not a change to a score")
        sign, digits = found.groups()
        return cls(_ACTIONS[sign], float(digits))

    def __str__(self) -> str:
        if self.action == "keep":
            return _REVIEWED
        return _SIGNS[self.action] + f"{self.amount:f}".rstrip("0").rstrip(".")

    @property
    def sets(self) -> bool:
        return self.action == "set"

    @property
    def points(self) -> float:
        """The score that it sets, or what it adds: less than 0 when it takes points off."""
        return -self.amount if self.action == "take off" else self.amount


KEEP = Change("keep")
"""The change that closes a review and leaves the score alone."""


def spell_changes(changes: tuple[Change, ...]) -> str:
    """The changes as results.json has them: "85 +5", or "reviewed" for none."""
    return " ".join(map(str, changes or (KEEP,)))


def _read_changes(text: str) -> tuple[Change, ...]:
    changes = map(Change.parse, expect(text, str).split(" "))
    return tuple(change for change in changes if change != KEEP)


CHANGES_AS_TEXT = Codec(spell_changes, _read_changes)
