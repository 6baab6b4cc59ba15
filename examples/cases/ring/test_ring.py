import pytest
from ring import Ring


@pytest.fixture
def ring():
    return Ring(3)


def test_first_in_first_out(ring):
    ring.add("a")
    ring.add("b")
    assert [ring.take(), ring.take()] == ["a", "b"]


@pytest.mark.parametrize("items", [0, 1, 3])
def test_counts(ring, items):
    for _ in range(items):
        ring.add("x")
    assert len(ring) == items


def test_refuses_to_take_from_nothing(ring):
    with pytest.raises(IndexError):
        ring.take()
