"""The comparison in one pass gives the verdicts of the comparison that looks for prompts."""

import random
from collections import Counter

import pytest

from grader.base.values.suite import Comparison
from grader.engine.comparing.aligning import align
from grader.engine.comparing.prompts import PrintedLine
from grader.engine.comparing.whole_texts import first_difference

LINES = ["", " ", "1", "1.0", "1 ", "2", "1 2", "a", "A", "a 1", "a  1.1", "* *", "*  *"]
SETTINGS = [
    {},
    {"exact": True},
    {"ignore_whitespace": True},
    {"ignore_case": True},
    {"numbers": True},
    {"tolerance": 0.5},
    {"any_order": True},
    {"any_order": True, "tolerance": 1},
]


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_both_comparisons_agree_on_texts_without_prompts(settings):
    how, rng, verdicts = Comparison(**settings), random.Random(1), set()
    for _ in range(400):
        expected = rng.choices(LINES, k=rng.randrange(4))
        actual = [rng.choice([line, line, *rng.choices(LINES)]) for line in expected] + rng.choices(
            LINES, k=rng.randrange(2)
        )
        agrees = align(expected, list(map(PrintedLine, actual)), (), Counter(), how) is None
        assert (first_difference(expected, actual, how) is None) == agrees, (expected, actual)
        verdicts.add(agrees)
    assert verdicts == {True, False}
