from fare import price


def test_an_adult():
    assert price(30, 1) == 100
