"""Keeping the first few cases that a program fails, with its answers in a form that can be compared across a class."""

import hashlib
import re
from collections.abc import Collection

from grader.base.values.finding import Finding
from grader.base.values.misses import Miss, Misses
from grader.base.values.scheme import Scheme
from grader.base.values.suite import Group, Suite
from grader.base.values.transcript import Transcript
from grader.engine.judging.outcomes import Basis, LastWord, Outcome, Outcomes

_MOST_IN_A_GROUP = 8
_LONGEST_FAULT, _LONGEST_LINE = 200, 60
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_QUOTING_THE_OUTPUT = ("wrong-output", "missing-output", "extra-output")


def last_word(transcript: Transcript) -> LastWord | None:
    """The answer that a run gave, in a short form. None if it crashed, was stopped or gave none."""
    if transcript.ending in ("stopped", "crashed"):
        return None
    if transcript.returned:
        return LastWord(returned=_hash(transcript.returned))
    line = transcript.reply.output.strip().rpartition("\n")[2]
    return LastWord(printed=line[-_LONGEST_LINE:]) if line else None


def misses(suite: Suite, stakes: Scheme, outcomes: Outcomes) -> Misses:
    """The first cases that the program fails in each scored group.

    Only the checks that a tier requires count, since most of a class may well fail one that is only advice.
    """
    required: dict[str, set[str]] = {}
    for tier in stakes.tiers:
        for requirement in tier.require:
            required.setdefault(requirement.group, set()).update(requirement.checks)
    first: list[Miss] = []
    known, passes_some = {}, False
    for group in suite.groups:
        if group.name in required:
            checks = required[group.name]
            found, known[group.name] = _first_misses(group, checks, outcomes)
            first += found
            passes_some |= any(not _fault(outcome, group, checks) for _, _, outcome in outcomes.tried_by_size(group))
    return Misses(tuple(first), known, passes_some)


def _first_misses(group: Group, checks: Collection[str], outcomes: Outcomes) -> tuple[list[Miss], int]:
    """A group's first misses, and how many of its smallest cases were gone through to find them.

    The search ends at the first case that was not run to a verdict.
    """
    found: list[Miss] = []
    covered = 0
    for case, _, outcome in outcomes.by_size(group):
        if not outcome or outcome.basis is Basis.CUT_SHORT or len(found) == _MOST_IN_A_GROUP:
            break
        covered += 1
        fault = _fault(outcome, group, checks)
        if fault:
            found.append(_miss(case.id, fault, outcome.last_word, group))
    return found, covered


def _fault(outcome: Outcome, group: Group, checks: Collection[str]) -> Finding | None:
    return next((findings[0] for check, findings in outcome.verdicts[group.name].items() if check in checks), None)


def _miss(case: str, fault: Finding, said: LastWord | None, group: Group) -> Miss:
    """One miss, with a hash that is the same for two programs that gave the same wrong answer.

    They agree if they returned the same, or else if the check says the same of what they printed. An assignment's own
    check may say "The sum is 3" whatever was printed, and then the output must agree too.
    """
    words = fault.message.partition("\n")[0][:_LONGEST_FAULT]
    if not said:
        return Miss(case, words)
    if said.returned:
        return Miss(case, words, said.returned)
    gist: object = "".join(words.casefold().split())
    numbers = _NUMBER.findall(said.printed)
    if fault.code in _QUOTING_THE_OUTPUT:
        if group.comparison.numbers or "numbers" in group.checks:
            gist = list(map(float, _NUMBER.findall(words)))
    elif said.printed not in words and not _is_quoted(numbers, words):
        words += f' The output ends with "{said.printed}".'
        gist = gist, list(map(float, numbers)) or said.printed.casefold()
    return Miss(case, words, _hash(gist))


def _is_quoted(numbers: list[str], words: str) -> bool:
    return bool(numbers) and set(numbers) <= set(_NUMBER.findall(words))


def _hash(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:8]
