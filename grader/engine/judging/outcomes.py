"""The runs that a suite asks for, and what has come of each so far."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from grader.base.values.case import Case, Input
from grader.base.values.suite import Group, Suite
from grader.base.values.transcript import Transcript
from grader.engine.checks.checker import Verdict

_SMALLEST_FIRST = 10


@dataclass(frozen=True, eq=False)
class Task:
    """One distinct input, and the cases that have it. One run serves them all."""

    input: Input
    cases: list[tuple[Group, Case]]

    @cached_property
    def example(self) -> bool:
        return any(case.example for _, case in self.cases)

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        return tuple(group for group, _ in self.cases)

    @cached_property
    def weights(self) -> dict[str, int]:
        """The weight of its case in each group, by the group's name."""
        return {group.name: case.weight for group, case in self.cases}

    @property
    def name(self) -> str:
        return self.cases[0][1].id


class Basis(Enum):
    """What an outcome rests on."""

    FRESH = auto()
    """A process of its own with the full limits. Nothing overrules it."""
    WARM = auto()
    """A run in the warm lane, to the program's end."""
    CUT_SHORT = auto()
    """A run in the warm lane that was stopped before the time limit. The program hangs, or else is only slow."""


class LastWord(NamedTuple):
    """A failing run's answer: a hash of what its calls `returned`, or else the last line that it `printed`."""

    returned: str = ""
    printed: str = ""


@dataclass(frozen=True)
class Outcome:
    """What came of one task. `verdicts` is by group, and a `transcript` is kept only if it may have to be shown."""

    verdicts: dict[str, Verdict]
    basis: Basis
    stopped: bool
    wanted_input: bool
    cost: float
    transcript: Transcript | None = None
    last_word: LastWord | None = None

    def agrees_with(self, other: "Outcome") -> bool:
        return all(self.verdicts[group].keys() == other.verdicts[group].keys() for group in self.verdicts)


class Pattern(NamedTuple):
    """What the tiers need to know of an outcome. The `firmly` failed checks would fail on any reading."""

    failed: frozenset[str]
    firmly: frozenset[str]
    basis: Basis


def doubtful_checks(verdict: Verdict) -> tuple[str, ...]:
    """The failed checks that another reading of the output would pass."""
    return tuple(check for check, findings in verdict.items() if all(finding.doubt for finding in findings))


def credit_of(verdict: Verdict) -> float:
    """The share of a failing case that is earned all the same. Every failed check must grant it."""
    return min((findings[0].credit or 0 for findings in verdict.values()), default=0)


def plan(suite: Suite) -> list[Task]:
    """The order of a suite's runs. The groups take turns, so that any stretch of it is a fair sample of each.

    Within a group the smallest cases come first, since the student is shown the smallest that fails. Then come the
    examples, and then the rest in a seeded shuffle.
    """
    queues = []
    for group in suite.groups:
        if not group.checks:
            continue
        rest = list(group.cases[_SMALLEST_FIRST:])
        random.Random(f"{suite.seed}/{group.name}").shuffle(rest)
        rest.sort(key=lambda case: not case.example)
        queues.append([(group, case) for case in (*group.cases[:_SMALLEST_FIRST], *rest)])
    tasks: dict[str, Task] = {}
    for turn in zip_longest(*queues):
        for group, case in filter(None, turn):
            tasks.setdefault(case.input.key(), Task(case.input, [])).cases.append((group, case))
    return list(tasks.values())


class Outcomes:
    """Each task's latest outcome, with running counts for each group, by its name.

    `patterns` and `weight_tried` add up the cases' weights. The others count cases.
    """

    def __init__(self, suite: Suite) -> None:
        self.tasks = plan(suite)
        self.of: dict[Task, Outcome] = {}
        self.patterns = defaultdict[str, Counter[Pattern]](Counter)
        self.tried = Counter[str]()
        self.weight_tried = Counter[str]()
        self.stopped = Counter[str]()
        self.stopped_afresh = Counter[str]()
        self.examples = defaultdict[str, list[Task]](list)
        for task in self.tasks:
            if task.example:
                for group in task.groups:
                    self.examples[group.name].append(task)
        self._task_of = {case.id: task for task in self.tasks for _, case in task.cases}

    def record(self, task: Task, outcome: Outcome) -> None:
        self.forget(task)
        self.of[task] = outcome
        self._count(task, outcome, 1)

    def forget(self, task: Task) -> None:
        if task in self.of:
            self._count(task, self.of.pop(task), -1)

    def resting_on(self, basis: Basis) -> list[Task]:
        return [task for task, outcome in self.of.items() if outcome.basis is basis]

    def by_size(self, group: Group) -> Iterator[tuple[Case, Task, Outcome | None]]:
        """All of a group's cases, smallest first. One that has not been tried has no outcome."""
        if not group.checks:
            return
        for case in group.cases:
            task = self._task_of[case.id]
            yield case, task, self.of.get(task)

    def tried_by_size(self, group: Group) -> Iterator[tuple[Case, Task, Outcome]]:
        return ((case, task, outcome) for case, task, outcome in self.by_size(group) if outcome)

    def failed_checks(self, group: Group) -> set[str]:
        return {check for pattern, count in self.patterns[group.name].items() if count for check in pattern.failed}

    def any_in_doubt(self) -> bool:
        patterns = (pattern for counts in self.patterns.values() for pattern, count in counts.items() if count)
        return any(pattern.firmly != pattern.failed for pattern in patterns)

    def _count(self, task: Task, outcome: Outcome, step: int) -> None:
        for group, verdict in outcome.verdicts.items():
            failed, weight = frozenset(verdict), step * task.weights[group]
            self.patterns[group][Pattern(failed, failed.difference(doubtful_checks(verdict)), outcome.basis)] += weight
            self.weight_tried[group] += weight
            self.tried[group] += step
            if outcome.stopped:
                self.stopped[group] += step
            if outcome.stopped and outcome.basis is Basis.FRESH:
                self.stopped_afresh[group] += step
