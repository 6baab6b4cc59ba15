"""Running tasks in either lane, and keeping their outcomes and the time that they cost. scheduler.py picks them."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing

from grader.base.values.evidence import Doubt
from grader.base.values.suite import Suite
from grader.engine.checks.checker import Checker
from grader.engine.judging.first_misses import last_word
from grader.engine.judging.outcomes import Basis, Outcome, Outcomes, Task
from grader.engine.judging.patience import patience
from grader.engine.judging.warm_passes import WarmPasses
from grader.engine.kinds.registry import kind_of
from grader.engine.running.run import Run
from grader.engine.running.runner import Runner

Clock = Callable[[], float]

# A warm runtime is quicker than a fresh one, so only a fresh run can tell whether a case keeps to the limit.
_MOST_PATIENCE = 0.5


class Attempts:
    """Runs one program's tasks as the scheduler asks, and keeps their `outcomes` and the time `spent`.

    `cold` says why the warm lane is not used, if it is not. `unsteady` is set once two fresh runs of a case disagree.
    `clock` times the checks, which count as cost.
    """

    def __init__(self, runner: Runner, suite: Suite, checker: Checker, clock: Clock = time.thread_time) -> None:
        self.outcomes = Outcomes(suite)
        self.cold = f"it uses {runner.cold}" if runner.cold else None
        self.unsteady: Doubt | None = None
        self.spent = 0.0
        self.spent_on = defaultdict[str, float](float)
        self.any_finished = False
        self.warm_passes = WarmPasses(suite.seed, runner.passes_to_draw)
        self._runner, self._suite, self._checker, self._clock = runner, suite, checker, clock
        self._slowest = 0.0
        self._sleeps_forever = False

    def warm(self, batch: Sequence[Task], go_on: Callable[[Task], bool]) -> int:
        """Runs tasks in the warm lane, and returns how many it ran.

        It goes on for as long as the runtime lasts and `go_on` accepts the next. A task that takes the runtime down is
        run afresh.
        """
        done, took_it_down = 0, None
        with closing(self._runner.run_many([task.input for task in batch], self._patience)) as runs:
            for run, task in zip(runs, batch, strict=False):
                done += 1
                if run is None:
                    took_it_down = task
                    break
                self._record_warm(task, run)
                if done < len(batch) and not go_on(batch[done]):
                    break
        if took_it_down:
            self.afresh(took_it_down)
        return done

    def afresh(self, task: Task) -> None:
        """Runs a task in a process of its own, and lets that overrule what the warm lane said of it."""
        earlier = self.outcomes.of.get(task)
        run = self._fresh_run(task)
        outcome = self._judge(task, run, Basis.FRESH)
        self.outcomes.record(task, outcome)
        if earlier is None:
            return
        if earlier.basis is Basis.CUT_SHORT:
            if not outcome.stopped:
                self._charge(task, -earlier.cost)
                self._allow_for(run.lasted)
        elif not outcome.agrees_with(earlier):
            self.repeat(task)
            self._distrust_warm_lane(f"case {task.name} came out differently in a shared process")

    def repeat(self, task: Task) -> None:
        """Runs a task afresh a second time, to see whether the program always does the same."""
        first = self.outcomes.of[task]
        if first.stopped or self.unsteady:
            return
        if not self._judge(task, self._fresh_run(task), Basis.FRESH).agrees_with(first):
            message = f"Two runs of case {task.name} got different verdicts, so the score may vary."
            self.unsteady = Doubt("unsteady", message)

    def _record_warm(self, task: Task, run: Run) -> None:
        self.warm_passes.ran(task)
        out_of_time = run.transcript.limit in ("cpu", "wall")
        self.outcomes.record(task, self._judge(task, run, Basis.CUT_SHORT if out_of_time else Basis.WARM))
        if not run.transcript.limit:
            self._slowest = max(self._slowest, run.lasted)

    def _fresh_run(self, task: Task) -> Run:
        run = self._runner.run(task.input)
        if run.transcript.limit == "wall" and not self._sleeps_forever:
            # The machine may have been at fault, so the first run to pass the wall limit gets one more try.
            run = self._runner.run(task.input)
            self._sleeps_forever = run.transcript.limit == "wall"
        return run

    def _judge(self, task: Task, run: Run, basis: Basis) -> Outcome:
        transcript, began = run.transcript, self._clock()
        verdicts = {group.name: self._checker.judge(group.checks, case, transcript) for group, case in task.cases}
        cost = run.cost + self._clock() - began
        self._charge(task, cost)
        stopped = transcript.limit is not None
        self.any_finished |= not stopped
        kept, said = None, None
        if any(verdicts.values()):
            said = last_word(transcript)
            may_be_shown = basis is Basis.FRESH or (basis is Basis.WARM and kind_of(task.input).each_failure_is_told)
            if may_be_shown:
                kept = transcript.abridged()
        return Outcome(verdicts, basis, stopped, transcript.ending == "wants-input", cost, kept, said)

    def _charge(self, task: Task, cost: float) -> None:
        """Adds a run's cost to the time spent. The examples always run, so they take nothing from the budget."""
        if task.example:
            return
        self.spent += cost
        for group in task.groups:
            self.spent_on[group.name] += cost

    def _patience(self) -> float:
        """The share of the time limits that the next warm case may use."""
        return min(_MOST_PATIENCE, patience(self._suite, self._slowest))

    def _allow_for(self, seconds: float) -> None:
        """Raises the patience after a case that was cut short proved to be only slow.

        The others that were cut short may be slow too, so they are forgotten, and will be tried again.
        """
        before = self._patience()
        self._slowest = max(self._slowest, seconds)
        if self._patience() > before:
            for task in self.outcomes.resting_on(Basis.CUT_SHORT):
                self._charge(task, -self.outcomes.of[task].cost)
                self.outcomes.forget(task)

    def _distrust_warm_lane(self, reason: str) -> None:
        """Forgets all that the warm lane said, and takes the time that it cost off the program's account.

        The cases run again, kept further apart if the language can do that, and else each in a process of its own.
        """
        apart = self._runner.kept_apart()
        if apart:
            self._runner = apart
        else:
            self.cold = reason
        self.warm_passes, self.spent = WarmPasses(self._suite.seed, self._runner.passes_to_draw), 0
        self.spent_on.clear()
        for task in (*self.outcomes.resting_on(Basis.WARM), *self.outcomes.resting_on(Basis.CUT_SHORT)):
            self.outcomes.forget(task)
