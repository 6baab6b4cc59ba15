from fare import price


def test_aged_0():
    assert price(0, 1) == 0


def test_aged_5():
    assert price(5, 2) == 0


def test_aged_6():
    assert price(6, 1) == 90


def test_aged_7():
    assert price(7, 4) == 210


def test_aged_17():
    assert price(17, 2) == 130


def test_aged_18():
    assert price(18, 1) == 180


def test_aged_19():
    assert price(19, 3) == 340


def test_aged_64():
    assert price(64, 2) == 260


def test_aged_65():
    assert price(65, 3) == 170


def test_aged_66():
    assert price(66, 1) == 90
