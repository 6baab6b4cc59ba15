import errno
import os

import pytest

from grader.base.errors import GraderFault, InputError
from grader.base.values.change import Change
from grader.classroom.results.folder import write_reports
from grader.classroom.results.store import read_results
from grader.classroom.results.transactions import record_decision
from tests.grades import contents, graded, results


@pytest.fixture
def out(tmp_path):
    write_reports(results(graded("full")), tmp_path)
    return tmp_path


def records(folder):
    return {name: data for name, data in contents(folder).items() if name != ".lock"}


def test_a_decision_is_recorded_and_removed_without_the_command_line(out):
    recorded = record_decision(out, "FULL", Change("take off", 5), reason="Two\n  lines", author="staff")
    (before,), (after,) = recorded.before, recorded.after
    assert (before.score, after.score, after.override.reason) == (100, 95, "Two lines")
    assert read_results(out).grades == (after,)
    record_decision(out, "full", None, reason="A slip", author="staff")
    assert read_results(out).grades == (before,)


@pytest.mark.parametrize(
    ("change", "reason", "said"),
    [
        (Change("set", 101), "Why", "more than the full"),
        (Change("take off", 200), "Why", "takes off more than the 100"),
        (Change("set", 1), "long " * 2000, "5,000 characters at most"),
        (None, "Why", "no override"),
        (Change("set", 1), " ", "reason"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refused_decision_changes_nothing(out, change, reason, said):
    before = records(out)
    with pytest.raises(InputError, match=said):
        record_decision(out, "full", change, reason=reason, author="staff")
    assert records(out) == before


@pytest.mark.parametrize("caught_as", [OSError, GraderFault])
def test_reports_that_cannot_be_written_are_caught_under_either_name(out, monkeypatch, caught_as):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(caught_as, match=r"^cannot write to .*No space left"):
        record_decision(out, "full", Change("set", 1), reason="Why", author="staff")
