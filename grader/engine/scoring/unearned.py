"""The doubts about points that a program has, and may not have earned. Each offers the other score."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Protocol

from grader.base.text import points_text
from grader.base.values.evidence import Doubt, Evidence
from grader.base.values.finding import NO_WORK, Finding
from grader.base.values.scheme import Scheme
from grader.engine.scoring import tiers
from grader.engine.scoring.parts import groups_by_program, has_passed, joined, without_groups


class ScoreOf(Protocol):
    def __call__(self, evidence: Evidence, view: tiers.View = "all") -> float:
        """The final score that this evidence would give."""


def only_with_work(parts: Sequence[Evidence]) -> list[Evidence]:
    """Takes the passes away from a part that needs work elsewhere, if those parts pass no case that needs any."""
    finding = Finding(NO_WORK, "These points are for a program that does some of the task, and this one shows none.")
    return [
        replace(part, groups=tuple(replace(one, tallies=()) for one in part.groups), obstacle=finding)
        if _lacks_work(part, parts)
        else part
        for part in parts
    ]


def _lacks_work(part: Evidence, parts: Sequence[Evidence]) -> bool:
    if part.needs_work_on is None or part.obstacle:
        return False
    others = [
        one for one in parts if one.needs_work_on is None and one.program in (part.needs_work_on or [one.program])
    ]
    tallies = (tally for other in others for group in other.groups for tally in group.tallies)
    return bool(others) and not any(not tally.free and (tally.credit or not tally.failed) for tally in tallies)


def style_without_work(as_judged: Sequence[Evidence], kept: Sequence[Evidence], score_of: ScoreOf) -> Iterator[Doubt]:
    """The doubt about the points that `only_with_work` takes away. `kept` is what it made of `as_judged`."""
    if list(kept) == list(as_judged):
        return
    with_them = score_of(joined(as_judged))
    if with_them > score_of(joined(kept)):
        message = "It passes no case that needs work, so it has no points for style."
        yield Doubt("style-without-work", f"{message} With them it scores {points_text(with_them)}.", with_them)


def unearned(scheme: Scheme, parts: Sequence[Evidence], score_of: ScoreOf) -> Iterator[Doubt]:
    yield from _no_work(scheme, parts, score_of)
    yield from _stand_ins(scheme, parts, score_of)
    yield from _misgivings(joined(parts), score_of)


def _no_work(scheme: Scheme, parts: Sequence[Evidence], score_of: ScoreOf) -> Iterator[Doubt]:
    """One doubt, about every program that earns points on free cases alone."""
    evidence, programs = joined(parts), groups_by_program(parts)
    idle = [name for name in programs if tiers.earned_on_free_cases_alone(scheme.of_groups(programs[name]), evidence)]
    actual = score_of(evidence)
    other = score_of(without_groups(evidence, {group for name in idle for group in programs[name]}))
    if other < actual:
        earns = f"For {', '.join(idle)} it earns" if len(programs) > 1 else "It earns"
        problem = f"{earns} points only on cases that the starter, or a program that does nothing, passes too"
        yield Doubt(
            "no-work",
            f"{problem}. It scores {points_text(actual)} as judged, {points_text(other)} without them.",
            other,
        )


def _stand_ins(scheme: Scheme, parts: Sequence[Evidence], score_of: ScoreOf) -> Iterator[Doubt]:
    evidence, programs = joined(parts), groups_by_program(parts)
    in_doubt = {part.stand_in: part for part in parts if part.stand_in and not has_passed(scheme, part)}
    for reason, part in in_doubt.items():
        actual, other = score_of(evidence), score_of(without_groups(evidence, programs[part.program]))
        if other < actual:
            yield Doubt(
                "entry-in-doubt",
                f"{reason} It scores {points_text(actual)} as judged, {points_text(other)} without it.",
                other,
            )
        elif actual and not any(doubt.code == "entry-in-doubt" for doubt in part.doubts):
            yield Doubt("entry-in-doubt", reason)


def _misgivings(evidence: Evidence, score_of: ScoreOf) -> Iterator[Doubt]:
    actual = score_of(evidence)
    for code in dict.fromkeys(finding.code for group in evidence.groups for finding in group.misgivings):
        concerned = [group for group in evidence.groups if code in {one.code for one in group.misgivings}]
        other = score_of(without_groups(evidence, {group.name for group in concerned}))
        if other < actual:
            group = min(concerned, key=lambda group: group.secret)
            message = next(finding.message for finding in group.misgivings if finding.code == code)
            scores = f"It scores {points_text(actual)} as judged, {points_text(other)} if that counts."
            yield Doubt(code, f"{message} {scores}", other, group.secret)
