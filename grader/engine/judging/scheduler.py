"""Putting one program through a suite: which case runs next, in which lane, and when to stop.

The plain way to grade is to run every case in a fresh process with the full time limit. The scheduler must reach
the same score in far less time, or else say that it has not. It repeats three steps until none has work left:

1. Survey. Run the cases in the warm lane, and cut short any that takes far longer than the others.
2. Look for smaller failures in a group that was left early, since the student is shown the smallest.
3. Confirm. Run one case afresh, if that can decide the score or will be shown.

Take a tier that needs 90% of 40 cases, so that 4 may fail, and a program that hangs on one case and is slow on six.
The survey cuts five cases short, the tier seems lost, and the group pauses. The smallest of the five is confirmed as
a hang. The next finishes in time, so the program is known to be slow: the other three are surveyed again with more
patience, and so is the rest. One case in 40 fails, and the tier is won at the cost of a single full time limit.

In a group with partial credit, every case changes the score. So all of them run, and each failure is confirmed.
"""

import math
import random
import statistics
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from grader.base.values.scheme import Scheme
from grader.base.values.suite import Group, Suite
from grader.engine.judging.attempts import Attempts
from grader.engine.judging.outcomes import Basis, Task, doubtful_checks
from grader.engine.judging.standing import Hurdle, Standing, Standings, seems_lost

_SMALLEST_BATCH = 64
# A group in which this many cases had to be stopped, and most of those tried, is taken to go on like that.
_HOPELESS_STOPS = 16
# Where the budget cannot pay for a proof, this many failures are confirmed, and the submission goes to review.
_CONFIRMED_AT_LEAST = 3
# The chance that may be left of a tier being lost to faults of the warm lane alone. See `_is_lost`.
_NEGLIGIBLE = 1e-6


