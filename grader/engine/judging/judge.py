"""Judging one part of one submission: a job in, its evidence out."""

from dataclasses import replace

from grader.base.errors import GraderFault
from grader.base.values.evidence import Breach, Doubt, Evidence
from grader.base.values.finding import Finding
from grader.base.values.suite import Suite
from grader.engine.judging.case_runs import CaseRuns
from grader.engine.judging.choice_notes import use_of_files
from grader.engine.judging.compartments import compartments
from grader.engine.judging.entry_choice import Choice, NoProgram, choose_entry
from grader.engine.judging.job import Job
from grader.engine.judging.no_own_work import refuse_untouched_starter, require_own_code
from grader.engine.judging.stand_ins import unread_namesakes, why_a_stand_in
from grader.engine.judging.under_test import put_under_test
from grader.engine.judging.workbench import Workbench
from grader.engine.kinds.protocol import Examiner
from grader.engine.kinds.registry import kind_named
from grader.engine.languages.protocol import BuildFailure, language
from grader.engine.languages.rules import breaches
from grader.engine.sandbox.isolation import Isolation


def judge(job: Job, isolation: Isolation) -> Evidence:
    """Judges a job, and never raises. Whatever stops it is recorded in the evidence, beside what was known by then."""
    evidence, has_met_a_secret = Evidence.unjudged(job.suite), False
    try:
        refuse_untouched_starter(job)
        kind = kind_named(job.suite.target.kind)
        if isinstance(kind, Examiner):
            return replace(kind.examine(Workbench(job, isolation)), program=evidence.program)
        choice = choose_entry(job, isolation)
        job = replace(job, suite=job.suite.in_language(choice.entry.source.language))
        source = choice.entry.source
        evidence = replace(
            evidence,
            language=source.language,
            entry=source.path,
            uses=use_of_files(job, choice.used),
            notes=choice.notes,
            doubts=choice.doubts,
            stand_in=why_a_stand_in(job, choice.entry, choice.used),
        )
        evidence = replace(evidence, toolchain=language(source.language).version(job.suite.target))
        sandboxes = compartments(job.suite)
        runs = CaseRuns(job, len(sandboxes))
        for compartment in sandboxes:
            has_met_a_secret = compartment.has_secrets
            with put_under_test(job, choice, isolation, compartment) as tested:
                require_own_code(job, tested.runner.program)
                runs.run(compartment, tested)
        found = runs.evidence()
        return replace(
            found,
            program=evidence.program,
            stand_in=evidence.stand_in,
            uses=evidence.uses,
            language=source.language,
            entry=source.path,
            toolchain=tested.runner.program.version,
            breaches=_breaches(job, choice),
            notes=(*choice.notes, *found.notes),
            doubts=(*choice.doubts, *found.doubts),
        )
    except (NoProgram, BuildFailure) as obstacle:
        is_secret = has_met_a_secret and _may_quote_a_secret(obstacle.finding, job.suite)
        doubts = evidence.doubts if evidence.entry else tuple(unread_namesakes(job))
        if isinstance(obstacle, NoProgram) and obstacle.doubt:
            doubts += (Doubt("entry-in-doubt", obstacle.doubt),)
        return replace(evidence, obstacle=obstacle.finding, is_secret=is_secret, doubts=doubts)
    except Exception as fault:
        return with_fault(evidence, fault, job.suite)


def with_fault(evidence: Evidence, fault: Exception, suite: Suite) -> Evidence:
    """The evidence with an exception recorded as the grader's error.

    So whatever one submission sets off in the grader, even a bug, the rest of the class is still graded.
    """
    error = str(fault) if isinstance(fault, GraderFault | OSError) else f"the grader failed with {fault!r}"
    return replace(evidence, error=error, is_secret=suite.has_secrets, settled=False)


def _may_quote_a_secret(finding: Finding, suite: Suite) -> bool:
    """Whether a failure to build in a secret compartment must be kept from the student.

    Where every group is secret, a student must still hear what the compiler says of their own files.
    """
    built_without_secrets = not all(group.secret for group in suite.groups)
    return built_without_secrets or any(finding.file == test.path for test in suite.target.files)


def _breaches(job: Job, choice: Choice) -> tuple[Breach, ...]:
    """The source rules that are broken. They apply to what the student wrote, and not to the instructor's files."""
    own = job.assembly.own(choice.used)
    if not (own and job.suite.rules):
        return ()
    outline = choice.outline
    if len(own) < len(choice.used):
        outline = language(own[0].language).outline(own)
    return breaches(job.suite.rules, outline, own[0])
