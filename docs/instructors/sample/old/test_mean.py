from marks import mean


def test_a_mean_keeps_its_fraction():
    assert mean([70, 75]) == 72.5