class Scheduler:
    """Decides which of one compartment's cases run, and has `attempts` run them. Call `run` once."""

    def __init__(self, attempts: Attempts, suite: Suite, stakes: Scheme, *, exhaustive: bool) -> None:
        self._attempts, self._outcomes = attempts, attempts.outcomes
        self._suite, self._exhaustive = suite, exhaustive
        self._gated, self._tier_count = stakes.gated, len(stakes.tiers)
        self._budget = math.inf if exhaustive else suite.limits.budget
        self._standings = Standings(suite, stakes, self._outcomes, self._is_sampled)
        self._only_examples = all(task.example for task in self._outcomes.tasks)
        self._batch_size = len(self._outcomes.tasks)
        self._spot_checks = Counter[Hurdle]()
        self._random = random.Random(suite.seed)

    def run(self) -> None:
        while self._survey() or self._look_for_smaller_failures() or self._confirm():
            pass
        if not self._uses_warm_lane():
            # With no second lane to disagree, only a second run shows a program whose verdicts vary.
            for task in dict.fromkeys(self._shown_failures()):
                self._attempts.repeat(task)

    def is_certain(self) -> bool:
        """Whether the score is sure to be the one that a fresh run of every case would give."""
        return all(
            all(standing.won for standing in tier) or any(map(self._is_lost, tier))
            for tier in self._standings.deciding_tiers(lenient=False)
        )

    def tiers_in_play(self) -> int:
        """How many tiers, from the first, can still be earned on some reading, whatever other cases may show."""
        tiers = list(self._standings.deciding_tiers(lenient=True))
        is_gate_shut = self._gated and bool(tiers) and any(map(self._is_lost, tiers[-1]))
        return len(tiers) - 1 if is_gate_shut else self._tier_count

    # Step 1: survey.

    def _survey(self) -> bool:
        wanted_groups = {group.name for group in self._suite.groups if self._wants_more_of(group)}
        batch = [
            task
            for task in self._outcomes.tasks
            if task not in self._outcomes.of and self._is_wanted(task, lambda group: group.name in wanted_groups)
        ]
        return self._try(batch, lambda task: self._is_wanted(task, self._wants_more_of))

    def _is_wanted(self, task: Task, wants_more_of: Callable[[Group], bool]) -> bool:
        if not task.example:
            return self._budget_left() > 0 and any(map(wants_more_of, task.groups))
        # An example always runs, unless it would probably hang and can decide nothing.
        probably_hangs = all(self._outcomes.stopped[group.name] for group in task.groups)
        quickly_told = self._uses_warm_lane() and self._attempts.any_finished
        return not probably_hangs or quickly_told or any(map(wants_more_of, task.groups))

    def _wants_more_of(self, group: Group) -> bool:
        """Whether more of a group's cases should run.

        Cheap cases all run, so that the student hears how many fail. Costly ones run only while the score depends on
        them.
        """
        return self._is_cheap(group) or (self._can_change_the_score(group) and not self._is_hopeless(group))

    def _is_cheap(self, group: Group) -> bool:
        if self._outcomes.stopped[group.name] or self._attempts.spent_on[group.name] >= self._suite.limits.cpu:
            return False
        never_finishes = not self._attempts.any_finished and self._outcomes.stopped.total() > 0
        return group.scored or not never_finishes

    def _can_change_the_score(self, group: Group) -> bool:
        open_tiers = (tier for tier in self._standings.deciding_either_way() if not seems_lost(tier))
        return any(standing.hurdle.group is group and not standing.won for tier in open_tiers for standing in tier)

    def _is_hopeless(self, group: Group) -> bool:
        """Whether most of a group's cases have to be stopped, and the budget cannot pay to prove that enough hang."""
        stopped = self._outcomes.stopped[group.name]
        if stopped < _HOPELESS_STOPS or 2 * stopped <= self._outcomes.tried[group.name]:
            return False
        hurdles = self._standings.hurdles_on(group)
        most_allowed = max((hurdle.cases_in(hurdle.allowed(group.weight)) for hurdle in hurdles), default=0)
        return not self._can_pay_for_hangs(most_allowed + 1 - self._outcomes.stopped_afresh[group.name])

    def _is_sampled(self, group: Group) -> bool:
        """Whether no more of a group will be tried, so that the cases tried must stand for all of it."""
        return self._budget_left() <= 0 or self._is_hopeless(group)

    # Step 2: look for smaller failures.

    def _look_for_smaller_failures(self) -> bool:
        if self._budget_left() <= 0:
            return False
        for group in self._suite.groups:
            smaller = self._untried_below_failures(group) if group.scored else []
            if smaller:
                return self._try_until_one_fails(smaller, group)
        return False

    def _untried_below_failures(self, group: Group) -> list[Task]:
        """The untried cases that are smaller than the smallest known failure of some check."""
        checks, untried = self._outcomes.failed_checks(group), []
        for _, task, outcome in self._outcomes.by_size(group):
            if not checks:
                break
            if outcome:
                checks -= outcome.verdicts[group.name].keys()
            else:
                untried.append(task)
        return untried

    def _try_until_one_fails(self, tasks: list[Task], group: Group) -> bool:
        before = dict(zip(tasks[1:], tasks, strict=False))
        return self._try(
            tasks, lambda task: self._budget_left() > 0 and not self._outcomes.of[before[task]].verdicts[group.name]
        )

    # Step 3: confirm.

    def _confirm(self) -> bool:
        task = next(self._worth_confirming(), None)
        if task:
            self._attempts.afresh(task)
        return task is not None

    def _worth_confirming(self) -> Iterator[Task]:
        """The cases that should run afresh, the most useful first.

        A failure that is shown also counts towards a proof, so it comes before the proofs.
        """
        yield from (task for task in self._shown_failures() if self._outcomes.of[task].basis is Basis.WARM)
        for tier in self._standings.deciding_either_way():
            if not seems_lost(tier):
                yield from self._lane_checks(tier)
            elif not any(map(self._is_lost, tier)):
                yield from self._proof(tier)
        yield from self._drawn_passes()
        # These come last, as they may take all that is left of the budget.
        for tier in self._standings.deciding_tiers(lenient=False):
            for standing in tier:
                if standing.hurdle.partial:
                    yield from self._each_failure(standing)
        yield from self._hang_to_show()

    def _shown_failures(self) -> Iterator[Task]:
        """For each check of each group, the smallest case that fails it, and the smallest that fails it in doubt."""
        for group in self._suite.groups:
            if not self._outcomes.failed_checks(group):
                continue
            shown: set[tuple[str, bool]] = set()
            for _, task, outcome in self._outcomes.tried_by_size(group):
                verdict = outcome.verdicts[group.name]
                if not verdict or outcome.basis is Basis.CUT_SHORT:
                    continue
                doubtful = doubtful_checks(verdict)
                kinds = {(check, check in doubtful) for check in verdict}
                if not kinds <= shown:
                    shown |= kinds
                    yield task

    def _lane_checks(self, tier: list[Standing]) -> Iterator[Task]:
        """The passes to confirm, so that a tier is not won in the warm lane alone.

        They are each group's examples, or else its last pass.
        """
        for standing in tier:
            hurdle = standing.hurdle
            examples = self._passing(hurdle, self._outcomes.examples[hurdle.group.name])
            yield from self._unconfirmed(examples or self._attempts.warm_passes.last_of(hurdle, self._outcomes))

    def _drawn_passes(self) -> Iterator[Task]:
        """The unconfirmed cases in a draw from all the passes that earn points. warm_passes.py says why."""
        earning = (tier for tier in self._standings.deciding_either_way() if not seems_lost(tier))
        hurdles = [standing.hurdle for tier in earning for standing in tier]
        if hurdles:
            yield from self._unconfirmed(self._attempts.warm_passes.drawn(hurdles, self._outcomes))

    def _unconfirmed(self, tasks: Iterable[Task]) -> list[Task]:
        outcome_of = self._outcomes.of
        return [task for task in tasks if task in outcome_of and outcome_of[task].basis is Basis.WARM]

    def _passing(self, hurdle: Hurdle, tasks: Iterable[Task]) -> list[Task]:
        outcome_of = self._outcomes.of
        return [task for task in tasks if task in outcome_of and not hurdle.is_failed_by(outcome_of[task])]

    def _proof(self, tier: list[Standing]) -> Iterator[Task]:
        """The next case towards showing that a tier is lost. Wrong answers cost less to confirm than hangs."""
        candidates = [standing for standing in tier if standing.seems_lost]
        for standing in sorted(candidates, key=lambda standing: standing.proof_needed - standing.unconfirmed):
            hangs_needed = standing.proof_needed - standing.unconfirmed
            affordable = self._budget_left() > 0 and self._can_pay_for_hangs(standing.hurdle.cases_in(hangs_needed))
            if not affordable and self._has_enough_to_show(standing):
                continue
            if standing.unconfirmed:
                self._spot_checks[standing.hurdle] += hangs_needed <= 0
                wrong = self._failures(standing.hurdle, Basis.WARM)
                yield from self._random.choices(wrong, [task.weights[standing.hurdle.group.name] for task in wrong])
            elif standing.cut_short:
                # The first is the one to show. The others are drawn, as the smallest cases may be the only hangs.
                cut_short = self._failures(standing.hurdle, Basis.CUT_SHORT)
                one_is_shown = self._outcomes.stopped_afresh[standing.hurdle.group.name] > 0
                yield self._random.choice(cut_short) if one_is_shown else cut_short[0]

    def _each_failure(self, standing: Standing) -> Iterator[Task]:
        """The failures to confirm under partial credit, which is all of them.

        Where the budget cannot pay for that, a few must do, and a person is asked.
        """
        wrong = self._failures(standing.hurdle, Basis.WARM)
        cut_short = self._failures(standing.hurdle, Basis.CUT_SHORT)
        # The examples are outside the budget.
        yield from (task for task in (*wrong, *cut_short) if task.example)
        # Until a few are seen to hang, those that were cut short may only be slow.
        hangs = self._outcomes.stopped_afresh[standing.hurdle.group.name]
        if cut_short and hangs < _CONFIRMED_AT_LEAST:
            yield self._random.choice(cut_short) if hangs else cut_short[0]
        price = len(wrong) * self._usual_fresh_cost() + len(cut_short) * self._suite.limits.cpu
        if price <= self._budget_left() or not self._has_enough_to_show(standing):
            yield from (*wrong, *cut_short)

    def _has_enough_to_show(self, standing: Standing) -> bool:
        return len(self._failures(standing.hurdle, Basis.FRESH)) >= _CONFIRMED_AT_LEAST

    def _usual_fresh_cost(self) -> float:
        outcomes = (self._outcomes.of[task] for task in self._outcomes.resting_on(Basis.FRESH))
        return statistics.median([outcome.cost for outcome in outcomes if not outcome.stopped] or [0])

    def _is_lost(self, standing: Standing) -> bool:
        """Whether a hurdle is lost for certain.

        Either more failures are confirmed than it allows, or so many that were drawn at random that no doubt is left.

        Say that 403 cases may fail and 4,000 do so in the warm lane. If only 403 of those were real, each fresh run of
        a random one would pass nine times in ten. Seven in a row that fail rule that out, where a proof takes 404.
        Where cases differ in weight, they are drawn by it, and the same holds.
        """
        if not standing.proof_needed:
            return True
        seen = standing.confirmed + standing.unconfirmed
        if seen <= standing.allowed:
            return False
        return (standing.allowed / seen) ** self._spot_checks[standing.hurdle] < _NEGLIGIBLE

    def _hang_to_show(self) -> Iterator[Task]:
        """Cases to confirm so that the student hears of a hang, even one that decides nothing.

        One hang is shown in all, or in an exhaustive run one for each group.
        """
        hangs = self._outcomes.stopped_afresh
        for group in sorted(self._suite.groups, key=lambda group: not group.scored):
            already_shown = hangs[group.name] if self._exhaustive else hangs.total()
            if self._outcomes.stopped[group.name] and not already_shown and self._budget_left() > 0:
                tried = self._outcomes.tried_by_size(group)
                yield from (task for _, task, outcome in tried if outcome.basis is Basis.CUT_SHORT)

    def _failures(self, hurdle: Hurdle, basis: Basis) -> list[Task]:
        tried = self._outcomes.tried_by_size(hurdle.group)
        return [task for _, task, outcome in tried if outcome.basis is basis and hurdle.is_failed_by(outcome)]

    # What the steps share.

    def _try(self, tasks: list[Task], go_on: Callable[[Task], bool]) -> bool:
        """Runs the first of the tasks, and the next for as long as `go_on` accepts them. False if there are none."""
        if not tasks:
            return False
        if self._uses_warm_lane():
            # A runtime is sent its whole batch, so one that soon ends is not sent thousands of cases each time.
            done = self._attempts.warm(tasks[: self._batch_size], go_on)
            self._batch_size = max(_SMALLEST_BATCH, 4 * done)
            return True
        for position, task in enumerate(tasks):
            if position and not go_on(task):
                break
            self._attempts.afresh(task)
        return True

    def _uses_warm_lane(self) -> bool:
        """Examples are confirmed in any case, so a suite of nothing else gains no time from it."""
        return not self._attempts.cold and not self._only_examples

    def _budget_left(self) -> float:
        return self._budget - self._attempts.spent

    def _can_pay_for_hangs(self, count: int) -> bool:
        return count * self._suite.limits.cpu <= self._budget_left()
