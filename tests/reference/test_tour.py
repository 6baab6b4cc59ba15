import json
import random
from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cases.tour import checker, generator
from grader import Call, Input, Transcript
from reference.tour import solver
from reference.tour.q1tour import Q1Tour
from tests.seeded import seeded

SQUARES = ["".join(square) for square in product("ABCDEFGH", "12345678")]
AROUND = {
    a: {b for b in SQUARES if sum((ord(x) - ord(y)) ** 2 for x, y in zip(a, b, strict=True)) == 5} for a in SQUARES
}


def board(placement, start):
    return Input(new=(placement,), calls=(Call("tourVictims", (start,)),))


def pieces(placement, colour):
    return {placement[at + 1 : at + 3] for at in range(0, len(placement), 3) if placement[at] == colour}


def brute_force(placement, start, goes_on):
    """Sweeps the whole board until nothing changes."""
    white, black, reached = pieces(placement, "W"), pieces(placement, "B"), {start}
    while True:
        sources = reached if goes_on else reached - white
        more = {square for square in SQUARES if square not in black and AROUND[square] & sources} - reached
        if not more:
            return reached & white
        reached |= more


@seeded(200)
@given(st.permutations(SQUARES), st.integers(0, 20), st.integers(0, 40))
def test_both_readings_agree_with_brute_force(squares, whites, blacks):
    start, *rest = squares
    placement = "".join(colour + square for colour, square in zip("W" * whites + "B" * blacks, rest, strict=False))
    going_on, stopping = brute_force(placement, start, True), brute_force(placement, start, False)
    assert set(solver.victims(solver.read_board(placement), start, goes_on=True)) == going_on
    assert set(solver.victims(solver.read_board(placement), start, goes_on=False)) == stopping
    assert Q1Tour(placement).tour_victims(start) == len(going_on)
    if going_on == stopping:
        assert solver.solve(board(placement, start))["victims"] == len(going_on)
    else:
        with pytest.raises(ValueError, match="allows both"):
            solver.solve(board(placement, start))


@pytest.mark.parametrize(
    ("input", "message"),
    [
        (board("WB3BC2WD4", "A1"), "gives 2 if the knight goes on .* and 1 if"),
        (board("WA1", "A1"), "start square A1 holds a piece"),
        (board("BA1", "A1"), "start square A1 holds a piece"),
        (board("WA1BA1", "C3"), "two pieces on A1"),
        (board("WA7BE", "C3"), '"BE" in WA7BE is not a piece'),
        (board("WA7", "6C"), '"6C" is not a square'),
        (Input(calls=[Call("tourVictims", ["C6"])]), "one placement and one call"),
    ],
)
def test_a_board_that_cannot_be_scored_is_refused(input, message):
    with pytest.raises(ValueError, match=message):
        solver.solve(input)


def test_the_words_of_a_command_become_a_call():
    assert solver.parse_input(["WA7BE7", "C6"]) == board("WA7BE7", "C6")
    assert solver.parse_input(["C6"]) == board("", "C6")
    for words in ([], ["WA7BE7"], ["C6", "WA7BE7"], ["WA7", "BE7", "C6"]):
        with pytest.raises(ValueError, match=r"placement|piece"):
            solver.parse_input(words)


@pytest.mark.full(quick=4)
@pytest.mark.parametrize("seed", [0, 1, -7, 10**20])
@pytest.mark.parametrize("tier", ["open_board", "all_or_none", "fenced", "walls"])
def test_generated_boards_differ_and_have_their_tiers_shape(tier, seed):
    seen, answers = set(), set()
    for input in islice(getattr(generator, tier)(random.Random(seed)), 200):
        [placement], [start] = input.new, input.calls[0].args
        white, black = pieces(placement, "W"), pieces(placement, "B")
        victims = brute_force(placement, start, True)
        fenced = {square for square in white if AROUND[square] <= black}
        trapped = AROUND[start] <= black
        assert victims == brute_force(placement, start, False)
        assert len({start} | white | black) == 1 + len(placement) // 3
        assert {
            "open_board": len(white) <= 1 and not black,
            "all_or_none": min(len(white), len(black)) > 1 and (victims == white or trapped),
            "fenced": fenced and victims == white - fenced and not trapped,
            "walls": white - victims - fenced and not trapped,
        }[tier]
        seen.add((start, frozenset(white), frozenset(black)))
        answers.add(len(victims))
    assert len(seen) == 200
    assert 0 in answers
    assert len(answers) > 1


def judge(*returned):
    input = board("WH1BF2BG3WC5", "B2")
    return list(checker.victims(input, json.loads(json.dumps(solver.solve(input))), Transcript(returned=returned)))


@pytest.mark.parametrize(
    ("returned", "codes"),
    [
        ([1], []),
        ([2], ["wrong-count"]),
        ([True], ["wrong-type"]),
        (["1"], ["wrong-type"]),
        ([[1]], ["wrong-type"]),
        ([None], ["no-value"]),
        ([], ["no-value"]),
    ],
)
def test_only_the_right_number_passes(returned, codes):
    assert [finding.code for finding in judge(*returned)] == codes


def test_a_wrong_count_names_and_draws_the_pieces_in_reach():
    [finding] = judge(2)
    assert finding.message == (
        "The method returned 2, but the answer is 1. From B2 the knight can reach the white piece on C5, "
        "but black pieces keep it from the white piece on H1."
    )
    assert finding.picture.grid[3:] == ("..W.....", "........", "......B.", ".N...B..", ".......w")
    [route] = finding.picture.routes
    assert (route.cells[0], route.cells[-1], len(route.cells)) == ((2, 2), (5, 3), 3)


@pytest.mark.parametrize(
    ("returned", "words"),
    [
        ((), "The method did not return."),
        ((None,), "Is a return statement missing?"),
        ((True,), "returned a boolean, which"),
        (("1",), 'returned the text "1", which'),
        (([None],), "returned a collection, which"),
    ],
)
def test_a_result_that_is_no_number_is_described_in_words_of_either_language(returned, words):
    (finding,) = judge(*returned)
    assert words in finding.message
