"""The sample classes in both lanes. GRADER_TEST_CASES asks for more cases, and GRADER_TEST_SEED for others."""

import os
import random
from dataclasses import replace
from functools import cache

import pytest

from grader.authoring.verification import claims
from grader.engine.checks.checker import Checker
from grader.engine.judging.entry_choice import NoProgram
from grader.engine.judging.job import Job
from grader.engine.judging.outcomes import plan
from grader.engine.languages.protocol import BuildFailure
from tests.lanes import lanes_of
from tests.programs import compiled

CASES = int(os.environ.get("GRADER_TEST_CASES", 8))
SEED = os.environ.get("GRADER_TEST_SEED", "1")
# The sample that never ends uses up this limit on every case, in each lane.
ENDLESS_CPU = 0.5
# These do the same costly thing on every input, so one case of each group is enough.
RUN_TO_A_LIMIT = ("time-limit", "memory-limit", "output-limit")
# The quick run compares a sample in each language for each kind of case. The others wait for --full.
QUICK = {
    "knight/asks-again-java",
    "knight/crashes-on-letters-python",
    "swamp/never-unmarks-java",
    "swamp/no-backtracking-python",
    "tour/looks-one-move-around-java",
    "tour/returns-text-python",
}


def samples(language):
    for name in ("knight", "swamp", "tour"):
        for claim in claims(compiled(name)[0]):
            if any(source.language == language for source in claim.submission.sources):
                sample = f"{name}/{claim.submission.student}"
                yield pytest.param(name, claim, id=sample, marks=() if sample in QUICK else pytest.mark.full)


@cache
def tasks_of(name):
    return plan(compiled(name)[1])


def spread(tasks, student):
    """A seeded draw that takes the groups in turn, so that a small one is not passed over."""
    rng = random.Random(f"{SEED}/{student}")
    groups = {}
    for item in rng.sample(tasks, len(tasks)):
        groups.setdefault(item.cases[0][0].name, []).append(item)
    ranked = sorted(((rank, item) for items in groups.values() for rank, item in enumerate(items)), key=lambda x: x[0])
    return [item for _, item in ranked[:CASES]]


def verdict(checker, item, transcript):
    verdicts = {group.name: checker.judge(group.checks, case, transcript) for group, case in item.cases}
    return {(group, check, f.code) for group in verdicts for check in verdicts[group] for f in verdicts[group][check]}


def compare(name, claim):
    suite, submission = compiled(name)[1], claim.submission
    if claim.expected.finding == "time-limit":
        suite = replace(suite, limits=replace(suite.limits, cpu=ENDLESS_CPU))
    job, checker = Job.of(submission, suite), Checker(suite)
    if claim.expected.finding in ("compile-error", "no-program"):
        with pytest.raises((BuildFailure, NoProgram)), lanes_of(job):
            pass
        return
    items = spread(tasks_of(name), submission.student)
    if claim.expected.finding in RUN_TO_A_LIMIT:
        items = items[: len(suite.groups)]
    with lanes_of(job) as lanes:
        assert not lanes.program.cold
        warm = lanes.warm([item.input for item in items])
        for item, transcript in zip(items, warm, strict=True):
            assert transcript, f"{item.cases[0][1].id} took the warm runtime down"
            in_terminal = verdict(checker, item, lanes.terminal(item.input))
            assert verdict(checker, item, transcript) == in_terminal, item.cases[0][1].id


@pytest.mark.parametrize(("name", "claim"), list(samples("python")))
def test_a_python_sample_gets_the_same_verdicts_in_both_lanes(name, claim):
    compare(name, claim)


@pytest.mark.parametrize(("name", "claim"), list(samples("java")))
def test_a_java_sample_gets_the_same_verdicts_in_both_lanes(name, claim, use_jdk):
    """About half of the samples run on a JDK that has a SecurityManager, and the others on one that has none."""
    if f"{name}/{claim.submission.student}" not in QUICK:
        use_jdk(*random.Random(f"{SEED}/{claim.submission.student}").choice([(17, 23), (24, 999)]))
    compare(name, claim)
