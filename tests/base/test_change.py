import pytest

from grader.base.values.change import Change
from grader.base.values.codec import codec
from grader.base.values.grade import Override


@pytest.mark.parametrize(
    ("typed", "spelled", "points"),
    [("85.50", "85.5", 85.5), ("100", "100", 100), ("+ .5", "+0.5", 0.5), ("-5", "-5", -5), ("-0", "-0", 0)],
)
def test_a_change_has_one_spelling(typed, spelled, points):
    change = Change.parse(typed)
    assert (str(change), change.points) == (spelled, points)


@pytest.mark.parametrize(
    ("text", "changes"), [("85 +5", (Change("set", 85), Change("add", 5))), ("reviewed", ())], ids=["two", "none"]
)
def test_an_override_is_stored_with_its_changes_as_text(text, changes):
    stored = {"reason": "Why", "author": "staff", "date": "", "stale": False, "change": text}
    override = Override(reason="Why", author="staff", changes=changes)
    assert codec(Override).load(stored) == override
    assert codec(Override).dump(override) == {**stored, "kept_in": ["overrides.yaml"]}
