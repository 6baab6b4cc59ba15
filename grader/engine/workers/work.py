"""The one call that every kind of worker makes."""

from grader.base.values.evidence import Evidence
from grader.engine.judging.entry_choice import NoProgram
from grader.engine.judging.job import Job
from grader.engine.judging.judge import judge, with_fault
from grader.engine.languages.protocol import BuildFailure
from grader.engine.mutants.edited_runs import try_edits
from grader.engine.sandbox.isolation import Isolation


def work_on(job: Job, isolation: Isolation) -> Evidence:
    """Judges the job's program, or tries the edits of it that the job asks for. This never raises."""
    if not job.mutation:
        return judge(job, isolation)
    try:
        return try_edits(job, isolation)
    except (NoProgram, BuildFailure) as obstacle:
        return Evidence(obstacle=obstacle.finding)
    except Exception as fault:
        return with_fault(Evidence(), fault, job.suite)
