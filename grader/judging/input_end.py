"""Telling a program that takes all of its input before it answers from one that asks for more than there is.

Both wait after the last answer. The first is right through a pipe, as `sys.stdin.read()` is, and is then judged with
every input ending. The second, such as a program that asks again after bad input, still "wants more input".
"""

from collections.abc import Iterator
from dataclasses import replace

from grader.checks.checker import Checker, Verdict
from grader.domain.case import Case
from grader.domain.suite import Group, Suite
from grader.domain.transcript import Transcript
from grader.running.runner import Runner

_MOST_PROBES = 3

NOTE = "The program takes all of its input before it answers, so each input was ended, as if it came from a file."


def probes(suite: Suite) -> Iterator[tuple[Group, Case]]:
    """The cases that decide it, which are the same whatever else has run: the first examples of the lowest group."""
    for group in suite.groups:
        typed = [case for case in group.cases if case.input.answers and not case.input.ends]
        if group.scored and typed:
            examples = [case for case in typed if case.example]
            yield from ((group, case) for case in (examples or typed)[:_MOST_PROBES])
            return


def takes_all_input_first(runner: Runner, suite: Suite, checker: Checker) -> bool:
    for group, case in probes(suite):
        waiting = runner.run(case.input).transcript
        if waiting.limit:
            return False
        before = checker.judge(group.checks, case, waiting)
        if waiting.ending != "wants-input" or _has_answered(before):
            continue
        piped = runner.run(replace(case.input, ends=True)).transcript
        if piped.limit:
            return False
        is_right = not checker.judge(group.checks, case, piped)
        if is_right or _answers_only_at_the_end(waiting, piped):
            return True
    return False


def _has_answered(verdict: Verdict) -> bool:
    """Its only fault is that it waits, as after "Again? y/n"."""
    return all(finding.code == "wants-input" for findings in verdict.values() for finding in findings)


def _answers_only_at_the_end(waiting: Transcript, piped: Transcript) -> bool:
    """It asked for nothing more, and spoke once the input ended. Such a program is judged on that, right or wrong."""
    asked = waiting.reply.output.strip() or waiting.reply.errors.strip()
    return not asked and piped.ending == "exited" and piped.output.split() != waiting.output.split()
