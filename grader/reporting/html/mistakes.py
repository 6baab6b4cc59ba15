"""The mistakes that a class shares, each as a sentence with its smallest example."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grader.domain.grade import FREE_RULE, Grade, Problem
from grader.domain.text import plural

# These say nothing of any one tier: the program never ran.
_OBSTACLES = {
    "compile-error": "have a program that does not compile",
    "no-program": "have no program in the hand-in",
    "no-submission": "have handed in nothing",
    "too-large": "have a hand-in that is too large",
    "bad-archive": "have an archive that cannot be opened",
}
_PHRASES = {
    **_OBSTACLES,
    "crash": "have a program that crashes",
    "time-limit": "run out of time",
    "memory-limit": "run out of memory",
    "output-limit": "print too much",
    "disk-limit": "write too much to disk",
    "process-limit": "start too many threads or processes",
    "wants-input": "wait for input that never comes",
    "hard-coded-path": "open a fixed path in place of the given file",
    "window-program": "open a window in place of the console",
    "wrong-value": "return the wrong value",
    "no-value": "return no value",
    "extra-output": "print more than is expected",
    "missing-output": "print less than is expected",
    "missing-text": "leave out text that is required",
    "ended-early": "have a program that ends too early",
    "missing-exception": "throw no exception where one is due",
    "wrong-exception": "throw the wrong exception",
    "not-shown": "fail cases of which no run was kept",
    "wrong-status": "exit with the wrong status",
}
# A checker's own code is read by its first word.
_PATTERNS = {
    "no": "give no {}",
    "missing": "miss at least one {}",
    "wrong": "give the wrong {}",
    "extra": "give at least one extra {}",
    "repeated": "repeat at least one {}",
    "illegal": "have at least one illegal {}",
    "invalid": "have at least one invalid {}",
    "needless": "have a needless {}",
    "too": "give an answer that is too {}",
    "not": "give an answer that is not {}",
}
_SINGULAR = {"have": "has", "miss": "misses"}


@dataclass(frozen=True)
class Mistake:
    """`name` is the sentence without its subject, and `where` the tier or rule.

    `problem` is the smallest example, and `shown` the student it comes from.
    """

    sentence: str
    name: str
    where: str
    students: tuple[Grade, ...]
    shown: Grade
    problem: Problem


@dataclass(frozen=True)
class _Kind:
    code: str = ""
    tier: int | None = None
    rule: str | None = None


def mistakes(grades: Sequence[Grade]) -> list[Mistake]:
    """Those that cost a tier, then broken rules, then advice; in each, the most common first."""
    groups: dict[_Kind, list[tuple[Grade, Problem]]] = {}
    for grade in grades:
        for kind, problem in _kinds(grade):
            groups.setdefault(kind, []).append((grade, problem))
    order = sorted(groups, key=lambda k: (k.tier is None, k.rule is None, -len(groups[k]), k.tier or 0, k.code))
    return [_mistake(kind, groups[kind]) for kind in order]


def _kinds(grade: Grade) -> Iterator[tuple[_Kind, Problem]]:
    """A fault that spoils a gated tier tends to spoil those above it, so it counts only where it first shows."""
    seen: set[_Kind] = set()
    costly = (problem for problem in grade.problems if problem.rule or problem.tier_index is not None)
    for problem in (*costly, *grade.advisories):
        kind = _Kind(rule=problem.rule) if problem.rule else _Kind(problem.findings[0].code, problem.tier_index)
        anywhere = replace(kind, tier=None)
        if (anywhere if grade.gated else kind) not in seen:
            seen |= {kind, anywhere}
            yield kind, problem


def _mistake(kind: _Kind, members: Sequence[tuple[Grade, Problem]]) -> Mistake:
    shown, problem = _smallest(members)
    if kind.rule:
        phrase, where = "break a rule", kind.rule.removesuffix(FREE_RULE).rstrip()
    elif kind.tier is None:
        phrase, where = _phrase(kind.code), "On a case that costs no points"
    elif kind.code in _OBSTACLES:
        phrase, where = _phrase(kind.code), "Before any case is run"
    else:
        tier = shown.tiers[kind.tier]
        label = f"Tier {tier.points:g}" if shown.gated else f"Part {kind.tier + 1}"
        phrase, where = _phrase(kind.code), f"{label}: {tier.title}"
    verb, _, rest = phrase.partition(" ")
    if len(members) == 1:
        verb = _SINGULAR.get(verb, f"{verb}s")
    sentence = f"{plural(len(members), 'student')} {verb} {rest}"
    return Mistake(
        sentence, phrase[0].upper() + phrase[1:], where, tuple(grade for grade, _ in members), shown, problem
    )


def _phrase(code: str) -> str:
    first, _, rest = (words := code.replace("-", " ")).partition(" ")
    if code in _PHRASES:
        return _PHRASES[code]
    return _PATTERNS[first].format(rest) if rest and first in _PATTERNS else f"have the fault \u201c{words}\u201d"


def _smallest(members: Sequence[tuple[Grade, Problem]]) -> tuple[Grade, Problem]:
    """Within a group of cases the id gives the order. Between groups there is only the length of the input."""
    best: dict[str, tuple[int, int, int]] = {}
    for index, (_, problem) in enumerate(members):
        if example := problem.example:
            group, _, number = example.case.rpartition("/")
            rank = (int(number) if number.isdecimal() else 0, index)
            if group not in best or rank < best[group][:2]:
                best[group] = (*rank, len(example.input.key()))
    _, index, _ = min(best.values(), key=lambda entry: (entry[2], entry[0], entry[1]), default=(0, 0, 0))
    return members[index]
