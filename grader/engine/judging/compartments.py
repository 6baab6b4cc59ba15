"""Which groups of a suite may share a sandbox.

A program can read all that its sandbox holds, and can remember one case in order to print it in another. So a group of
unit tests has a sandbox with no other group's tests, and secret groups have one apart from those that students see.
Each such *compartment* is a suite of its own, and is built, run and scheduled alone. The secret ones come last.
"""

from collections.abc import Sequence
from dataclasses import replace

from grader.base.values.scheme import Scheme
from grader.base.values.suite import Group, Suite, Target
from grader.engine.kinds.registry import target_for
from grader.engine.languages.source_paths import stem


def compartments(suite: Suite) -> list[Suite]:
    """Splits a suite into the suites that each get a sandbox, the secret ones last."""
    together: dict[object, list[Group]] = {}
    for group in sorted(suite.groups, key=lambda group: group.secret):
        files = _target_of([group], suite).files if suite.target.files else ()
        together.setdefault((group.secret, group.kept_from, files), []).append(group)
    if len(together) < 2:
        return [suite]
    return [narrowed(suite, groups) for groups in together.values()]


def compartment_of(group: Group, suite: Suite) -> Suite:
    return next(one for one in compartments(suite) if any(other.name == group.name for other in one.groups))


def without_secrets(suite: Suite) -> Suite:
    if not suite.has_secrets:
        return suite
    return narrowed(suite, [group for group in suite.groups if not group.secret])


def narrowed(suite: Suite, groups: Sequence[Group]) -> Suite:
    """The suite with just these groups, and with only those of the instructor's files that they may have."""
    for_none = set.intersection(*(set(group.kept_from) for group in groups)) if groups else set()
    supplies = suite.supplies.without(for_none)
    target = _target_of(groups, suite)
    staying = {stem(file.path) for file in (*target.files, *supplies.provided.sources, *supplies.starter.sources)}
    target = replace(target, owed=tuple(pair for pair in target.owed if pair[0] in staying))
    return replace(suite, target=target, groups=tuple(groups), supplies=supplies)


def stakes_in(compartment: Suite, stakes: Scheme) -> Scheme:
    """The stakes as one compartment sees them.

    Every tier keeps its place, but requires only the groups that are here.
    """
    names = {group.name for group in compartment.groups}
    tiers = (
        replace(tier, require=tuple(need for need in tier.require if need.group in names)) for tier in stakes.tiers
    )
    return replace(stakes, tiers=tuple(tiers))


def _target_of(groups: Sequence[Group], suite: Suite) -> Target:
    return target_for(suite.target, [case.input for group in groups for case in group.cases])
