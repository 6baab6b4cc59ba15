from tally import Tally


def of(*words):
    tally = Tally()
    for word in words:
        tally.add(word)
    return tally


def test_counts_a_word():
    assert of("fig", "tea", "fig").count("fig") == 2


def test_counts_each_word_apart():
    tally = of("fig", "tea", "fig")
    assert (tally.count("tea"), tally.count("rice")) == (1, 0)


def test_commonest_wins():
    assert of("fig", "tea", "tea", "rice").commonest() == "tea"
