"""An assignment without its hidden groups, and what a student is told in their place."""

from collections.abc import Iterable
from dataclasses import replace

from grader.bundling.packed import HiddenTier, Packed, Withheld
from grader.domain.scheme import Requirement
from grader.domain.suite import Suite
from grader.domain.text import plural
from grader.judging.compartments import narrowed


def visible_part(packed: Packed) -> Packed | None:
    """A tier keeps its visible groups, and goes if it has none. None when that leaves no tier."""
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
    return replace(
        packed,
        suites=tuple(suite for suite in suites if suite.groups),
        scheme=replace(scheme, tiers=tuple(tiers), advisory=visible(scheme.advisory)),
        withheld=withheld if withheld.cases else None,
    )


def _hidden_cases(suite: Suite) -> int:
    return sum(len(group.cases) for group in suite.groups if group.hidden and group.checks)


def caveat(withheld: Withheld) -> str:
    """The section that ends a self-check."""
    heading = "The final grading has more"
    lines = [heading, "-" * len(heading), f"It also runs {plural(withheld.cases, 'hidden case')}."]
    if not withheld.tiers:
        return "\n".join([*lines, "They earn no points."])
    lines.append(f"It is out of {withheld.max_score:g}, and your score there may be lower or higher than this one.")
    for tier in withheld.tiers:
        state = "has hidden cases too" if tier.checked else "is NOT CHECKED here: all of its cases are hidden"
        lines.append(f"  {tier.points:g}, {tier.title}, {state}.")
    return "\n".join(lines)
