from marks import letter


def test_a_starts_at_80():
    assert (letter(79), letter(80)) == ("B", "A")


def test_b_starts_at_50():
    assert (letter(49), letter(50)) == ("F", "B")
