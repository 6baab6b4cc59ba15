from dataclasses import replace

import pytest

from grader.base.values.mutation import RunProfile
from grader.engine.mutants.failure_finder import FailureFinder
from tests.engine.judging.simulation import Behaviour, SimulatedRunner, behaving, scheme_of, suite_of


@pytest.mark.parametrize(("kind", "limit"), [("console", "cpu"), ("unit_tests", None)])
def test_a_unit_test_gets_time_to_load_its_framework_before_it_counts_as_a_hang(kind, limit):
    suite = suite_of([1], scheme_of(1))
    finder = FailureFinder(replace(suite, target=replace(suite.target, kind=kind)))
    runner = SimulatedRunner(behaving(suite, Behaviour(seconds=1)))
    ((_, run),) = finder.runs(runner, finder.tasks, RunProfile(slowest=0.001))
    assert run.transcript.limit == limit
