"""Which of the warm lane's passes are confirmed afresh.

One case can leave state behind by which later ones pass, though they would fail alone: a mark in a library's table, or
a static field in a jar. No reading of the source tells that for certain, but a fresh run does. So the last pass,
which had most left to it, runs again in a process of its own, and so does a seeded draw of the others.
"""

import random
from collections.abc import Sequence

from grader.engine.judging.outcomes import Outcome, Outcomes, Task
from grader.engine.judging.standing import Hurdle


class WarmPasses:
    """Remembers the order of the warm runs, and chooses which passes to confirm.

    Each choice is made once, so that confirming a pass does not make the one before it the last.
    """

    def __init__(self, seed: int, to_draw: int) -> None:
        self._random, self._to_draw = random.Random(seed), to_draw
        self._in_order: list[Task] = []
        self._last_of: dict[str, list[Task]] = {}
        self._drawn: list[Task] | None = None

    def ran(self, task: Task) -> None:
        self._in_order.append(task)

    def last_of(self, hurdle: Hurdle, outcomes: Outcomes) -> list[Task]:
        """The last task that passed this hurdle in the warm lane, in a list. The list is empty if none did."""
        name = hurdle.group.name
        if not self._last_of.get(name):
            self._last_of[name] = self._passes([hurdle], outcomes)[-1:]
        return self._last_of[name]

    def drawn(self, hurdles: Sequence[Hurdle], outcomes: Outcomes) -> list[Task]:
        """The last warm pass of all, and a seeded draw of the others."""
        if not self._drawn:
            passes = self._passes(hurdles, outcomes)
            others = [task for task in passes[:-1] if not task.example]
            self._drawn = passes[-1:] + self._random.sample(others, min(self._to_draw, len(others)))
        return self._drawn

    def _passes(self, hurdles: Sequence[Hurdle], outcomes: Outcomes) -> list[Task]:
        def passes(outcome: Outcome | None) -> bool:
            if outcome is None:
                return False
            return any(one.group.name in outcome.verdicts and not one.is_failed_by(outcome) for one in hurdles)

        return [task for task in self._in_order if passes(outcomes.of.get(task))]
