from ring import Ring


def test_uses_its_room_again():
    ring = Ring(2)
    for number in range(5):
        ring.add(number)
        assert ring.take() == number


def test_drops_the_oldest_when_full():
    ring = Ring(2)
    for number in (1, 2, 3):
        ring.add(number)
    assert [ring.take(), ring.take()] == [2, 3]
