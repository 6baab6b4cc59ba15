"""From a transcript to a verdict, by the built-in checks and the assignment's own."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from grader.base.errors import GraderFault
from grader.base.text import byte_size
from grader.base.values.case import Case, Input
from grader.base.values.dialect import PLAIN, Dialect
from grader.base.values.finding import TAMPERING, Finding
from grader.base.values.limits import Limits
from grader.base.values.suite import Suite
from grader.base.values.transcript import Transcript
from grader.engine.checks.built_in import BuiltInChecks
from grader.engine.kinds.registry import kind_of

Check = Callable[[Input, Any, Transcript], Iterable[Finding] | Finding | None]
Verdict = dict[str, tuple[Finding, ...]]
"""The findings of each check that failed."""

_MOST_FINDINGS = 5
_PLACES = {
    "loop": ("in the loop at", ". That is an endless loop, or one that goes round far too often"),
    "recursion": ("in the recursion at", ". That recursion never ends, or makes far too many calls"),
    "line": ("at", ""),
}


def _stop(transcript: Transcript, limits: Limits) -> tuple[str, str]:
    """The code of the limit that a run passed, and words that follow "it"."""
    where, advice = "", ". Look for an endless loop"
    if transcript.stopped_at:
        place = transcript.stopped_at
        within, advice = _PLACES[place.kind]
        where = f", {within} {place.file}:{place.line}"
    return {
        "cpu": ("time-limit", f"was still running after {limits.cpu:g} s of CPU time{where}{advice}"),
        "wall": ("time-limit", f"was still waiting or asleep after {limits.wall:g} s{where}"),
        "memory": ("memory-limit", f"needed more than {byte_size(limits.memory)} of memory"),
        "output": ("output-limit", f"printed more than {byte_size(limits.output)}{where}{advice}"),
        "disk": ("disk-limit", f"wrote more than {byte_size(limits.disk)} of files"),
        "processes": ("process-limit", f"started {limits.processes} threads or processes"),
    }[str(transcript.limit)]


def why_stopped(transcript: Transcript, limits: Limits) -> str:
    return _stop(transcript, limits)[1]


class Checker:
    """Judges the runs of one program. A function in checker.py replaces the built-in check of its name.

    A `trusting` one takes no notice of signs of tampering. It is for runs that give no score, whose sandbox may hold
    several groups' tests, and so may show signs that no group has seen of the model.
    """

    def __init__(self, suite: Suite, dialect: Dialect = PLAIN, *, trusting: bool = False) -> None:
        self._trusting = trusting
        self._script, self._limits = suite.checker, suite.limits
        self._own: dict[str, Check] = suite.checker.functions() if suite.checker else {}
        self.built_in = BuiltInChecks(suite, dialect)

    def judge(self, checks: Sequence[str], case: Case, transcript: Transcript) -> Verdict:
        # What a program had printed when it was stopped is not its last word, so it passes nothing.
        if transcript.limit:
            code, reason = _stop(transcript, self._limits)
            call = kind_of(case.input).call_under_way(transcript)
            finding = Finding(code, f"The program was stopped: it {reason}.", call=call)
            if transcript.stopped_at:
                finding = replace(finding, file=transcript.stopped_at.file, line=transcript.stopped_at.line)
            return dict.fromkeys(checks, (finding,))
        if case.input.player:
            # The answers of a game are known only now.
            case = replace(case, input=replace(case.input, answers=transcript.answers))
        verdict = {}
        for name in checks:
            findings = self._run(name, case, transcript)
            if findings and not (self._trusting and findings[0].code == TAMPERING):
                verdict[name] = self._with_cause(findings[:_MOST_FINDINGS], case, transcript)
        return _without_what_giving_up_caused(verdict) if case.input.player and transcript.met_end else verdict

    def _run(self, name: str, case: Case, transcript: Transcript) -> tuple[Finding, ...]:
        if not self._script or name not in self._own:
            return self.built_in.run(name, case, transcript)
        try:
            result = self._own[name](case.input, case.expected, transcript)
            findings = _as_tuple(result)
        except (Exception, SystemExit) as error:
            where = f"{self._script.name}:{self._script.line_of(error)}: "
            raise GraderFault(f"{where}the check {name} raised {error!r} on case {case.id}") from error
        wrong = [finding for finding in findings if not isinstance(finding, Finding)]
        if wrong:
            where = f"{self._script.name}:{inspect.unwrap(self._own[name]).__code__.co_firstlineno}: "
            advice = "Yield a Finding for each fault, and nothing to pass"
            raise GraderFault(f"{where}the check {name} gave a {type(wrong[0]).__name__} on case {case.id}. {advice}")
        return findings

    def _with_cause(self, findings: tuple[Finding, ...], case: Case, transcript: Transcript) -> tuple[Finding, ...]:
        """Puts the way that the program ended beside the fault, and first where it explains the fault."""
        codes = [finding.code for finding in findings]
        # What follows a wrong call works on a spoiled object, so a later crash is no fault of its own.
        went_on = findings[-1].call is not None and findings[-1].call < len(transcript.returned)
        if "wrong-exception" in codes or (went_on and not findings[-1].doubt):
            return findings
        crash = self.built_in.run("no_crash", case, transcript)
        waiting = () if "wants-input" in codes else self.built_in.run("ends", case, transcript)
        no_answer = codes[0].startswith(("no-", "missing-output", "missing-file", "missing-text", "ended-early"))
        ordered = (*crash, *waiting, *findings) if no_answer else (*crash, *findings, *waiting)
        return tuple(finding for i, finding in enumerate(ordered) if finding not in ordered[:i])


def _without_what_giving_up_caused(verdict: Verdict) -> Verdict:
    """The verdict on a game whose player ended the input, with the fault that made it give up as the only one.

    A program that is left in mid-game crashes or waits, and that is no second fault. The same checks still fail.
    """
    own = {
        check: tuple(one for one in findings if one.code not in ("crash", "wants-input"))
        for check, findings in verdict.items()
    }
    cause = next(filter(None, own.values()), None)
    return {check: findings or cause for check, findings in own.items()} if cause else verdict


def _as_tuple(result: object) -> tuple[Any, ...]:
    """What a check gave, as a tuple. It may return nothing or one finding, or yield several."""
    if result is None:
        return ()
    if isinstance(result, Iterable) and not isinstance(result, str):
        return tuple(result)
    return (result,)
