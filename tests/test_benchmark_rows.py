"""When a row of the benchmark counts as met."""

import pytest

from benchmarks.rows import Row


@pytest.mark.parametrize(
    ("ratio", "repeats", "verdict"),
    [
        (0.25, (), "yes"),
        (0.251, (), "NO"),
        (0.251, (40, 40), "NO"),
        (0.26, (38, 40, 42), "within the spread"),
        (0.27, (38, 40, 42), "NO"),
        (0.28, (20, 60), "NO"),
    ],
)
def test_only_noise_that_was_measured_excuses_a_ratio_and_never_by_over_a_tenth(ratio, repeats, verdict):
    row = Row("work", "", "", ratio, 0.25, repeats)

    assert (row.verdict, row.is_met) == (verdict, verdict != "NO")
