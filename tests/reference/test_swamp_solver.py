from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import Input
from reference.swamp.solver import solve
from tests.seeded import seeded

TIDY = "3 1 1\n0 1 0\n0 1 0\n0 0 0\n"


def facts(text):
    return solve(Input(args=["in.txt"], files={"in.txt": text}))


def text_of(side, start, firm):
    rows = [" ".join("01"[(row, column) in firm] for column in range(side)) for row in range(side)]
    return "\n".join([f"{side} {start[0]} {start[1]}", *rows])


def brute_force(side, start, firm):
    """Lengthens every sequence of different cells by every firm cell, a round at a time."""
    done, growing = [], [(start,)]
    while growing:
        done += [path for path in growing if {0, side - 1} & set(path[-1])]
        growing = [
            (*path, cell)
            for path in growing
            if not {0, side - 1} & set(path[-1])
            for cell in firm - set(path)
            if abs(cell[0] - path[-1][0]) <= 1 and abs(cell[1] - path[-1][1]) <= 1
        ]
    return done


@st.composite
def swamps(draw):
    side = draw(st.integers(3, 6))
    start = draw(st.tuples(st.integers(1, side - 2), st.integers(1, side - 1)))
    cells = st.sampled_from(list(product(range(side), repeat=2)))
    return side, start, {start} | draw(st.sets(cells, min_size=side, max_size=13))


@seeded(200)
@given(swamps())
def test_the_paths_agree_with_brute_force(swamp):
    assert sorted(facts(text_of(*swamp))["paths"]) == sorted(brute_force(*swamp))


@pytest.mark.parametrize(
    "text",
    [
        TIDY.replace("\n", "\r\n"),
        TIDY.replace("\n", "\r"),
        TIDY.replace("\n", "  \n"),
        TIDY.replace(" ", "\t"),
        "\n" + TIDY.replace("\n", "\n \n"),
        "\ufeff" + TIDY.rstrip(),
    ],
)
def test_layout_changes_nothing(text):
    assert facts(text) == {"grid": ("010", "010", "000"), "start": (1, 1), "paths": [((1, 1), (0, 1))]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "line 1: the file is empty"),
        ("\n3 1\n", "line 2: expected the dimension"),
        ("3 -1 1\n", "line 1: expected the dimension"),
        ("3 1 3\n", "line 1: the drop-in cell .1,3. is outside"),
        ("3 1 1\r\n\r\n0 1 0\r\n0 1\r\n0 0 0", "line 4: .* needs 3 cells, not 2"),
        ("3 1 1\n0 1 0\n0 1 0\n0 2 0", "line 4: '2' is not a cell"),
        ("3 1 1\n010\n010\n000", "line 2: '010' is not a cell"),
        ("3 1 1\n0 1 0\n0 1 0\n", "line 3: the file ends after 2 of the 3 rows"),
        (TIDY + "0 0 0\n", "line 5: this follows the last"),
        ("3 1 1\n0 1 0\n0 0 0\n0 0 0", "line 3: the drop-in cell .1,1. is 0"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(text, message):
    with pytest.raises(ValueError, match=f"in.txt: {message}"):
        facts(text)


@pytest.mark.parametrize(("cells", "message"), [(range(10), "ways out"), (range(1, 9), "steps")])
def test_open_ground_is_refused_rather_than_searched_for_ever(cells, message):
    with pytest.raises(ValueError, match=f"more than .* {message}"):
        facts(text_of(10, (4, 4), set(product(cells, repeat=2))))


def test_a_long_corridor_needs_no_deep_recursion():
    side = 70
    firm = {(row, column) for row in range(1, 68, 2) for column in range(2, 68)}
    firm |= {(row, 68 if row % 4 else 1) for row in range(2, 68, 2)} | {(68, 1), (69, 0)}
    [path] = facts(text_of(side, (1, 2), firm))["paths"]
    assert len(path) == len(firm) > 2000


def test_a_case_without_a_file_is_refused():
    with pytest.raises(ValueError, match="one file"):
        solve(Input(answers=["1"]))
