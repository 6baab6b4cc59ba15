"""Taking the hidden groups out of an assignment, for the students' bundle."""

from collections.abc import Iterable
from dataclasses import replace

from grader.base.values.scheme import Requirement
from grader.base.values.suite import Suite
from grader.engine.bundle.packed import HiddenTier, Packed, Withheld
from grader.engine.judging.compartments import narrowed
from grader.engine.kinds.kind_keys import key_reader


def visible_part(packed: Packed) -> Packed | None:
    """The assignment without its hidden groups, or None if that leaves no tier.

    A tier keeps its visible groups, and goes if it has none.
    """
    scheme = packed.scheme
    hidden = {group.name for group in packed.groups if group.hidden}
    if not hidden:
        return packed

    def visible(requirements: Iterable[Requirement]) -> tuple[Requirement, ...]:
        return tuple(requirement for requirement in requirements if requirement.group not in hidden)

    tiers, hidden_tiers = [], []
    for tier in scheme.tiers:
        kept = visible(tier.require)
        if kept:
            tiers.append(replace(tier, require=kept))
        if kept != tier.require:
            hidden_tiers.append(HiddenTier(tier.points, tier.title, checked=bool(kept)))
    if not tiers:
        return None
    seen = (narrowed(suite, [group for group in suite.groups if not group.hidden]) for suite in packed.suites)
    suites = (replace(suite, groups=tuple(replace(group, kept_from=()) for group in suite.groups)) for suite in seen)
    # A student meets only the unit tests of one language.
    hidden_cases = sum(
        min(_hidden_cases(suite.in_language(name)) for name in suite.target.languages) for suite in packed.suites
    )
    withheld = Withheld(hidden_cases, scheme.full_score, tuple(hidden_tiers))
    withheld_whole = (suite for suite in packed.suites if all(group.hidden for group in suite.groups))
    practice = list(filter(None, (key_reader(suite.target.kind).for_practice(suite) for suite in withheld_whole)))
    advice = (Requirement(group.name, group.checks) for suite in practice for group in suite.groups)
    return replace(
        packed,
        suites=(*(suite for suite in suites if suite.groups), *practice),
        scheme=replace(scheme, tiers=tuple(tiers), advisory=(*visible(scheme.advisory), *advice)),
        withheld=withheld if withheld.cases or withheld.tiers else None,
    )


def _hidden_cases(suite: Suite) -> int:
    return sum(len(group.cases) for group in suite.groups if group.hidden and group.checks)
