"""Reading an assignment's scheme: its gated tiers or each group's points, and what its rules cost."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from grader.authoring.assignment.rubric_and_deadline import read_late_policy, read_rubric
from grader.authoring.assignment.schema import AssignmentFile, CompareSection
from grader.authoring.assignment.scripts import ScriptFile
from grader.authoring.assignment.source_rules import program_of_rule
from grader.authoring.assignment.weights import has_weights
from grader.base.errors import suggest
from grader.base.keys.document import Document, Steps, quote
from grader.base.values.scheme import Requirement, Rule, Scheme, Tier
from grader.engine.checks.built_in import BUILT_IN_CHECKS
from grader.engine.kinds.kind_keys import key_readers_for

_FULL_MARKS = 100


def read_scheme(
    document: Document, file: AssignmentFile, checker: ScriptFile | None, programs: Mapping[str, str]
) -> Scheme:
    """The scheme, with every group and check that it names verified. `programs` gives each group's program."""
    _check_names(document, ("checks",), file.checks, checker)
    for name, group in file.cases.items():
        if group.checks is not None:
            _check_names(document, ("cases", name, "checks"), group.checks, checker)
    advisory = _requirements(document, file, checker, file.advisory, ("advisory",))
    if file.tiers:
        tiers = tuple(_gated_tiers(document, file, checker))
    else:
        worth = _points(document, file)
        tiers = tuple(_priced_group(document, file, name, points) for name, points in worth.items() if points)
        advisory += tuple(
            _own(file, name) for name, points in worth.items() if not points and name not in file.advisory
        )
    least = min(tier.points for tier in tiers)
    if file.attempt_points > least:
        earned = f"the first tier's {least}" if file.tiers else f"a group's {least}"
        raise document.place("attempt_points").fault(f"an attempt would earn more than {earned} points. Lower it.")
    rules = tuple(
        _rule(document, file, index, tiers, programs) for index, rule in enumerate(file.rules) if rule.enabled
    )
    rubric, late = read_rubric(document, file), read_late_policy(document, file)
    return Scheme(tiers, advisory, rules, file.attempt_points, gated=bool(file.tiers), rubric=rubric, late=late)


def _rule(
    document: Document, file: AssignmentFile, index: int, tiers: Sequence[Tier], programs: Mapping[str, str]
) -> Rule:
    """What one rule costs. One for a single program costs only that program's points, unless tiers are gated."""
    section = file.rules[index]
    rule = Rule(_single_spaced(section.says), section.penalty, section.cap)
    program = program_of_rule(document, file, index, programs.values())
    if not program or file.tiers or len(set(programs.values())) < 2:
        return rule
    groups = tuple(group for group in programs if programs[group] == program)
    worth = sum(tier.points for tier in tiers if tier.require[0].group in groups)
    if rule.cap is not None and rule.cap >= worth:
        problem = f"this cap is for the points of {program} alone, which has only {worth:g}"
        raise document.place("rules", index, "cap").fault(f"{problem}. Lower it.")
    return replace(rule, program=program, groups=groups)


def _gated_tiers(document: Document, file: AssignmentFile, checker: ScriptFile | None) -> Iterator[Tier]:
    for name, group in file.cases.items():
        for key in sorted({"points", "share", "title"} & group.model_fields_set):
            advice = 'Move it to a tier, or delete "tiers" to give points for each group.'
            raise document.place("cases", name, key).fault(f'with "tiers", a group has no "{key}" of its own. {advice}')
        if group.partial:
            advice = 'Give a tier a "share", or delete "tiers" to give points for each group.'
            raise document.place("cases", name, "partial").fault(f"a tier is won or lost as a whole. {advice}")
    below: float = 0
    for index, tier in enumerate(file.tiers):
        if tier.points <= below:
            advice = "A tier's points are the whole score for reaching it, so list the tiers from lowest to highest."
            place = document.place("tiers", index, "points")
            raise place.fault(f"tiers must rise, and {tier.points} is not above {below}. {advice}")
        require = _requirements(document, file, checker, tier.require, ("tiers", index, "require"))
        for group_name in tier.require:
            _check_filled(document, file, group_name, ("tiers", index, "require", group_name))
        below = tier.points
        yield Tier(tier.points, _single_spaced(tier.title or f"Tier {index + 1}"), require, tier.share)


