"""Grades and output folders from made-up evidence, so that no program has to run."""

from contextlib import ExitStack, chdir
from dataclasses import replace
from unittest.mock import patch

from click.testing import CliRunner

from grader.base.values.case import Input
from grader.base.values.evidence import Evidence, Failure, GroupEvidence, Tally
from grader.base.values.finding import Finding, Picture, Route
from grader.base.values.results import Results, fingerprint
from grader.base.values.scheme import Requirement, Scheme, Tier
from grader.base.values.submission import Source, Submission
from grader.base.values.transcript import Event, Transcript
from grader.classroom.regrade import Regrade
from grader.cli import main
from grader.engine.scoring.scoring import score
from grader.engine.workers.pool import Pool
from grader.engine.workers.protocol import ThisProcess

GROUPS = ("small", "medium", "large")
BROKEN = Evidence(error="the checker raised KeyError")


def scheme(*points, **settings):
    """A tier for each group."""
    tiers = zip(points or (70, 80, 100), GROUPS, strict=True)
    return Scheme(tuple(Tier(p, f"{g.title()} sums", (Requirement(g, ("sums",)),)) for p, g in tiers), **settings)


TIERS = scheme()
PARTS = scheme(10, 10, 5, gated=False)


def failure(case, check="sums", message=None):
    picture = Picture(
        grid=("#.", ".#"), rows=(0, 1), columns=(0, 1), routes=(Route("Yours", ((0, 0), (1, 1)), fault=1),)
    )
    finding = Finding("wrong-sum", message or f"The sum for {case} is 3.", picture)
    transcript = Transcript((Event("out", "First: "), Event("typed", "1"), Event("out", "4\n")), status=0)
    return Failure(case, "1 and 2", Input(answers=("1", "2")), {check: (finding,)}, transcript)


def group(name, wrong=0, *, example_fails=True, doubtful=False):
    """Ten cases, of which one is an example."""
    failed, doubts = ("sums",), ("sums",) * doubtful
    in_example = int(bool(wrong) and example_fails)
    tallies = (
        Tally(failed * in_example, doubts * in_example, True, 1),
        Tally(failed, doubts, False, wrong - in_example),
        Tally((), (), False, 9 - wrong + in_example),
    )
    failures = (failure(f"{name}/1"),) * bool(wrong)
    return GroupEvidence(name, "pairs", 10, tuple(tally for tally in tallies if tally.count), failures)


def evidence(*failing, groups=(), **more):
    """The named groups fail three cases. `groups` are taken as given."""
    given = {one.name: one for one in groups}
    every = tuple(given.get(name) or group(name, 3 * (name in failing)) for name in GROUPS)
    return Evidence(language="python", entry="adder.py", toolchain="3.11", groups=every, cases_run=30, **more)


def submission(student, code=None, **more):
    return Submission(student, (Source("adder.py", "python", code or f"print({student!a})\n"),), **more)


def graded(student, *failing, scheme=TIERS, **more):
    return score(scheme, submission(student, **more), evidence(*failing))


def results(*grades, **changes):
    replays = {grade.student: f"grader replay adder class/{grade.student}" for grade in grades}
    settings = {"seed": 1, "isolation": "bubblewrap", "toolchain": "Python 3.11", "platform": "folder", "cases": 30}
    whole = Results(assignment="adder", title="Add two numbers", grades=grades, replays=replays, **settings)
    return replace(whole, **changes)


def grade_into(folder, *hand_ins, scheme=TIERS, only=(), drop_missing=False, **changes):
    """What `grader grade` does around the judging. A hand-in is a student's name or submission, and the evidence."""
    pairs = [(submission(who) if isinstance(who, str) else who, found) for who, found in hand_ins]
    found = {one.student: found for one, found in pairs}
    head = results(scheme=fingerprint(scheme), **changes)
    folder.mkdir(exist_ok=True)
    regrade = Regrade(
        folder,
        [one for one, _ in pairs],
        assignment=head.assignment,
        title=head.title,
        max_score=scheme.max_score,
        only=only,
        drop_missing=drop_missing,
    )
    grades = (score(scheme, one, found[one.student]) for one in regrade.submissions)
    return regrade.finish(results(*grades, scheme=fingerprint(scheme), **changes))


CLASS = (("full", evidence()), ("middling", evidence("large")), ("zero", evidence("small")))


def invoke(*args, cwd=".", with_pool=False):
    """A command, in this process. So are its jobs, where the compilers are already up, unless the pool is asked for."""
    with chdir(cwd), ExitStack() as patches:
        if not with_pool:
            patches.enter_context(patch.object(Pool, "run", ThisProcess.run))
        return CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


def override(folder, student, score, *more, reason="Agreed in office hours", author="assistant"):
    return invoke("override", folder, student, score, "--reason", reason, "--author", author, *more)


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
