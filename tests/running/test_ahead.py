"""A spare core changes when a fresh run happens, and nothing else."""

import threading
from contextlib import closing, contextmanager

import pytest

from grader import GraderFault, Input
from grader.intake.hand_ins import read_submission
from grader.judging.job import Job
from grader.judging.judge import judge
from grader.running import ahead
from grader.running.ahead import RunningAhead
from grader.running.runner import SandboxedRunner
from grader.sandbox.probing import choose
from tests.lanes import lanes
from tests.programs import ROOT, compiled

DOUBLES = "n = int(input())\nwhile n < 0: pass\nprint(2 * n)"
ONE, TWO, ENDLESS = (Input(answers=[answer]) for answer in ("1", "2", "-1"))


@pytest.fixture
def fresh_runs(monkeypatch):
    """Each fresh run's input, and whether it ran beside the caller."""
    seen, run = [], SandboxedRunner.run

    def recorded(runner, input):
        seen.append((input, threading.current_thread() is not threading.main_thread()))
        return run(runner, input)

    monkeypatch.setattr(SandboxedRunner, "run", recorded)
    return seen


@contextmanager
def after_the_warm_lane(inputs, expected, then=lambda: None):
    with lanes({"main.py": DOUBLES}) as program:
        keys = {input.key() for input in expected}
        with closing(RunningAhead(program.runner, choose(), keys)) as runner:
            try:
                assert len(list(runner.run_many(inputs, lambda: 0.1))) == len(inputs)
            finally:
                then()
            # The thread takes its work in order, so all that was started ahead is done by then.
            runner._thread.submit(int).result()
            yield runner


def test_an_expected_run_is_made_ahead_and_serves_once(fresh_runs):
    with after_the_warm_lane([ONE, TWO], expected=[ONE]) as runner:
        assert [runner.run(input).transcript.reply.output for input in (ONE, TWO, ONE)] == ["2\n", "4\n", "2\n"]
    assert fresh_runs == [(ONE, True), (TWO, False), (ONE, False)]


def test_the_second_sandbox_works_from_the_last_input_back(fresh_runs, monkeypatch):
    all_are_waiting, open_second = threading.Event(), RunningAhead._open_second_runner
    monkeypatch.setattr(RunningAhead, "_open_second_runner", lambda self: all_are_waiting.wait() and open_second(self))
    with after_the_warm_lane([ONE, TWO], expected=[ONE, TWO], then=all_are_waiting.set):
        assert fresh_runs == [(TWO, True), (ONE, True)]


def test_no_hang_is_started_ahead(fresh_runs):
    with after_the_warm_lane([ONE, ENDLESS], expected=[ONE, ENDLESS]):
        assert fresh_runs == [(ONE, True)]


def test_the_first_sandbox_stands_in_for_a_second_that_fails(fresh_runs, monkeypatch):
    def refuse(*_):
        raise GraderFault("the sandbox failed")

    monkeypatch.setattr(ahead, "Box", refuse)
    with after_the_warm_lane([ONE], expected=[ONE]) as runner:
        assert runner.run(ONE).transcript.reply.output == "2\n"
    assert fresh_runs == [(ONE, False)]


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("sample", ["never-unmarks-python", "no-backtracking-java", "other-order-java"])
def test_the_evidence_is_the_same_with_a_spare_core(sample, fresh_runs):
    assignment, suite = compiled("swamp")
    job = Job.of(read_submission(ROOT / "submissions/swamp" / sample), suite, assignment.scheme.without_points())
    alone = judge(job, choose())
    assert alone.groups and not any(beside for _, beside in fresh_runs)
    assert judge(job, choose(), spare_core=True) == alone
    assert any(beside for _, beside in fresh_runs)