def _points(document: Document, file: AssignmentFile) -> dict[str, float]:
    """Each group's points. Where no group has any, those that are not advisory share full marks equally."""
    worth = {name: group.points or 0 for name, group in file.cases.items()}
    unpriced = [name for name, group in file.cases.items() if group.points is None and name not in file.advisory]
    if unpriced and any(worth.values()):
        advice = 'Give it "points"; 0 makes it advisory.'
        raise document.place("cases", unpriced[0]).fault(f"{quote(unpriced[0])} has no points, but others do. {advice}")
    # Three groups get 33.33, 33.33 and 33.34: the last ones take the hundredths that are left over.
    for place, name in enumerate(unpriced):
        hundredths, left = divmod(100 * _FULL_MARKS, len(unpriced))
        if place >= len(unpriced) - left:
            hundredths += 1
        points = hundredths / 100
        worth[name] = int(points) if points.is_integer() else points
    if not any(worth.values()):
        raise document.place("cases").fault('no group is worth anything. Give one "points".')
    return worth


def _priced_group(document: Document, file: AssignmentFile, name: str, points: float) -> Tier:
    """A group with points of its own, as a tier that gates nothing."""
    _check_filled(document, file, name, ("cases", name))
    group = file.cases[name]
    title = group.title or (name if len(file.cases) > 1 else "All cases")
    if group.partial and group.share != 1:
        problem = '"share" gives all of the points or none, and "partial" gives them in proportion'
        raise document.place("cases", name, "share").fault(f"{problem}. Delete one of the two.")
    says_otherwise = not group.model_fields_set.isdisjoint({"partial", "share"})
    partial = group.partial if says_otherwise else has_weights(group)
    tier = Tier(points, _single_spaced(title), (_own(file, name),), group.share, partial, not says_otherwise)
    for reader in key_readers_for(group):
        tier = reader.priced(tier, group)
    return tier


def _own(file: AssignmentFile, group: str) -> Requirement:
    """The requirement that a group passes its own checks, or else the assignment's."""
    return Requirement(group, tuple(dict.fromkeys(file.cases[group].checks or file.checks)))


def _requirements(
    document: Document,
    file: AssignmentFile,
    checker: ScriptFile | None,
    asked: Mapping[str, tuple[str, ...] | None],
    steps: Steps,
) -> tuple[Requirement, ...]:
    for group, checks in asked.items():
        if group not in file.cases:
            raise document.place(*steps, group).fault(f"unknown group {quote(group)}. {suggest(group, file.cases)}")
        if checks is not None:
            _check_names(document, (*steps, group), checks, checker)
    return tuple(
        Requirement(group, tuple(dict.fromkeys(checks))) if checks else _own(file, group)
        for group, checks in asked.items()
    )


def _check_filled(document: Document, file: AssignmentFile, group: str, steps: Steps) -> None:
    section = file.cases[group]
    sources_of_cases = (section.examples, section.generate, section.samples, section.player, key_readers_for(section))
    if not any(sources_of_cases):
        raise document.place(*steps).fault(f'the group {quote(group)} has no cases. Give it "examples" or "generate".')


def _check_names(document: Document, steps: Steps, checks: tuple[str, ...], checker: ScriptFile | None) -> None:
    """Refuses a check that is neither built in nor a function of checker.py with the right parameters."""
    if not checks:
        raise document.place(*steps).fault("no check is asked. Name one, or delete the empty list.")
    own = list(checker.functions) if checker else []
    for index, check in enumerate(checks):
        place = document.place(*steps, index)
        if checker and check in own:
            if not checker.takes(check, 3):
                raise checker.place_of(check).fault(f'a check is "def {check}(input, expected, transcript)".')
        elif check in CompareSection.model_fields and check not in BUILT_IN_CHECKS:
            raise place.fault(f'"{check}" is a way to compare. Put it under "compare", and ask for "output" here.')
        elif check not in BUILT_IN_CHECKS:
            hint = "" if checker else " There is no checker.py beside this file."
            raise place.fault(f"unknown check {quote(check)}. {suggest(check, [*own, *BUILT_IN_CHECKS])}{hint}")


def _single_spaced(text: str) -> str:
    return " ".join(text.split())
