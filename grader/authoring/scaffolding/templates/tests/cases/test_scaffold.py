import pytest
from scaffold import Scaffold


def test_starts_where_it_is_told():
    assert Scaffold(10).get_total() == 10


@pytest.mark.parametrize(("amount", "expected"), [(5, 15), (0, 10)])
def test_adds(amount, expected):
    total = Scaffold(10)
    total.add(amount)
    assert total.get_total() == expected


def test_refuses_a_negative_amount():
    with pytest.raises(ValueError):
        Scaffold(10).add(-1)
