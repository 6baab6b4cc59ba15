"""Running one student's tests on the model and on each wrong program.

A test counts if the model passes it every time, and it catches a wrong program that fails it every time.

The tests share a process with the program, so they could tell the programs apart without running them: by a hash of
the source, say, or by the names in it. Therefore every program is disguised, and the model comes in several disguises.
A test whose verdict follows the disguise, and not chance, looks at more than behaviour. Then none of the tests counts.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from grader.base.errors import GraderFault
from grader.base.values.case import Input
from grader.base.values.submission import Source
from grader.base.values.transcript import Transcript
from grader.engine.kinds import unit_tests
from grader.engine.kinds.bench import Bench, Sandboxed
from grader.engine.kinds.student_tests.programs import Sources
from grader.engine.kinds.student_tests.recipe import StudentTestsRecipe, for_tests
from grader.engine.kinds.unit_tests.exchange import Reported, Selection, outcomes
from grader.engine.kinds.unit_tests.recipe import VERDICTS_ONLY
from grader.engine.languages.protocol import BuildFailure, Program

_DISGUISES = 3
# A file with any of these words gets more runs, to see whether its verdicts vary.
_MAY_VARY = re.compile(r"(?i)random|shuffle|uuid|secrets|time|clock|date|hash|\bid\(|\bos\b|thread|identity")
_FURTHER_ROUNDS, _CONFIRMATIONS = 4, 2

_TestId = tuple[str, str]
"""Its file, and its id there."""


class DidNotEnd(Exception):
    """The tests were stopped on the model, or ended their process."""


@dataclass
class TrialResult:
    """What a trial showed. `caught` has an item for each wrong program, and `counted` is how many tests count.

    The other lists hold a row for each test that does not count: it is `failing` on the model, `varying` from run to
    run, or `prying` into the disguises.
    """

    caught: list[bool] = field(default_factory=list)
    counted: int = 0
    failing: list[Reported] = field(default_factory=list)
    varying: list[Reported] = field(default_factory=list)
    prying: list[Reported] = field(default_factory=list)


def every_test(tests: Sequence[Source], label: str) -> Input:
    """The input that runs all the tests in the student's file."""
    files = unit_tests.KIND.recipe(tests[0].language).to_load(tests[:1])
    selection = Selection([file.path for file in files], (), [test.path for test in tests])
    return selection.as_input(label, tests[0].language)


class Trial:
    """Builds the student's tests with each program in disguise, and runs them.

    `tests` holds the student's file and then their helpers. `programs` holds the model and then the wrong programs.
    """

    def __init__(
        self, bench: Bench, recipe: StudentTestsRecipe, tests: Sequence[Source], programs: Sequence[Sources]
    ) -> None:
        self._bench, self._tests, self._runs = bench, tests, 0
        # A student cannot work out the disguises, since the draw starts from the model's text.
        dice = Random(ascii((programs[0], tests)))
        target = replace(for_tests(bench.suite.target, tests), details={VERDICTS_ONLY: ()})
        # The programs are shuffled, so that a program's place does not tell which it is either.
        every = [programs[0]] * (_DISGUISES - 1) + list(programs)
        self._places = dice.sample(range(len(every)), len(every))
        built = {}
        for place, files in zip(self._places, every, strict=True):
            try:
                built[place] = bench.build([recipe.disguised(file, dice) for file in files], target)
            except BuildFailure as failure:
                name = "model" if files == programs[0] else "wrong"
                raise GraderFault(f"a {name} program does not build: {failure.finding.code}") from None
        self._programs: list[Program] = [built[place] for place in range(len(every))]
        self._together, self._choices = recipe.together(self._programs)

    def result(self) -> TrialResult:
        """Runs the trial. Raises DidNotEnd if the tests do not come to their end on the model."""
        models, wrong = self._places[:_DISGUISES], self._places[_DISGUISES:]
        may_vary = any(_MAY_VARY.search(test.text) for test in self._tests)
        with self._bench.sandboxed(self._together) as warm:
            rounds = 1 + _FURTHER_ROUNDS * may_vary
            runs = self._run(warm, models * rounds, every_test(self._tests, "all"), must_end=True)
            if not may_vary and any(_passes(run) != _passes(runs[0]) for run in runs):
                runs += self._run(warm, models * _FURTHER_ROUNDS, every_test(self._tests, "all"), must_end=True)
            found, steady = _sorted_out(runs)
            found.caught = [False] * len(wrong)
            if steady and not found.prying:
                found.caught = self._caught(warm, wrong, steady, confirm=may_vary or bool(found.varying))
        return found

    def _caught(self, warm: Sandboxed, places: list[int], steady: list[_TestId], *, confirm: bool) -> list[bool]:
        """For the program at each place, whether one of the `steady` tests fails on it. With `confirm`, every time."""
        selection = Selection.of(every_test(self._tests, ""))
        given = replace(selection, ids=[id for _, id in steady]).as_input("those that count", self._tests[0].language)
        suspects = {place: set(steady) for place in places}
        for _ in range(1 + _CONFIRMATIONS * confirm):
            left = [place for place in places if suspects[place]]
            for place, run in zip(left, self._run(warm, left, given), strict=True):
                # A test that does not compile with a program has noticed only its names, and catches nothing.
                rows = outcomes(run)
                excused = {(row.file, row.id) for row in rows if row.status in ("uncompiled", "skipped")}
                suspects[place] -= _passes(run) | excused
                if any(row.status == "uncompiled" and not row.id for row in rows):
                    suspects[place] &= {(row.file, row.id) for row in rows}
        return [bool(suspects[place]) for place in places]

    def _run(self, warm: Sandboxed, places: Sequence[int], given: Input, *, must_end: bool = False) -> list[Transcript]:
        """Runs an input on the program at each place.

        Each run has another label, and so another seed for its chance.
        """
        inputs = [self._relabelled(given) for _ in places]
        choices = (self._choices[place] for place in places)
        quick = warm.run_warm([replace(one, files=files) for one, files in zip(inputs, choices, strict=True)])
        runs = []
        for place, one, run in zip(places, inputs, quick, strict=True):
            if run is None:
                with self._bench.sandboxed(self._programs[place]) as alone:
                    run = alone.run(one)
            if must_end and not run.returned:
                raise DidNotEnd
            runs.append(run)
        return runs

    def _relabelled(self, given: Input) -> Input:
        assert given.request
        self._runs += 1
        return replace(given, request=replace(given.request, label=f"run {self._runs}"))


def _passes(run: Transcript) -> set[_TestId]:
    rows = outcomes(run)
    failed = {(row.file, row.id) for row in rows if row.status != "passed"}
    return {(row.file, row.id) for row in rows if row.id} - failed


def _sorted_out(runs: Sequence[Transcript]) -> tuple[TrialResult, list[_TestId]]:
    """Sorts the tests by their runs on the model, whose disguises come in turn.

    Returns a result that lists the tests which do not count, and the ids of those that do.
    """
    rows = {(row.file, row.id): row for run in runs for row in outcomes(run) if row.status != "skipped"}
    passes, found, steady = list(map(_passes, runs)), TrialResult(), []
    for test, row in rows.items():
        verdicts = [test in passed for passed in passes]
        if all(verdicts):
            steady.append(test)
        elif not any(verdicts):
            found.failing.append(row)
        elif all(len(set(verdicts[first::_DISGUISES])) == 1 for first in range(_DISGUISES)):
            found.prying.append(row)
        else:
            found.varying.append(row)
    found.counted = len(steady)
    return found, steady
