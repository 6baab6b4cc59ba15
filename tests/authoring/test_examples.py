"""The course folder in examples/. tests/test_samples.py verifies its scores."""

from itertools import takewhile

import pytest

from grader.authoring.expectations import read_expectations
from grader.engine.checks.checker import Checker
from grader.engine.hand_in.submission import read_submission
from grader.engine.judging.job import Job
from tests.lanes import lanes_of
from tests.programs import ROOT, compiled

COURSE = ROOT / "examples"
NAMES = sorted(path.name for path in (COURSE / "cases").iterdir() if path.is_dir())
SEVERAL_PARTS = ("sheet", "tidy", "fare")
# The last sample of each example. tests/test_samples.py grades them all, in the usual mix of both lanes.
SAMPLES = [
    pytest.param(name, sample, expected, id=f"{name}/{sample}")
    for name in NAMES
    if name not in SEVERAL_PARTS
    for sample, expected in list(read_expectations(COURSE / "submissions" / name / "expected.yaml").items())[-1:]
]


@pytest.mark.parametrize("name", NAMES)
def test_an_example_is_thirty_lines_of_yaml_and_no_script_but_a_player(name):
    folder = COURSE / "cases" / name
    assert len((folder / "assignment.yaml").read_text().splitlines()) <= 30
    has_a_player = "player:" in (folder / "assignment.yaml").read_text()
    assert (folder / "checker.py").exists() == has_a_player
    assert not (folder / "generator.py").exists()
    assert not (COURSE / "reference" / name / "solver.py").exists()


@pytest.mark.full
@pytest.mark.parametrize(("name", "sample", "expected"), SAMPLES)
def test_a_sample_earns_its_score_in_either_lane_alone(name, sample, expected):
    """The terminal lane takes the case that decides each group: the first that fails warm, or else the largest."""
    assignment, suite = compiled(COURSE / "cases" / name)
    submission = read_submission(COURSE / "submissions" / name / sample)
    checker, failed = Checker(suite), set()
    with lanes_of(Job(submission.sources, (), suite)) as lanes:
        for group in suite.in_language(lanes.program.entry.source.language).groups:
            inputs = [case.input for case in group.cases]
            # A game has no warm lane.
            transcripts = map(lanes.terminal, inputs) if inputs[0].player else lanes.warm(inputs)
            runs = zip(group.cases, transcripts, strict=True)
            verdicts = [(case, checker.judge(group.checks, case, run)) for case, run in runs]
            case, verdict = next((pair for pair in verdicts if pair[1]), verdicts[-1])
            assert checker.judge(group.checks, case, lanes.terminal(case.input)) == verdict
            failed |= {group.name} if verdict else set()
    scheme = assignment.scheme
    earned = (takewhile if scheme.gated else filter)(lambda tier: tier.require[0].group not in failed, scheme.tiers)
    assert scheme.total(earned) == expected.score
