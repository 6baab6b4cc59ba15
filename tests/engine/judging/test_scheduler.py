"""The scheduler against the plain way, on simulated programs and a simulated clock."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from grader.base.values.scheme import Requirement, Scheme, Tier
from grader.engine.judging.outcomes import plan
from tests.engine.judging.simulation import (
    CHECKS,
    CPU,
    HANGS,
    RIGHT,
    WRONG,
    Behaviour,
    behaving,
    plain,
    scheduled,
    scheme_of,
    suite_of,
)

ODD = [
    WRONG,
    HANGS,
    Behaviour(fails=("first",)),
    Behaviour(fails=("second",)),
    Behaviour(fails=("first?",)),
    Behaviour(seconds=0.3),
    Behaviour(seconds=2),
    Behaviour(seconds=0.5, fails=("second",)),
    Behaviour(seconds=CPU - 0.2),
    Behaviour(seconds=CPU + 0.2),
    Behaviour(seconds=0.2, limit="output"),
    Behaviour(fails_warm=CHECKS),
    Behaviour(kills_runtime=True),
]


def weighted(suite, rng):
    """Now and then one case outweighs all the others."""
    groups = []
    for group in suite.groups:
        cases = tuple(replace(case, weight=rng.choice([1, 1, 1, 2, 3, 7, 100])) for case in group.cases)
        groups.append(replace(group, cases=cases))
    return replace(suite, groups=tuple(groups))


def random_course(rng):
    sizes = [rng.choice([1, 3, 12, 30, 60]) for _ in range(rng.randint(1, 4))]
    tiers = []
    for number in range(rng.randint(1, 4)):
        groups = rng.sample(range(len(sizes)), rng.randint(1, min(2, len(sizes))))
        require = tuple(Requirement(f"g{group}", tuple(rng.sample(CHECKS, rng.randint(1, 2)))) for group in groups)
        tiers.append(Tier(10 * (number + 1), "", require, Fraction(rng.choice(["1", "1", "9/10", "2/3", "1/2"]))))
    scheme = Scheme(tuple(tiers), gated=rng.random() < 0.6)
    examples = rng.sample(range(15), rng.randint(0, 4))
    suite = suite_of(sizes, scheme, examples=examples, budget=rng.choice([2, 60, 60, 1000]))
    if rng.random() < 0.4:
        suite = weighted(suite, rng)
    behaviours = {}
    for group in suite.groups:
        habits, rate = rng.sample(ODD, rng.randint(1, 3)), rng.choice([0, 0.03, 0.1, 0.35, 0.5, 1])
        behaviours |= {case.id: rng.choice(habits) if rng.random() < rate else RIGHT for case in group.cases}
    return suite, scheme, behaviours


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("seed", range(4))
def test_the_score_is_the_plain_ways_or_else_goes_to_review(seed):
    rng, reviews = random.Random(seed), 0
    for number in range(100):
        suite, scheme, behaviours = random_course(rng)
        right = plain(suite, scheme, behaviours)
        cold = "something odd" if rng.random() < 0.15 else None
        quick = scheduled(suite, scheme, behaviours, cold=cold)
        assert not quick.certain or quick.score == right.score, number
        assert quick.certain or suite.limits.budget < 1000, number
        reviews += not quick.certain
        full = scheduled(suite, scheme, behaviours, cold=cold, exhaustive=True)
        assert (full.certain, full.score, full.other_score) == (True, right.score, right.other_score), number
    assert reviews < 25


def partial_course(rng):
    """Some or all of its parts give credit in proportion. Their groups may serve other parts too."""
    suite, scheme, behaviours = random_course(rng)
    parts = [replace(tier, require=tier.require[:1], share=Fraction(1), partial=True) for tier in scheme.tiers]
    tiers = (parts[0], *(rng.choice(pair) for pair in zip(parts[1:], scheme.tiers[1:], strict=True)))
    limits = replace(suite.limits, budget=rng.choice([2, 60, 60, 5000]))
    return replace(suite, limits=limits), Scheme(tiers, gated=False), behaviours


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("seed", range(2))
def test_partial_credit_is_the_plain_ways_or_else_goes_to_review(seed):
    rng, reviews, fractions = random.Random(seed), 0, 0
    for number in range(100):
        suite, scheme, behaviours = partial_course(rng)
        right = plain(suite, scheme, behaviours)
        cold = "something odd" if rng.random() < 0.15 else None
        quick = scheduled(suite, scheme, behaviours, cold=cold)
        assert not quick.certain or quick.score == right.score, number
        assert quick.certain or suite.limits.budget < 5000, number
        reviews += not quick.certain
        fractions += right.score % 10 != 0
        full = scheduled(suite, scheme, behaviours, cold=cold, exhaustive=True)
        assert (full.certain, full.score, full.other_score) == (True, right.score, right.other_score), number
    assert reviews < 35
    assert fractions > 25


def in_proportion(cases):
    scheme = Scheme((replace(scheme_of("1").tiers[0], partial=True),), gated=False)
    return suite_of([cases], scheme), scheme


def test_under_partial_credit_a_hang_costs_one_case_and_a_fault_of_the_warm_lane_none():
    suite, scheme = in_proportion(40)
    odd = {"g0_1": HANGS, "g0_9": WRONG, "g0_20": Behaviour(seconds=1), "g0_30": Behaviour(fails_warm=CHECKS)}
    result = scheduled(suite, scheme, behaving(suite, **odd))
    assert (result.score, result.certain) == (9.5, True)


@pytest.mark.parametrize("fault", [WRONG, HANGS])
def test_partial_credit_that_the_budget_cannot_confirm_is_estimated_quickly_and_goes_to_review(fault):
    suite, scheme = in_proportion(4000 if fault is WRONG else 200)
    failing = {f"g0_{n}": fault for n in range(len(suite.groups[0].cases)) if n % 5 < 2}
    result = scheduled(suite, scheme, behaving(suite, **failing))
    assert (result.score, result.certain) == (6, False)
    assert len(result.fresh) < 9


@pytest.mark.full(quick=1)
@pytest.mark.parametrize("seed", range(3))
def test_a_lost_tier_is_explained_by_its_smallest_failure_from_a_fresh_run(seed):
    rng = random.Random(seed)
    for number in range(60):
        scheme = scheme_of(rng.choice(["1", "9/10"]))
        suite = suite_of([80], scheme, examples=rng.sample(range(80), 2))
        fault, first = rng.choice([WRONG, HANGS, Behaviour(seconds=0.1, limit="output")]), rng.randrange(50)
        behaviours = behaving(suite, **{f"g0_{n}": fault for n in range(first, 80) if n == first or rng.random() < 0.7})
        result = scheduled(suite, scheme, behaviours)
        assert (result.score, result.certain) == (0, True), number
        assert result.evidence.groups[0].failures[0].case == f"g0/{first}", number
        assert f"g0/{first}" in result.fresh


def test_a_right_program_starts_a_process_only_for_the_examples_the_last_pass_and_the_draw():
    scheme = scheme_of("1", "1")
    suite = suite_of([500, 500, 20], scheme, examples=(0, 40))
    result = scheduled(suite, scheme, behaving(suite))
    last = [task.name for task in plan(suite) if not task.name.startswith("g2")][-1]
    assert (result.score, result.fresh[:5], len(result.fresh)) == (20, ["g0/0", "g0/40", "g1/0", "g1/40", last], 7)


@pytest.mark.parametrize("leaking", [range(1, 200), range(20, 200)], ids=["after the first", "after a while"])
def test_passes_that_only_a_shared_process_gives_are_not_believed(leaking):
    scheme = scheme_of("1")
    suite = suite_of([200], scheme)
    order = [task.name.replace("/", "_") for task in plan(suite)]
    behaviours = behaving(suite, **{order[at]: Behaviour(fails_alone=CHECKS) for at in leaking})
    result = scheduled(suite, scheme, behaviours)
    assert (result.score, result.certain) == (0, True)


def test_a_program_that_always_hangs_gets_the_full_limit_once():
    scheme = scheme_of("1", "1", "1", "1")
    suite = suite_of([40, 50, 50, 60, 4, 4], scheme, examples=(20,))
    result = scheduled(suite, scheme, behaving(suite, HANGS))
    assert (result.score, result.certain, result.fresh) == (0, True, ["g0/0"])
    assert result.seconds < CPU + 1


def test_where_each_group_has_its_own_points_each_hang_gets_the_full_limit():
    scheme = scheme_of("1", "1", "1", gated=False)
    suite = suite_of([20, 20, 20], scheme)
    result = scheduled(suite, scheme, behaving(suite, g0=HANGS, g1=Behaviour(seconds=1), g2=HANGS))
    assert (result.score, result.certain) == (20, True)


def test_slow_cases_beside_one_hang_are_not_counted_as_hangs():
    scheme = scheme_of("9/10")
    suite = suite_of([40], scheme)
    slow = {f"g0_{n}": Behaviour(seconds=0.6) for n in range(34, 40)}
    result = scheduled(suite, scheme, behaving(suite, g0_0=HANGS, **slow))
    assert (result.score, result.certain) == (10, True)
    assert result.seconds < 3 * CPU


def test_hangs_on_the_ten_smallest_cases_do_not_end_a_large_group():
    scheme = scheme_of("9/10")
    suite = suite_of([1000], scheme)
    result = scheduled(suite, scheme, behaving(suite, **{f"g0_{n}": HANGS for n in range(10)}))
    assert (result.score, result.certain) == (10, True)


def test_hangs_too_many_to_prove_are_estimated_quickly_and_go_to_review():
    scheme = scheme_of("9/10")
    suite = suite_of([4000], scheme)
    result = scheduled(suite, scheme, behaving(suite, HANGS))
    assert (result.score, result.certain, len(result.fresh)) == (0, False, 3)
    assert result.seconds < 4 * CPU


def test_thousands_of_wrong_answers_take_a_few_fresh_runs_and_a_close_call_takes_a_proof():
    scheme = scheme_of("9/10")
    suite = suite_of([1000], scheme)
    assert len(scheduled(suite, scheme, behaving(suite, WRONG)).fresh) < 10
    wrong = {f"g0_{n}": WRONG for n in range(100)}
    result = scheduled(suite, scheme, behaving(suite, g0_500=Behaviour(fails_warm=CHECKS), **wrong))
    assert (result.score, result.certain) == (10, True)


def test_the_time_of_the_checks_counts_against_the_budget():
    scheme = scheme_of("1")
    suite = suite_of([200], scheme, budget=1)
    result = scheduled(suite, scheme, behaving(suite), checking=0.1)
    assert (result.score, result.certain) == (10, False)
    assert result.seconds < 2
