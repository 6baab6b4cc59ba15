import pytest

from grader import read_counts, read_numbers

NOUNS = ("move", "step")


def test_numbers_are_read_in_the_ways_that_programs_print_them():
    text = "x=-3, 2.50 and 1,024; 6e-2 .5 (4,2) v2 1-8 \u22127 1.0E10."
    assert read_numbers(text) == [-3, 2.5, 1024, 0.06, 0.5, 4, 2, 1, 8, -7, 1e10]


@pytest.mark.parametrize(
    "text",
    [
        "3 moves.",
        "3.0 moves",
        "It took3moves",
        "moves3",
        "It moved 3 times, after 57 tries.",
        "**3** moves",
        "in three knight moves",
        "Moves: 3 (2,1) (4,2) (3,4) (2,2)",
        "Path (3 moves): 1. (2,1) 2. (4,2)",
        "Moves taken: 3",
        "Moves: 3 Time: 12 ms",
        "Total number of move: 3",
        "Total Moves - 3",
        "The number of moves is: 3.",
        "Shortest number of moves to get from (2,1) to (2,2) = 3",
        "Steps: 4\n3 moves",
        "Steps:\n1 (2,1)\n2 (4,2)\nTotal: 3",
        "Steps:\n2 1\n4 2\n3 4\n2 2\n3 moves",
        "Steps:\n2,1\n4,2\n3,4\n2,2\n3",
        "Moves:\n8 | . . K\n3 steps",
        "Move 1 of 3: (4,2)\nMove 2 of 3: (3,4)\n3 moves",
        "1. Move to (4,2)\n2) Move to (3,4)\n3 moves",
        "(4,2), 2 moves left\n(3,4), 1 move left\n3 moves",
        "Moves so far: 1\nMoves so far: 2\nTotal moves: 3",
        "After 1 move: (4,2)\nAfter 2 moves: (3,4)\nAfter 3 moves: (2,2)\n3 moves.",
        "Trying 1 moves...\nTrying 2 moves...\nFound in 3 moves",
        "No path in 2 moves.\nFound one in 3 moves.",
        "Moves tried: 57\n3 moves",
        "A knight has 8 possible moves and never needs more than 6 moves. This takes 3 moves.",
        "Max moves: 6\nMoves: 3",
        "The knight moves 2 up and 1 right.\n3 moves",
        "3 moves, 4 squares",
        "Distance from (2,1) to (2,2): 3",
        "Path of length 3, after 57 nodes",
    ],
)
def test_the_count_is_told_from_the_other_numbers(text):
    assert set(read_counts(text, NOUNS)) == {3}


@pytest.mark.parametrize(
    "text", ["Move 3: (2,2)", "3. (2,2)", "at most 3 moves", "3 squares", "Time: 3", "3 ms", "Path 3:", "2.3 moves"]
)
def test_labels_limits_and_counts_of_other_things_are_no_counts(text):
    assert read_counts(text, NOUNS) == []


def test_counts_that_disagree_are_all_returned():
    assert read_counts("4 moves\nMoves: 3\na single move\n-1 moves", NOUNS) == [4, 3, 1, -1]


def test_an_unnamed_number_can_be_ruled_out():
    assert read_counts("Total: 3", NOUNS) == [3]
    assert read_counts("Total: 3", NOUNS, unnamed=False) == []


def test_any_noun_can_be_counted():
    assert read_counts("Found 23 paths in 5 ms", ["path"]) == [23]
    assert read_counts("Paths found: 2\nPath 1: (1,1)", ["path"]) == [2]
