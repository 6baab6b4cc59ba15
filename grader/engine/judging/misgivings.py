"""Reasons why a program that passes a group's cases may not deserve their points.

It leaves out something that the model does and no check judges, or it uses a copy of the model. Neither fails a case.
Scoring makes a doubt of it, with the score that the program has without that group.
"""

import re
from collections.abc import Iterator

from grader.base.values.case import Case, Effect, Input, Wanted
from grader.base.values.finding import TAMPERING, Finding
from grader.base.values.suite import Comparison, Group
from grader.base.values.transcript import Transcript
from grader.engine.comparing.difference import quoted
from grader.engine.comparing.output import ignored
from grader.engine.comparing.written_files import compare_files
from grader.engine.judging.under_test import ProgramUnderTest
from grader.engine.running.runner import SandboxedRunner

# Chance may show in only one run of twenty. A program that imports none of its sources is run just twice.
_MOST_SEEDS = 100


def misgivings(group: Group, tested: ProgramUnderTest) -> tuple[Finding, ...]:
    """The reasons to doubt a group's points, with at most one for each code of finding."""
    found: dict[str, Finding] = {}
    for effect in group.effects:
        message = "" if effect.code in found else _left_out(effect, group.comparison, tested)
        if message:
            found[effect.code] = Finding(effect.code, message)
    return (*found.values(), *_uses_of_the_model(group, tested))


def _left_out(effect: Effect, how: Comparison, tested: ProgramUnderTest) -> str:
    """A message if the program lacks this effect of the model's. It is empty if the program does as the model does."""
    case, runner = effect.case, tested.runner
    if effect.code == "unjudged-chance":
        if varies_with_the_seed(runner, case, how, _MOST_SEEDS if runner.program.uses_chance else 2):
            return ""
        return f"On case {case.id} the program does the same under every seed, where the model program uses chance."
    run = runner.run(case.input).transcript
    if run.limit:
        return ""
    if effect.code == "unjudged-file":
        fault = _file_fault(case, run, how)
    else:
        findings = tested.checker.built_in.run("arguments", case, run)
        fault = findings[0].message if findings else ""
    headline = fault.partition("\n")[0]
    return headline and f"On case {case.id} the program does otherwise than the model program. {headline}"


def _file_fault(case: Case, run: Transcript, how: Comparison) -> str:
    """How the files that a run wrote differ from the model's, or an empty text.

    The case's input names the files whose names do not vary, and its `wanted` has the texts that do not.
    """
    written, texts = run.files or {}, (case.wanted or Wanted()).files or {}
    missing = [name for name in (case.input.writes or ())[:-1] if name not in written]
    if missing or not written:
        return f"It does not write the file {quoted(missing[0])}." if missing else "It writes no file."
    wrong = compare_files(Input(), texts, written, how)
    return next((finding.message for finding in wrong), "")


def varies_with_the_seed(runner: SandboxedRunner, case: Case, how: Comparison, most_runs: int) -> bool:
    """Whether the program does something else on this case under another seed.

    The runs end at the first that differs, or once they have cost as much as one time limit.
    """

    def gist(run: Transcript) -> object:
        lines = [line for line in run.output.split("\n") if not ignored(line, how)]
        return lines, repr(run.returned), repr(run.arguments), run.files, run.ending, run.status

    first = runner.run(case.input)
    spent = first.cost
    for draw in range(1, most_runs):
        run = runner.reseeded(draw).run(case.input)
        spent += run.cost
        if gist(run.transcript) != gist(first.transcript):
            return True
        if spent > runner.box.limits.cpu:
            break
    return False


def _uses_of_the_model(group: Group, tested: ProgramUnderTest) -> Iterator[Finding]:
    """Yields a finding if the student's code names a copy of the model that lies among the tests."""
    for use in tested.choice.outline.uses if group.model_copies else ():
        steps = re.split(r"[./]", use.name)
        if use.kind != "string" and use.file not in tested.provided and not set(steps).isdisjoint(group.model_copies):
            message = f"{use.file}:{use.line} uses {use.name}, which is a copy of the model program among the tests."
            yield Finding(TAMPERING, message, file=use.file, line=use.line)
            return
