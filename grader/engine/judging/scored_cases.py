"""The part of a suite that decides the score, which is all that audits and repairs run."""

from dataclasses import replace

from grader.base.values.scheme import Scheme
from grader.base.values.suite import Suite


def scored_part(suite: Suite, scheme: Scheme) -> Suite:
    """The suite without its advisory groups and checks, and without the source rules."""
    needs = [need for tier in scheme.tiers for need in tier.require]
    groups = []
    for group in suite.groups:
        checks = dict.fromkeys(check for need in needs if need.group == group.name for check in need.checks)
        if checks:
            groups.append(replace(group, checks=tuple(checks)))
    return replace(suite, groups=tuple(groups), rules=())
