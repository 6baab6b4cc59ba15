"""Grading a class into an output folder, as `grader grade` and the Python API both do."""

import os
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

from grader.authoring.assignment.loading import Assignment
from grader.authoring.fresh_cases import for_repairs
from grader.authoring.model.given import all_given_sources
from grader.authoring.suite_warnings import suite_warnings
from grader.authoring.suites import compile_assignment
from grader.base.errors import InputError
from grader.base.values.results import fingerprint, replay_start
from grader.base.values.rubric import rubric_points
from grader.base.values.seed import DEFAULT_SEED
from grader.base.values.submission import Submission
from grader.classroom.download.hand_ins import HandIns, read_class
from grader.classroom.people.class_names import ClassNames
from grader.classroom.regrade import Regrade, Regraded, earlier_seed
from grader.classroom.results.locking import claim
from grader.classroom.results.similarity_files import write_given
from grader.engine.grading import Grader, Progress, no_progress
from grader.engine.hints import Repairer
from grader.engine.sandbox.permission import Warn, isolation
from grader.engine.workers.cache import Cache
from grader.engine.workers.machine import machine_size
from grader.engine.workers.pool import Pool
from grader.engine.workers.protocol import Workers


@dataclass(frozen=True, kw_only=True)
class GradingRequest:
    """The options of `grader grade`. `name` is the assignment as it was typed, for the replay commands."""

    name: str
    submissions: Path
    out: Path
    roster: Path | None = None
    groups: Path | None = None
    only: tuple[str, ...] = ()
    drop_missing: bool = False
    jobs: int | None = None
    seed: int | None = None
    exhaustive: bool = False
    repair: bool = False
    no_cache: bool = False
    no_sandbox: bool = False
    scheduler: str | None = None


def grade_class(
    assignment: Assignment,
    request: GradingRequest,
    warn: Warn,
    progress: Progress = no_progress,
) -> Regraded:
    """Reads the hand-ins, grades them under the output folder's lock, and writes that folder."""
    _refuse_conflicts(request)
    out, seed = request.out, request.seed
    if seed is None:
        seed = earlier_seed(out, DEFAULT_SEED)
    hand_ins = read_class(request.submissions, assignment.programs, request.roster, request.groups)
    for warning in hand_ins.warnings:
        warn(f"Warning: {warning}")
    given = all_given_sources(assignment.parts)
    origins = {submission.student: submission.origin for submission in hand_ins.submissions}
    chosen = set(map(ClassNames(origins, request.submissions).hand_in, request.only))
    with ExitStack() as stack:
        workers = _workers(assignment, request, warn, stack)
        compiled = compile_assignment(assignment, seed)
        stack.enter_context(claim(out))
        regrade = Regrade(
            out,
            hand_ins.submissions,
            assignment=assignment.name,
            title=assignment.title,
            max_score=assignment.scheme.full_score,
            rubric_points=rubric_points(assignment.scheme.rubric),
            only=chosen,
            drop_missing=request.drop_missing,
            present=hand_ins.present,
        )
        for warning in regrade.warnings:
            warn(f"Warning: {warning}")
        cache = None if request.no_cache else Cache(out / ".cache")
        grader = Grader(compiled.suites, compiled.scheme, workers, cache, request.exhaustive)
        with progress(f"Grading {assignment.name}", len(regrade.submissions)) as advance:
            grades = grader.grade(regrade.submissions, advance)
        repairer = Repairer(grader, for_repairs(assignment, compiled.suites, warn), assignment.hints, warn, progress)
        if assignment.hints or request.repair:
            grades = repairer.repaired(regrade.submissions, grades)
        # The search for hints finds the instructor's repairs too, unless it had to leave out secret groups.
        if assignment.hints and any(group.secret for group in compiled.groups):
            bare = [replace(grade, repairs=()) for grade in grades]
            grades = replace(repairer, hints=False).repaired(regrade.submissions, bare)
        replays = {one.student: _replay(request, seed, hand_ins, one) for one in regrade.submissions}
        results = replace(
            compiled.results(workers, grades, replays),
            platform=hand_ins.platform,
            unassigned=hand_ins.unassigned,
            suite=fingerprint("".join(suite.digest for suite in compiled.suites)),
            scheme=fingerprint(compiled.scheme),
            warnings=suite_warnings(assignment, compiled.suites),
        )
        write_given(out, given)
        return regrade.finish(results, compiled.suites, given)


def _refuse_conflicts(request: GradingRequest) -> None:
    out = request.out
    if Path(os.path.realpath(out)).is_relative_to(os.path.realpath(request.submissions)):
        raise InputError(f"The reports would go to {out}, inside the submissions. Choose another folder with --out.")
    if request.scheduler and (request.no_sandbox or request.jobs):
        raise InputError("--jobs and --no-sandbox are for this machine. A cluster's workers always use a sandbox.")
    if request.only and request.drop_missing:
        raise InputError("--only leaves everyone else as they are, and --drop-missing would not. Give one of them.")


def _workers(assignment: Assignment, request: GradingRequest, warn: Warn, stack: ExitStack) -> Workers:
    """This machine's pool, or the cluster that the request names. `stack` closes the cluster."""
    if not request.scheduler:
        sandbox = isolation(assignment, request.submissions, request.out, warn=warn, waived=request.no_sandbox)
        return Pool(sandbox, request.jobs or machine_size())
    from grader.engine.workers.cluster import Cluster

    cluster = stack.enter_context(closing(Cluster(request.scheduler)))
    for worker, why in cluster.refusals.items():
        warn(f"Warning: {worker} refuses the work: {why}")
    return cluster


def _replay(request: GradingRequest, seed: int, hand_ins: HandIns, submission: Submission) -> str:
    """The command that replays a case for this submission, up to the case's id."""
    files, folder = submission.origin.files, request.submissions
    if hand_ins.platform == "folder" and len(files) == 1 and os.path.exists(folder / files[0]):
        return replay_start(request.name, folder / files[0], seed)
    return replay_start(request.name, folder, seed, submission.student)
